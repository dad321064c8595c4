"""Derive the query that finds the cohort questions whose answers rest on too few patients.

A *statistic* is a mean, a minimum, a maximum, a percentile, a measure of spread or a rate. Its
*support* is the number of distinct patients whose rows enter it, which for a rate are those of its
denominator. The support of a ranking is the number of distinct patients in all its ranked rows.
Counts and sums need no support, and nor does a statistic of one patient's rows.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from sqlglot import exp

from templates.compiler.aggregate_functions import (
    EXTREME_PATTERN,
    RANK_PATTERN,
    STATISTIC_PATTERN,
    TOTAL_PATTERN,
    FunctionClassifier,
    get_arguments,
    get_call_with_modifiers,
)
from templates.compiler.dialects import SqlNode, parse_statement, to_template_sql
from templates.compiler.kind_resolution import TIME_ROLES
from templates.compiler.patient_lineage import (
    Lineage,
    LineageError,
    PatientTracer,
    find_column_names,
    find_source_query,
    list_branches,
    list_original_outputs,
    list_sources,
    resolve_output_reference,
)
from templates.compiler.query import GUARD_PREFIX
from templates.compiler.slots import Slot
from templates.language.schema_map import SchemaMap

type SupportLister = Callable[[SqlNode], list[str]]


def derive_support_queries(
    sql: str, schema: SchemaMap, slots: Mapping[str, Slot], answer_type: str
) -> list[str]:
    """Return queries whose rows each hold one support that the answer of `sql` needs.

    `sql` is a template's valid SQL, with its Jinja rendered. The list is empty if it computes no
    statistic and no ranking. Raises `LineageError` if the support cannot be derived.
    """
    tree = parse_statement(sql).unnest()
    analyzer = _SupportAnalyzer(schema, slots, answer_type)
    root = exp.Subquery(this=tree)
    queries = []
    if column := analyzer.export_support(root, analyzer.list_answer_supports):
        queries.append(f"SELECT {column} FROM {to_template_sql(root)}")
    queries += analyzer.partition_queries
    if answer_type == "ranking" and not analyzer.has_ranking:
        raise LineageError("it has neither a rank function nor an ORDER BY with a LIMIT")
    return list(dict.fromkeys(queries))


class _SupportAnalyzer:
    """Finds the statistics and rankings that an answer depends on, and adds their supports.

    The `list_` methods return expressions that are valid in the select list of their `select`.
    """

    def __init__(self, schema: SchemaMap, slots: Mapping[str, Slot], answer_type: str) -> None:
        self.partition_queries: list[str] = []  # for the support of rankings and window functions
        self.has_ranking = False
        self._functions, self._answer_type = FunctionClassifier(slots), answer_type
        self._tracer = PatientTracer(schema, self._functions.is_group_aggregate)
        self._label_names = find_column_names(schema, (*TIME_ROLES, "item"))

    def export_support(self, source: SqlNode, list_supports: SupportLister) -> str | None:
        """Add the least of the supports of each row to `source`, and return that column."""
        if not (query := find_source_query(source)):
            return None
        selects = list(_iter_selects(query))
        supports = [list(dict.fromkeys(list_supports(select))) for select in selects]
        if not any(supports):
            return None
        sqls = [f"LEAST({', '.join(sqls)})" if sqls else "NULL" for sqls in supports]
        return self._tracer.export_column(
            source, list(zip(list_branches(query), sqls, strict=True))
        )

    def list_answer_supports(self, select: SqlNode, *, is_denominator: bool = False) -> list[str]:
        """List the supports of all outputs of `select`, and of what selects its rows."""
        supports = [
            support
            for output in list_original_outputs(select)
            if not output.alias.startswith(GUARD_PREFIX)
            for support in self._list_supports(output, select, is_denominator)
        ]
        return supports + self._list_selection_supports(select)

    def _list_selection_supports(self, select: SqlNode) -> list[str]:
        """List the supports of the rankings and thresholds that decide which rows are returned."""
        supports = []
        for keys, partition_keys in self._iter_rankings(select):
            self.has_ranking = True
            keys = [key for key in keys if not self._is_label(key)]
            if keys and not any(map(self._tracer.is_identity, partition_keys)):
                self._add_partition_query(select, partition_keys)
                supports += [sql for key in keys for sql in self._list_supports(key, select, False)]
        for clause in filter(None, (select.args.get("where"), select.args.get("having"))):
            for subquery in clause.find_all(exp.Subquery):
                if subquery.parent_select is select and isinstance(subquery.parent, exp.Binary):
                    supports += self._list_supports(subquery, select, False)
        if not self._tracer.has_aggregation(select):
            for source in list_sources(select):
                supports += filter(
                    None, [self.export_support(source, self._list_selection_supports)]
                )
        return supports

    def _list_supports(self, node: SqlNode, select: SqlNode, is_denominator: bool) -> list[str]:
        """List the supports of the statistics in `node`. In a denominator, a total has one too."""
        if isinstance(node, exp.Div | exp.IntDiv):
            if supports := self._list_supports(node.right, select, True):
                return supports + self._list_supports(node.left, select, False)
            return self._list_supports(node.left, select, is_denominator)
        if isinstance(node, exp.Subquery):
            return self._list_subquery_supports(node, is_denominator)
        if isinstance(node, exp.Query):  # under EXISTS
            return []
        if isinstance(node, exp.Column | exp.Star):
            return self._list_column_supports(node, select, is_denominator)
        if self._functions.is_aggregate(node):
            return self._list_aggregate_supports(node, select, is_denominator)
        return [
            support
            for child in list(node.iter_expressions())
            if child.arg_key != "query"  # of IN
            for support in self._list_supports(child, select, is_denominator)
        ]

    def _list_aggregate_supports(
        self, function: SqlNode, select: SqlNode, is_denominator: bool
    ) -> list[str]:
        call = get_call_with_modifiers(function)
        is_total = self._functions.has_name(function, TOTAL_PATTERN)
        is_extreme = (
            self._functions.has_name(function, EXTREME_PATTERN)
            and self._answer_type not in ("boolean", "time")
            and not all(map(self._is_label, get_arguments(function)))
        )
        if not (is_extreme or self._functions.has_name(function, STATISTIC_PATTERN)) and not (
            is_total and is_denominator
        ):
            return []
        if isinstance(window := call.parent, exp.Window) and call.arg_key == "this":
            partition_keys = window.args.get("partition_by") or []
            if not any(map(self._tracer.is_identity, partition_keys)):
                if any(window.args.get(key) for key in ("order", "spec", "alias")):
                    raise LineageError("it has a statistic over a moving or named window")
                self._add_partition_query(select, partition_keys)
            return []
        if self._tracer.is_grouped_by_patient(select):
            return []
        # A row enters the aggregate if its argument is not NULL, and a total if it adds to it.
        test = "IS NOT NULL"
        if is_total and not isinstance(function, exp.Count):
            test = "<> 0"
        conditions = [f"({to_template_sql(node)}) {test}" for node in get_arguments(function)]
        if isinstance(call, exp.Filter):
            conditions.append(f"({to_template_sql(call.expression.this)})")
        return [self._tracer.trace_input(select).build_count_sql(" AND ".join(conditions))]

    def _list_column_supports(
        self, column: SqlNode, select: SqlNode, is_denominator: bool
    ) -> list[str]:
        """List the supports of a column that a subquery of `select` computes."""
        qualifier, supports = column.text("table").lower(), []
        for source in list_sources(select):
            query = find_source_query(source)
            if not query or qualifier not in ("", source.alias_or_name.lower()):
                continue
            if column.is_star:
                lister = partial(self.list_answer_supports, is_denominator=is_denominator)
            else:
                outputs = list_original_outputs(next(_iter_selects(query)))
                aliases = source.alias_column_names or query.parent.alias_column_names
                names = [*aliases, *(output.alias_or_name for output in outputs[len(aliases) :])]
                lister = partial(self._list_output_supports, column.name, names, is_denominator)
            if support := self.export_support(source, lister):
                supports.append(
                    f"MIN({support})" if self._tracer.has_aggregation(select) else support
                )
        return supports

    def _list_output_supports(
        self, name: str, names: list[str], is_denominator: bool, select: SqlNode
    ) -> list[str]:
        """List the supports of the output `name` of `select`, whose outputs have `names`."""
        for output_name, output in zip(names, list_original_outputs(select), strict=False):
            if output_name.lower() == name.lower():
                return self._list_supports(output, select, is_denominator)
        if select.is_star:
            return self._list_column_supports(exp.column(name), select, is_denominator)
        return []

    def _list_subquery_supports(self, subquery: SqlNode, is_denominator: bool) -> list[str]:
        if self._is_correlated_by_patient(subquery):
            return []
        # The subquery must keep its single column, so a copy gets the support. The copy is attached
        # to the tree, in order to find the CTEs that it reads.
        source = exp.Subquery(this=subquery.unnest().copy())
        source.parent = subquery.parent
        lister = partial(self.list_answer_supports, is_denominator=is_denominator)
        column = self.export_support(source, lister)
        return [f"(SELECT MIN({column}) FROM {to_template_sql(source)})"] if column else []

    def _add_partition_query(self, select: SqlNode, partition_keys: list[SqlNode]) -> None:
        """Add a query for the number of patients in each partition of the rows of `select`."""
        can_skip_grouping = not partition_keys and not select.args.get("having")
        trace = self._tracer.trace_input if can_skip_grouping else self._tracer.trace_output
        lineage = trace(select)
        rows = select.copy()
        for clause in ("order", "limit", "offset", "qualify", "distinct"):
            rows.set(clause, None)
        if can_skip_grouping:
            rows.set("group", None)
            # WHERE can read the aliases of the outputs that aggregate nothing.
            outputs = [output for output in rows.expressions if self._is_scalar_alias(output)]
            rows.set("expressions", outputs)
        names = [f"ehrqa_partition_{index}" for index in range(len(partition_keys))]
        for name, key in zip(names, partition_keys, strict=True):
            rows.append("expressions", exp.alias_(key.copy(), name))
        rows.append("expressions", exp.alias_(parse_statement(lineage.sql), "ehrqa_patients"))
        count_sql = Lineage("counted.ehrqa_patients", lineage.is_list).build_count_sql()
        sql = f"SELECT {count_sql} AS support FROM ({to_template_sql(rows)}) AS counted"
        if names:
            sql += f" GROUP BY {', '.join(f'counted.{name}' for name in names)}"
        node = select
        while (node := node.parent) is not None:
            if with_clause := node.args.get("with_"):
                sql = f"{to_template_sql(with_clause)} SELECT q.support FROM ({sql}) AS q"
        self.partition_queries.append(sql)

    def _iter_rankings(self, select: SqlNode) -> Iterator[tuple[list[SqlNode], list[SqlNode]]]:
        """Yield the sort keys and the partition keys of each ranking in `select`."""

        def get_sort_keys(node: SqlNode) -> list[SqlNode]:
            terms = order.expressions if (order := node.args.get("order")) else []
            return [resolve_output_reference(term.this, select) for term in terms]

        if select.args.get("limit") and select.args.get("order"):
            yield get_sort_keys(select)[:1], []
        for clause in filter(None, [*list_original_outputs(select), select.args.get("qualify")]):
            for node in list(clause.find_all(exp.Func)):
                if node.parent_select is not select or not self._functions.has_name(
                    node, RANK_PATTERN
                ):
                    continue
                if isinstance(window := node.parent, exp.Window):
                    yield get_sort_keys(window)[:1], window.args.get("partition_by") or []
                else:  # an operation, such as `sort.rank`
                    yield [resolve_output_reference(key, select) for key in node.expressions], []

    def _is_label(self, node: SqlNode) -> bool:
        """Return whether `node` is a time, a name or an id, whose order is no cohort statistic."""
        if isinstance(node, exp.Min | exp.Max):
            return self._is_label(node.this)
        is_column = isinstance(node, exp.Column)
        return (is_column and node.name.lower() in self._label_names) or self._tracer.is_identity(
            node
        )

    def _is_scalar_alias(self, output: SqlNode) -> bool:
        return bool(output.alias) and not any(
            isinstance(node, exp.Window)
            or self._functions.is_aggregate(node)
            or self._functions.has_name(node, RANK_PATTERN)
            for node in output.walk()
        )

    def _is_correlated_by_patient(self, subquery: SqlNode) -> bool:
        aliases = {node.alias_or_name for node in subquery.find_all(exp.Table, exp.Subquery)}
        return any(
            self._tracer.is_identity(column) and column.table and column.table not in aliases
            for column in subquery.find_all(exp.Column)
        )


def _iter_selects(query: SqlNode) -> Iterator[SqlNode]:
    """Yield the operands of any set operation. Unlike `list_branches`, this never raises."""
    query = query.unnest()
    if isinstance(query, exp.SetOperation):
        yield from _iter_selects(query.this)
        yield from _iter_selects(query.expression)
    else:
        yield query
