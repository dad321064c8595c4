"""Derive the query that finds the candidates whose answers an irregular row could change.

For each table that a template's SQL reads, the *probe* asks whether an irregular row of that table
could pass the conditions that the SQL puts on it, and whether the SQL then reads something that is
uncertain in that row. A condition that the probe cannot evaluate counts as true, so the probe can
flag a candidate whose answer is certain, but does not miss one that is not.

A condition on several tables, such as a join, is evaluated with the published rows of the tables
that come earlier in the query. If an earlier table's rows are uncertain, its own probe finds that.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, product

from sqlglot import exp

from templates.common.placeholders import format_placeholder_identifier
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.compiler.dialects import SqlNode, parse_statement, to_template_sql
from templates.compiler.durations import find_duration_types
from templates.compiler.kind_resolution import resolve_kinds
from templates.compiler.member_joins import WIDE_FORM
from templates.compiler.query import (
    SLOT_CALL_PATTERN,
    CompileTarget,
    format_parameter_column,
    format_slot_call,
    get_window_roles,
)
from templates.compiler.query_compiler import compile_query
from templates.compiler.slots import Slot, ValueSlot, WindowSlot
from templates.compiler.table_filters import TableFilter, find_table_filter, iter_table_references
from templates.language.irregular_table import (
    EARLIEST_TIME_COLUMN,
    IS_DOUBTFUL_COLUMN,
    IS_GAP_COLUMN,
    LATEST_TIME_COLUMN,
    PATIENT_ID_COLUMN,
    UNCERTAIN_NAMES_COLUMN,
    IrregularTable,
    format_irregular_table_name,
)

# In such SQL, a row may pass a condition with a concept's core set, and fail with its wide set.
NEGATION_PATTERN = re.compile(
    r"\bNOT\b(?! NULL\b| IN \(')|\b(?:CASE|IF|FALSE|EXCEPT|HAVING|LEFT)\b", re.IGNORECASE
)


def compile_irregularity_probe(
    sqls: Iterable[str],
    target: CompileTarget,
    slots: Mapping[str, Slot],
    is_single_patient: bool = True,
) -> tuple[str, ...]:
    """Return batch queries whose union has a row for each candidate an irregular row could affect.

    `sqls` are the valid queries of a template, with their Jinja rendered. A gap in the records
    affects only a question about its patient, and a test for the absence of rows.

    A cohort question's queries are sorted by their number of membership tests, each of which
    multiplies the joined rows. A later query need not run for a candidate that already has a row.
    """
    probes: list[str] = []
    for sql in sqls:
        for builder in _iter_builders(sql, target, slots):
            queries = builder.build_queries(target, is_single_patient)
            probes += (_include_borderline_members(query, slots) for query in queries)
            probes += queries if NEGATION_PATTERN.search(sql) else ()
    concept_calls = [
        format_slot_call(name, form, []).removesuffix(")")
        for name, slot in slots.items()
        if isinstance(slot, ValueSlot) and slot.concepts and not is_single_patient
        for form in ("default", WIDE_FORM)
    ]

    def count_membership_tests(probe: str) -> int:
        return sum(map(probe.count, concept_calls))

    groups = groupby(sorted(probes, key=count_membership_tests), count_membership_tests)
    return tuple(filter(None, (_compile_union(list(group), target, slots) for _, group in groups)))


def compile_admission_probe(
    sqls: Iterable[str], target: CompileTarget, *, includes_gaps: bool = True
) -> str | None:
    """Return SQL for the admissions that an irregular row could add to `sqls` or remove.

    Each has no slots, and its first column is an admission's id. Each row of the result has the
    ids of a patient and an admission as text. The second is NULL if it could be any of theirs.
    Without `includes_gaps`, a gap counts only where `sqls` select absent rows.
    """
    probes = [
        probe
        for sql in sqls
        for builder in _iter_builders(sql, target, {})
        for probe in builder.build_queries(target, includes_gaps, builder.build_admission_sql())
    ]
    return _compile_union(probes, target, {})


def _iter_builders(
    sql: str, target: CompileTarget, slots: Mapping[str, Slot]
) -> Iterator[_ProbeBuilder]:
    if not target.irregular_tables:
        return
    tree = parse_statement(sql)
    resolve_kinds(tree, target.schema, alias_output_columns=False)
    for table in iter_table_references(tree, target.irregular_tables):
        builder = _ProbeBuilder(table, target.irregular_tables[table.name.lower()], slots)
        if builder.is_needed:
            yield builder


def _compile_union(
    probes: list[str], target: CompileTarget, slots: Mapping[str, Slot]
) -> str | None:
    if not (probes := list(dict.fromkeys(probes))):
        return None
    sql = probes[0] if len(probes) == 1 else " UNION ALL ".join(f"({probe})" for probe in probes)
    return compile_query(sql, target, slots, publish=False).batch_sql


def _include_borderline_members(sql: str, slots: Mapping[str, Slot]) -> str:
    for name, slot in slots.items():
        if isinstance(slot, ValueSlot) and slot.concepts:
            core_call, wide_call = (format_slot_call(name, f, []) for f in ("default", WIDE_FORM))
            sql = sql.replace(core_call.removesuffix(")"), wide_call.removesuffix(")"))
    return sql


class _ProbeBuilder:
    """Builds the probe of one table reference."""

    def __init__(
        self, table: SqlNode, irregular_table: IrregularTable, slots: Mapping[str, Slot]
    ) -> None:
        self._table, self._irregular_table, self._slots = table, irregular_table, slots
        self._alias_sql = quote_identifier(table.alias_or_name)
        self._uncertain_reads = [
            column
            for column in self._find_own_columns(table.parent_select)
            if column.name.lower() in irregular_table.uncertain_columns
        ]
        self._uncertain_durations = irregular_table.uncertain_durations and sorted(
            find_duration_types(table.root(), slots) & set(irregular_table.uncertain_durations)
        )
        self._reads_all_columns = self._has_implicit_columns(table.parent_select)

    @property
    def is_needed(self) -> bool:
        """Whether the query reads anything that is uncertain in some row of the table."""
        return (
            self._irregular_table.has_doubtful_rows
            or self._reads_all_columns
            or bool(self._uncertain_reads or self._uncertain_durations)
        )

    def build_queries(
        self, target: CompileTarget, is_single_patient: bool, output_sql: str = "1"
    ) -> list[str]:
        """Return the queries whose union is the probe."""
        table_filter = find_table_filter(
            self._table, self._irregular_table.columns, target.irregular_tables
        )
        alternative_lists = list(map(self._relax_condition, table_filter.conditions))
        split_indices = self._find_split_indices(table_filter.conditions, alternative_lists)
        split_lists = [alternative_lists.pop(index) for index in reversed(split_indices)]
        branches = [" AND ".join(parts) or "TRUE" for parts in product(*split_lists)]
        conditions = [" OR ".join(alternatives) for alternatives in alternative_lists]
        conditions.append(self._build_is_affected_sql(table_filter))
        if self._irregular_table.has_gaps and not _is_negated(self._table):
            applies_sql = self._build_is_own_patient_sql() if is_single_patient else "FALSE"
            conditions.append(f"NOT {self._qualify(IS_GAP_COLUMN)} OR {applies_sql}")
        sources = [
            *map(to_template_sql, table_filter.other_sources),
            f"{format_irregular_table_name(self._table.name)} AS {self._alias_sql}",
        ]
        with_sql = to_template_sql(table_filter.with_clause) if table_filter.with_clause else ""
        return [
            f"{with_sql} SELECT DISTINCT {output_sql} FROM {', '.join(sources)} "
            f"WHERE {' AND '.join(f'({condition})' for condition in (branch, *conditions))}"
            for branch in branches
        ]

    def build_admission_sql(self) -> str:
        """Return the outputs of `compile_admission_probe`."""
        root, visit_sql = self._table.root(), "NULL"
        # Only in a plain filter does a row affect no other admission than its own.
        is_plain = self._table.parent_select is root and not root.find(exp.Window, exp.AggFunc)
        column = root.selects[0].unalias()
        if is_plain and any(column is own for own in self._find_own_columns(column)):
            is_unknown_sql = self._build_is_uncertain_sql(column.name)
            if self._irregular_table.has_gaps:
                is_unknown_sql += f" OR {self._qualify(IS_GAP_COLUMN)}"
            text_sql = f"COALESCE(CAST({self._qualify(column.name)} AS VARCHAR), '')"
            visit_sql = f"IF({is_unknown_sql}, NULL, {text_sql})"
        return (
            f"{self._qualify(PATIENT_ID_COLUMN)} AS patient, CAST({visit_sql} AS VARCHAR) AS visit"
        )

    def _find_split_indices(
        self, conditions: list[SqlNode], alternative_lists: list[list[str]]
    ) -> list[int]:
        """Return the sorted indices of the conditions whose alternatives are separate queries.

        An equality under OR allows no hash join, so each candidate would scan every irregular row.
        The membership test of a concept slot would be a subquery for each candidate and row.
        """
        indices = [
            index
            for index, condition in enumerate(conditions)
            if isinstance(condition, exp.EQ)
            and self._find_own_columns(condition)
            and not condition.find(exp.Literal)
        ]
        has_join_key = any(len(alternative_lists[index]) == 1 for index in indices)
        membership_indices = [
            index
            for index, condition in enumerate(conditions)
            if isinstance(call := condition.unnest(), exp.Anonymous)
            and (match := SLOT_CALL_PATTERN.fullmatch(call.name))
            and isinstance(self._slots.get(match[1]), ValueSlot)
            and self._find_own_columns(call)
        ]
        return sorted(membership_indices[:1] + ([] if has_join_key else indices[:1]))

    def _build_is_own_patient_sql(self) -> str:
        """Return the condition that a row may belong to a patient whom the question names."""
        query_sql = to_template_sql(self._table.root())
        patients = [
            f"CAST({format_parameter_column(name)} AS VARCHAR)"
            for name, slot in self._slots.items()
            if isinstance(slot, ValueSlot)
            and slot.role == "patient"
            and format_placeholder_identifier("slot", name) in query_sql
        ]
        if not patients:
            return "TRUE"
        return f"{self._qualify(PATIENT_ID_COLUMN)} IN ({', '.join(patients)})"

    def _relax_condition(self, condition: SqlNode) -> list[str]:
        """Return alternatives, of which one is true if `condition` holds for a possible row."""
        if window := self._find_window_on_uncertain_time(condition):
            # The window overlaps the time range if it has the range's nearest time to its start.
            start_sql = f"{format_parameter_column(window)}_from"
            nearest_sql = (
                f"GREATEST({self._qualify(EARLIEST_TIME_COLUMN)}, "
                f"LEAST({self._qualify(LATEST_TIME_COLUMN)}, {start_sql}))"
            )
            time = condition.expressions[0]
            is_uncertain_sql = self._build_is_uncertain_sql(time.name)
            time_sql = f"IF({is_uncertain_sql}, {nearest_sql}, {to_template_sql(time)})"
            condition_sql = _replace_window_time(window, condition, time_sql)
            columns = self._find_own_columns(*condition.expressions[1:])
        else:
            condition_sql, columns = to_template_sql(condition), self._find_own_columns(condition)
        alternatives = [f"({condition_sql})"]
        for column in columns:
            name = column.name.lower()
            if name in self._irregular_table.time_columns and not _is_null_test(column):
                alternatives.append(self._build_is_uncertain_sql(name))
            elif name in self._irregular_table.unknown_columns:
                alternatives.append(self._build_is_unknown_sql(name))
        return list(dict.fromkeys(alternatives))

    def _build_is_affected_sql(self, table_filter: TableFilter) -> str:
        """Return the condition that the query's result depends on a row's irregularity."""
        if self._reads_all_columns:
            return "TRUE"
        alternatives = [self._qualify(IS_DOUBTFUL_COLUMN)]
        alternatives += map(self._build_is_uncertain_sql, self._uncertain_durations)
        for column in self._uncertain_reads:
            name, call = column.name.lower(), column.parent
            is_uncertain_sql = self._build_is_uncertain_sql(name)
            is_filter = any(call is condition for condition in table_filter.conditions)
            window = self._get_window_name(call) if is_filter else None
            if window is None:
                if name not in self._irregular_table.time_columns or not _is_null_test(column):
                    alternatives.append(is_uncertain_sql)
                elif name in self._irregular_table.unknown_columns:
                    alternatives.append(self._build_is_unknown_sql(name))
            elif (role := self._get_window_roles(window)[column.index]) != "time":
                # Only a filter on a stay reads the id of the stay.
                stay_id_sql = f"{format_parameter_column(window)}_{role}"
                alternatives.append(f"({is_uncertain_sql} AND {stay_id_sql} IS NOT NULL)")
            else:
                # The exact time does not matter to a window that contains every possible one.
                times = (EARLIEST_TIME_COLUMN, LATEST_TIME_COLUMN, name)
                is_contained_sql = " AND ".join(
                    _replace_window_time(window, call, self._qualify(time)) for time in times
                )
                alternatives.append(f"({is_uncertain_sql} AND NOT ({is_contained_sql}))")
        return " OR ".join(dict.fromkeys(alternatives))

    def _find_window_on_uncertain_time(self, condition: SqlNode) -> str | None:
        """Return the slot's name if `condition` is a window on an uncertain time of the table."""
        window = self._get_window_name(condition)
        if window is None or self._get_window_roles(window)[:1] != ["time"]:
            return None
        time = condition.expressions[0]
        is_own_column = any(time is column for column in self._uncertain_reads)
        return window if is_own_column else None

    def _get_window_name(self, node: SqlNode) -> str | None:
        match = isinstance(node, exp.Anonymous) and SLOT_CALL_PATTERN.fullmatch(node.name)
        return match[1] if match and isinstance(self._slots.get(match[1]), WindowSlot) else None

    def _get_window_roles(self, window: str) -> list[str]:
        slot = self._slots[window]
        assert isinstance(slot, WindowSlot)
        return get_window_roles(slot)

    def _find_own_columns(self, *roots: SqlNode) -> list[SqlNode]:
        """Return the columns in `roots` that may belong to the table."""
        alias = self._table.alias_or_name.lower()
        return [
            column
            for root in roots
            for column in root.find_all(exp.Column)
            if column.table.lower() in ("", alias)
            and column.name.lower() in self._irregular_table.columns
            and _is_in_scope(column, self._table)
        ]

    def _has_implicit_columns(self, select: SqlNode) -> bool:
        """Return whether `select` reads columns without naming them, as `*` and USING do."""
        has_star = select.is_star and not isinstance(select.parent, exp.Exists)
        joins = select.args.get("joins") or []
        return has_star or any(join.args.get("using") or join.method for join in joins)

    def _build_is_uncertain_sql(self, column_name: str) -> str:
        names_sql = self._qualify(UNCERTAIN_NAMES_COLUMN)
        return f"LIST_CONTAINS({names_sql}, {quote_literal(column_name.lower())})"

    def _build_is_unknown_sql(self, column_name: str) -> str:
        is_uncertain_sql = self._build_is_uncertain_sql(column_name)
        return f"({is_uncertain_sql} AND {self._qualify(column_name)} IS NULL)"

    def _qualify(self, column_name: str) -> str:
        return f"{self._alias_sql}.{quote_identifier(column_name)}"


def _is_negated(table: SqlNode) -> bool:
    """Return whether `table` is under NOT, EXCEPT or an outer join, which select absent rows."""
    is_outer_joined = isinstance(table.parent, exp.Join) and bool(table.parent.side)
    return is_outer_joined or table.find_ancestor(exp.Not, exp.Except) is not None


def _is_in_scope(column: SqlNode, table: SqlNode) -> bool:
    """Return false if `column` is in a CTE, or in a subquery that reuses the alias of `table`."""
    alias = table.alias_or_name.lower()
    node = column
    while node is not None and node is not table.parent_select:
        if isinstance(node, exp.CTE):
            return False
        if isinstance(node, exp.Select) and column.table and alias in _list_aliases(node):
            return False
        node = node.parent
    return True


def _list_aliases(select: SqlNode) -> Iterable[str]:
    clauses = [select.args.get("from_"), *(select.args.get("joins") or [])]
    return [clause.this.alias_or_name.lower() for clause in clauses if clause]


def _is_null_test(column: SqlNode) -> bool:
    return isinstance(column.parent, exp.Is) and isinstance(column.parent.expression, exp.Null)


def _replace_window_time(window: str, call: SqlNode, time_sql: str) -> str:
    other_arguments = map(to_template_sql, call.expressions[1:])
    return format_slot_call(window, "default", [time_sql, *other_arguments])
