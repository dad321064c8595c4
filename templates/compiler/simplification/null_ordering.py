"""Omit NULLS LAST where a sort key cannot be NULL."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.rank_filters import is_rank_window, list_sort_keys
from templates.compiler.simplification.redundant_predicates import (
    is_null_rejected,
    list_join_conditions,
)
from templates.compiler.simplification.scopes import (
    find_output,
    find_source,
    get_source_query,
    is_nullable_source,
    is_placeholder,
    list_conjuncts,
)

HAS_NO_NULL_KEY = "has_no_null_key"  # the key in `meta` of a slot's rank call


def omit_null_ordering(tree: SqlNode, context: RuleContext) -> None:
    """Give such keys the dialect's default order of NULLs, which is not printed."""
    dialect = context.target.dialect
    if dialect == "duckdb":  # its default is the order that templates mean
        return
    for node in tree.find_all(exp.Ordered, exp.Anonymous):
        if isinstance(node, exp.Ordered):
            if _is_never_null(node.this, context):
                # NULL is the smallest value in SQLite, and the largest in PostgreSQL.
                node.set("nulls_first", bool(node.args.get("desc")) == (dialect == "postgres"))
        elif all(map(_is_rank_of_arguments, context.list_choices(node))):
            node.meta[HAS_NO_NULL_KEY] = all(_is_never_null(k, context) for k in node.expressions)


def _is_rank_of_arguments(choice: SqlNode) -> bool:
    return is_rank_window(choice) and all(
        isinstance(key, exp.Column) and is_placeholder(key) for key in list_sort_keys(choice)
    )


def _is_never_null(expression: SqlNode, context: RuleContext) -> bool:
    if isinstance(expression, exp.Count):
        return True
    if not isinstance(expression, exp.Column) or not (source := find_source(expression)):
        return False
    select: SqlNode = expression.parent_select
    conditions = [*list_conjuncts(select.args.get("where")), *list_join_conditions(select)]
    if is_null_rejected(expression, conditions):
        return True
    if is_nullable_source(source):
        return False
    if (query := get_source_query(source)) is None:
        return (source.name.lower(), expression.name.lower()) in context.target.non_null_columns
    output = find_output(query, expression.name) if isinstance(query, exp.Select) else None
    return output is not None and _is_never_null(output.unalias(), context)
