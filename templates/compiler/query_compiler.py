"""Compile one SQL text to batch SQL and published SQL, by splicing in the SQL of its slots."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sqlglot import exp

from templates.common.errors import EhrqaError
from templates.common.placeholders import (
    PLACEHOLDER_PATTERN,
    convert_identifiers_to_placeholders,
    format_placeholder_identifier,
)
from templates.compiler.dialects import SqlNode, parse_statement, to_duckdb_sql
from templates.compiler.kind_resolution import resolve_kinds
from templates.compiler.member_joins import (
    defer_window_conditions,
    join_member_list,
    join_member_table,
)
from templates.compiler.published_query import PublishedSqlRenderer, select_published_arguments
from templates.compiler.query import (
    ARGUMENT_PATTERN,
    GUARD_PREFIX,
    SLOT_CALL_PATTERN,
    CompiledQuery,
    CompileTarget,
    LimitForm,
    format_parameter_column,
    get_window_roles,
    needs_parentheses,
    parse_pattern,
)
from templates.compiler.simplification.context import RuleContext, parse_slot_call
from templates.compiler.simplification.rank_filters import (
    build_tie_free_query,
    find_rank_filters,
    find_result_filters,
)
from templates.compiler.simplification.rank_limits import replace_rank_filters
from templates.compiler.simplification.rules import simplify_query
from templates.compiler.slots import CohortSlot, OperationSlot, Slot, ValueSlot, WindowSlot
from templates.compiler.sql_checks import check_query_safety
from templates.compiler.tie_breaking import break_ties, is_tie_sensitive

# Batch SQL substitutes this for a NULL time. It precedes every calendar filter's period.
_MISSING_TIME_SQL = "TIMESTAMP '0001-01-01'"
# In the batch SQL of an operation, `{descending}` is another form.
_FORM_REFERENCE_PATTERN = re.compile(r"\{([a-z]\w*)\}")


def compile_query(
    sql: str,
    target: CompileTarget,
    slots: Mapping[str, Slot],
    *,
    publish: bool,
    overflowing_slot_name: str | None = None,
) -> CompiledQuery:
    """Check and compile `sql`, whose Jinja is already rendered.

    The result has published SQL only if `publish` is true. `overflowing_slot_name` is from
    `months.find_overflowing_slot`. Raises `EhrqaError` for invalid SQL.
    """
    tree = parse_statement(sql)
    check_query_safety(tree)
    resolve_kinds(tree, target.schema, alias_output_columns=not publish)
    if not publish:
        return compile_batch_query(tree, slots, detect_ties=bool(slots))
    query = compile_batch_query(tree.copy(), slots)
    remove_guard_columns(tree)
    context = RuleContext(target, slots)
    renderer = PublishedSqlRenderer(target.dialect, slots, overflowing_slot_name)
    limit_tree = tree.copy() if tree.find(exp.Where) and not is_tie_sensitive(tree) else None

    select_published_arguments(tree)
    if can_rewrite := context.can_rewrite(tree):
        simplify_query(tree, context)
    query = replace(query, published_sql=renderer.render_query(tree), fragments=renderer.fragments)
    if can_rewrite and limit_tree:
        limit_form = _compile_limit_form(limit_tree, context, renderer, overflowing_slot_name)
        return replace(query, limit_form=limit_form)
    return query


def compile_batch_query(
    tree: SqlNode, slots: Mapping[str, Slot], *, detect_ties: bool = True
) -> CompiledQuery:
    """Compile a checked query whose kinds are resolved, without published SQL.

    This modifies `tree`. With `detect_ties`, a tie-sensitive query gets its `tie_probe_sql`.
    """
    splicer = _BatchSplicer(slots)
    for index, node in enumerate(list(tree.find_all(exp.Anonymous))):
        slot_name, form = parse_slot_call(node)
        if isinstance(slot := slots.get(slot_name), ValueSlot) and slot.concepts:
            defer_window_conditions(node, slots, f"ehrqa_set_{index}")
            join_member_table(node, slot_name, form, slot.concepts.table, f"ehrqa_set_{index}")
        elif isinstance(slot, CohortSlot):
            join_member_list(node, slot_name, f"ehrqa_set_{index}")
    # Extract inner calls first, because they are part of the arguments of outer calls.
    for node in reversed(list(tree.find_all(exp.Anonymous, bfs=False))):
        if match := SLOT_CALL_PATTERN.fullmatch(node.name):
            splicer.extract_call(node, slot_name=match[1], form=match[2])
    if not (detect_ties and is_tie_sensitive(tree)):
        return CompiledQuery(splicer.render_batch_sql(tree))
    return CompiledQuery(
        splicer.render_batch_sql(break_ties(tree, descending=False)),
        tie_probe_sql=splicer.render_batch_sql(break_ties(tree, descending=True)),
    )


def remove_guard_columns(tree: SqlNode) -> None:
    """Remove the output columns of `tree` that are guards."""
    if isinstance(tree, exp.Select):
        outputs = [output for output in tree.selects if not output.alias.startswith(GUARD_PREFIX)]
        tree.set("expressions", outputs)


def _compile_limit_form(
    tree: SqlNode,
    context: RuleContext,
    renderer: PublishedSqlRenderer,
    overflowing_slot_name: str | None,
) -> LimitForm | None:
    """Return the form of `tree` with LIMIT for RANK(), if it has one. This modifies `tree`."""
    if not (filters := find_rank_filters(tree, context)):
        return None
    result_filters = find_result_filters(tree, filters, context)
    tie_free_sql = None
    if inner_filters := [other for other in filters if other not in result_filters]:
        tie_free_query = build_tie_free_query(tree, inner_filters)
        calls = tie_free_query.find_all(exp.Anonymous)
        if any(parse_slot_call(call)[0] == overflowing_slot_name for call in calls):
            return None  # the query would not show the ties that an overflow adds
        tie_free_sql = compile_batch_query(tie_free_query, context.slots).batch_sql
    row_count = result_filters[0].row_count.copy() if result_filters else exp.Null()

    select_published_arguments(tree)
    replace_rank_filters(filters)
    simplify_query(tree, context)
    return LimitForm(
        renderer.render_query(tree),
        context.list_integers(row_count),
        parse_slot_call(row_count)[0],
        tie_free_sql,
    )


class _BatchSplicer:
    """Replaces each slot call in a tree with a placeholder, and records the batch SQL for it."""

    def __init__(self, slots: Mapping[str, Slot]) -> None:
        self.slots = slots
        self.batch_sql_by_key: dict[str, str] = {}

    def extract_call(self, call: SqlNode, slot_name: str, form: str) -> None:
        """Replace a call of an operation slot, a window slot or `either` with a placeholder."""
        key, slot = str(len(self.batch_sql_by_key)), self.slots.get(slot_name)
        arguments = list(call.expressions)
        if isinstance(slot, OperationSlot):
            self._extract_operation(key, slot_name, slot, form, arguments)
            root_types = [type(parse_pattern(choice.sql[form])) for choice in slot.choices.values()]
        elif isinstance(slot, WindowSlot):
            self._extract_window(key, slot_name, slot, arguments)
            root_types = [exp.And]
        else:
            self.batch_sql_by_key[key] = f"({self.render_batch_sql(arguments[0])})"
            root_types = [type(arguments[1])]
        placeholder: SqlNode = exp.column(format_placeholder_identifier("fragment", key))
        if any(needs_parentheses(root_type, call.parent) for root_type in root_types):
            placeholder = exp.Paren(this=placeholder)
        call.replace(placeholder)

    def render_batch_sql(self, tree: SqlNode) -> str:
        """Return `tree` as DuckDB SQL that reads slot values from the parameter table."""

        def resolve_placeholder(match: re.Match[str]) -> str:
            category, _, name = match[1].partition(":")
            if category == "text":
                raise EhrqaError(f"{name}.text is allowed only in the second argument of either().")
            if category == "fragment":
                return self.batch_sql_by_key[name]
            return format_parameter_column(name)

        sql = convert_identifiers_to_placeholders(to_duckdb_sql(tree))
        return PLACEHOLDER_PATTERN.sub(resolve_placeholder, sql)

    def _extract_operation(
        self, key: str, slot_name: str, slot: OperationSlot, form: str, arguments: list[SqlNode]
    ) -> None:
        patterns = [choice.sql[form] for choice in slot.choices.values()]
        indices = (int(digit) for digit in ARGUMENT_PATTERN.findall(" ".join(patterns)))
        expected_count = max(indices, default=-1) + 1
        if len(arguments) < expected_count:
            raise EhrqaError(
                f"{slot_name}.{form} takes {expected_count} argument(s), but got {len(arguments)}. "
                f"Pass them as strings, as in {slot_name}('e.time')."
            )
        # Arguments are substituted as text, so an operator needs parentheses.
        operator_types = exp.Binary | exp.Between | exp.Not
        arguments = [
            exp.Paren(this=argument) if isinstance(argument, operator_types) else argument.pop()
            for argument in arguments
        ]
        batch_arguments = [self.render_batch_sql(argument) for argument in arguments]
        self.batch_sql_by_key[key] = ARGUMENT_PATTERN.sub(
            lambda match: batch_arguments[int(match[1])],
            _build_batch_pattern(slot_name, slot, form),
        )

    def _extract_window(
        self, key: str, slot_name: str, slot: WindowSlot, arguments: list[SqlNode]
    ) -> None:
        argument_by_role = dict(zip(get_window_roles(slot), arguments, strict=True))
        parameter = format_parameter_column(slot_name)
        conditions, visit_cases = [], []
        for role, argument in argument_by_role.items():
            column = self.render_batch_sql(argument)
            if role == "time":
                time = f"COALESCE({column}, {_MISSING_TIME_SQL})"
                conditions += [f"{time} >= {parameter}_from", f"{time} < {parameter}_to"]
            else:
                visit_id = f"{parameter}_{role}"  # NULL unless the filter selects this kind of stay
                visit_cases.append(f"WHEN {visit_id} IS NOT NULL THEN {column} = {visit_id}")
        if visit_cases:
            conditions.append(f"CASE {' '.join(visit_cases)} ELSE TRUE END")
        self.batch_sql_by_key[key] = " AND ".join(conditions) or "TRUE"


def _build_batch_pattern(slot_name: str, slot: OperationSlot, form: str) -> str:
    """Return one expression for all choices of `slot`, so that one query plan serves them all."""
    patterns = [choice.sql[form] for choice in slot.choices.values()]
    if len(set(patterns)) == 1:
        return f"({patterns[0]})"
    if form in slot.batch_sql_by_form:
        return _FORM_REFERENCE_PATTERN.sub(
            lambda match: _build_batch_pattern(slot_name, slot, match[1]),
            slot.batch_sql_by_form[form],
        )
    most_common_pattern = max(reversed(patterns), key=patterns.count)
    cases = " ".join(
        f"WHEN {index} THEN {pattern}"
        for index, pattern in enumerate(patterns)
        if pattern != most_common_pattern
    )
    return f"(CASE {format_parameter_column(slot_name)} {cases} ELSE {most_common_pattern} END)"
