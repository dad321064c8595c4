"""The in-place rewrites of one SELECT that calls `func_vqa`.

They expand list answers into rows, and make the relational filters run before the calls, so that a
model is asked only about the studies that the query needs.
"""

from sqlglot import exp

from generator.neuralsql.vqa_calls import (
    VQA_LIST_FUNCTION,
    contains_vqa_call,
    find_vqa_calls,
    find_vqa_calls_in_scope,
    is_list_call,
)

_LIMITED_ROWS_ALIAS = "vqa_limited"


def push_down_limit(select: exp.Select) -> None:
    """Move all of `select` except the projections with calls into a subquery, if it has a LIMIT.

    The LIMIT then counts studies, and does not truncate a list answer. Nothing changes if the rows
    that the LIMIT keeps could depend on an answer.
    """
    if not _can_push_down_limit(select):
        return
    inner_projections: list[exp.Expr] = []

    def move_to_subquery(node: exp.Expr) -> exp.Expr:
        name = node.alias or f"vqa_column_{len(inner_projections)}"
        inner_projections.append(exp.alias_(node.unalias(), name))
        return exp.column(name, _LIMITED_ROWS_ALIAS)

    def move_if_column(node: exp.Expr) -> exp.Expr:
        return move_to_subquery(node) if isinstance(node, exp.Column) else node

    outer_projections: list[exp.Expr] = []
    for index, projection in enumerate(select.expressions):
        if contains_vqa_call(projection):
            outer_projections.append(projection.transform(move_if_column))
        else:
            reference = move_to_subquery(projection)
            output_name = projection.output_name or f"column_{index}"
            outer_projections.append(exp.alias_(reference, output_name))
    subquery = select.copy().select(*inner_projections or [exp.Literal.number(1)], append=False)
    for clause_name in list(select.args):
        select.set(clause_name, None)
    defer_vqa_predicates(subquery)
    select.select(*outer_projections, copy=False)
    select.from_(subquery.subquery(_LIMITED_ROWS_ALIAS), copy=False)


def unnest_list_answers(select: exp.Select, dialect: str) -> None:
    """Replace each list call in the select list with a join that has one row per element."""
    distinct_calls = dict.fromkeys(
        call.copy()
        for projection in select.expressions
        for call in find_vqa_calls(projection)
        if call.parent_select is select and is_list_call(call)
    )
    if not distinct_calls:
        return
    _qualify_stars(select)  # an unqualified star would include the columns of the new joins
    relational_predicates = _collect_relational_predicates(select)
    for index, call in enumerate(distinct_calls):
        question, study_id = call.copy().expressions
        guarded_study_id = _build_case_guard(relational_predicates, study_id)
        list_call = exp.Anonymous(this=VQA_LIST_FUNCTION, expressions=[question, guarded_study_id])
        alias = exp.to_identifier(f"vqa_list_{index}")
        source = _build_unnest_source(list_call, alias, dialect)
        for occurrence in [other for other in find_vqa_calls_in_scope(select) if other == call]:
            occurrence.replace(exp.column("value", alias))
        if select.args.get("from_"):
            select.append("joins", exp.Join(this=source, kind="CROSS"))
        else:
            select.set("from_", exp.From(this=source))


def defer_vqa_predicates(select: exp.Select) -> None:
    """Make each predicate with a call run only for the rows that pass the relational predicates."""
    relational_predicates = _collect_relational_predicates(select)
    for join in select.args.get("joins") or []:
        # An outer join's condition cannot move to WHERE, so it is guarded where it is.
        conjuncts = _split_conjuncts(join.args.get("on")) if join.side else []
        for vqa_predicate in filter(contains_vqa_call, conjuncts):
            guards = [conjunct for conjunct in conjuncts if not contains_vqa_call(conjunct)]
            vqa_predicate.replace(_build_case_guard(guards, vqa_predicate))
    if not relational_predicates:
        return
    if vqa_predicates := list(filter(contains_vqa_call, _collect_row_predicates(select))):
        guarded_predicate = _build_case_guard(relational_predicates, exp.and_(*vqa_predicates))
        for vqa_predicate in vqa_predicates:
            vqa_predicate.replace(exp.true())
        select.where(guarded_predicate, copy=False)


def _can_push_down_limit(select: exp.Select) -> bool:
    vqa_projections = list(filter(contains_vqa_call, select.expressions))
    if not vqa_projections or not select.args.get("limit"):
        return False
    if select.args.get("group") or select.args.get("distinct"):
        return False
    if any(projection.is_star for projection in select.expressions):
        return False
    if any(projection.find(exp.AggFunc, exp.Window, exp.Select) for projection in vqa_projections):
        return False
    if order := select.args.get("order"):
        has_positional_key = any(sort_key.this.is_number for sort_key in order.expressions)
        if has_positional_key or contains_vqa_call(order):
            return False
    return not _references_alias(select, _get_answer_aliases(select))


def _get_answer_aliases(select: exp.Select) -> set[str]:
    """Return the lower-case aliases of the projections that contain a call."""
    return {
        projection.alias.lower()
        for projection in select.expressions
        if contains_vqa_call(projection)
    }


def _references_alias(node: exp.Expr, aliases: set[str]) -> bool:
    return any(
        not column.table and column.name.lower() in aliases for column in node.find_all(exp.Column)
    )


def _qualify_stars(select: exp.Select) -> None:
    """Replace `*` with `alias.*` for each source of `select`."""
    if not (from_clause := select.args.get("from_")):
        return
    clauses = [from_clause, *(select.args.get("joins") or [])]
    for projection in select.expressions:
        if isinstance(projection, exp.Star):
            aliases = [clause.this.alias_or_name for clause in clauses]
            projection.replace([exp.column(exp.Star(), alias) for alias in aliases])


def _build_unnest_source(list_call: exp.Expr, alias: exp.Identifier, dialect: str) -> exp.Table:
    """Build a table function that has the elements of `list_call` in the column `value`."""
    if dialect == "sqlite":
        function_name, column_aliases = "json_each", []
    else:
        function_name, column_aliases = "unnest", [exp.to_identifier("value")]
    return exp.Table(
        this=exp.Anonymous(this=function_name, expressions=[list_call]),
        alias=exp.TableAlias(this=alias, columns=column_aliases),
    )


def _split_conjuncts(condition: exp.Expr | None) -> list[exp.Expr]:
    if condition is None:
        return []
    unwrapped = condition.unnest() if isinstance(condition, exp.Paren) else condition
    if isinstance(unwrapped, exp.And):
        return _split_conjuncts(unwrapped.this) + _split_conjuncts(unwrapped.expression)
    return [condition]


def _collect_row_predicates(select: exp.Select) -> list[exp.Expr]:
    """Return the conjuncts of WHERE and of the inner joins, which every result row satisfies."""
    where = select.args.get("where")
    joins = select.args.get("joins") or []
    predicates = _split_conjuncts(where.this if where else None)
    # A RIGHT or FULL join can add rows that do not satisfy an inner join's condition.
    if not any(join.side in ("RIGHT", "FULL") for join in joins):
        for join in joins:
            if not join.side:
                predicates += _split_conjuncts(join.args.get("on"))
    return predicates


def _collect_relational_predicates(select: exp.Select) -> list[exp.Expr]:
    """Return the row predicates that use no answer, either directly or through its alias."""
    answer_aliases = _get_answer_aliases(select)
    return [
        predicate
        for predicate in _collect_row_predicates(select)
        if not contains_vqa_call(predicate) and not _references_alias(predicate, answer_aliases)
    ]


def _build_case_guard(guards: list[exp.Expr], expression: exp.Expr) -> exp.Expr:
    """Build `CASE WHEN guards THEN expression END`, or return `expression` if there are no guards.

    A query planner may evaluate the operands of AND in any order, but not the parts of a CASE.
    """
    return exp.case().when(exp.and_(*guards), expression) if guards else expression
