"""Remove DISTINCT from a SELECT that returns at most one row, or that is the list of an IN."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.rank_limits import HAS_ONE_ROW
from templates.compiler.simplification.scopes import (
    find_source,
    get_source_query,
    has_clauses,
    is_nullable_source,
    list_sources,
)


def remove_redundant_distinct(tree: SqlNode, context: RuleContext) -> None:
    """A SELECT has at most one row if its sources, or those of its group keys, have one."""
    for select in tree.find_all(exp.Select):
        distinct = select.args.get("distinct")
        if not distinct or distinct.args.get("on"):
            continue
        is_set = isinstance(select.parent, exp.Subquery) and select.parent.arg_key == "query"
        if is_set and not has_clauses(select, "limit", "offset"):  # the list of an IN
            select.set("distinct", None)
            continue
        if group := select.args.get("group"):
            sources = [
                isinstance(key, exp.Column) and find_source(key) for key in group.expressions
            ]
        else:
            sources = list_sources(select)
        # `func_vqa` returns a row for each element of a list.
        has_list = any(call.name.lower() == "func_vqa" for call in select.find_all(exp.Anonymous))
        if not has_list and all(source and has_one_row(source) for source in sources):
            select.set("distinct", None)


def has_one_row(source: SqlNode) -> bool:
    """Return whether `source` is known to give every row of its SELECT the same values."""
    query = get_source_query(source)
    return bool(query and query.meta.get(HAS_ONE_ROW)) and not is_nullable_source(source)
