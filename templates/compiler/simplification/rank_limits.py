"""Replace filters on a RANK() with ORDER BY and LIMIT.

Unlike the other rules, this one is right only for some questions; `rank_filters` says for which.
It leaves unused columns and derived tables for the other rules to remove.
"""

from itertools import count

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.rank_filters import RankFilter, list_sort_keys
from templates.compiler.simplification.scopes import (
    find_output,
    get_output_name,
    list_columns,
    list_conjuncts,
    list_source_columns,
    set_where,
)

HAS_ONE_ROW = "has_one_row"  # the key in `meta` of a SELECT that returns exactly one row
IS_RANK_OFFSET = "is_rank_offset"  # the key in `meta` of `n - 1`, where n is a slot's call
_DEFAULT_SOURCE_ALIAS = "ranked"


def replace_rank_filters(filters: list[RankFilter]) -> None:
    """Rewrite the tree that has `filters`.

    A slot's rank call stays a call, as a direct child of ORDER BY, and stands for its sort keys.
    """
    for rank_filter in filters:
        select, source = rank_filter.select, rank_filter.source
        sort_terms = _remove_filter(rank_filter)
        if not rank_filter.is_projection:
            select = _wrap_source(source)
        select.set("distinct", None)
        select.set("order", exp.Order(expressions=sort_terms))
        select.set("limit", exp.Limit(expression=rank_filter.row_count.copy()))
        if not rank_filter.is_top_n:
            select.meta[HAS_ONE_ROW] = True
            select.set("offset", _build_offset(rank_filter.condition.expression))


def _remove_filter(rank_filter: RankFilter) -> list[SqlNode]:
    """Remove the condition, and return the terms that sort the filter's source as its rank does."""
    select, source, rank = rank_filter.select, rank_filter.source, rank_filter.rank.copy()
    conditions = list_conjuncts(select.args["where"])
    set_where(select, [other for other in conditions if other is not rank_filter.condition])
    if not source.alias_or_name:
        source.set("alias", exp.TableAlias(this=exp.to_identifier(_DEFAULT_SOURCE_ALIAS)))

    terms = list(rank.args["order"].expressions) if isinstance(rank, exp.Window) else [rank]
    if rank_filter.leading_filter:
        terms = [*_remove_filter(rank_filter.leading_filter), *terms]
    for term in terms:
        for key in [term.this] if isinstance(term, exp.Ordered) else list_sort_keys(term):
            name = _select_sort_key(rank_filter.ranked, key)
            key.replace(exp.Column(this=name.copy(), table=_get_identifier(source).copy()))
    return terms


def _select_sort_key(ranked: SqlNode, key: SqlNode) -> SqlNode:
    """Return the name of the output column of `ranked` that is `key`. Add one if needed."""
    for output in ranked.expressions:
        name = get_output_name(output)
        if name and output.unalias() == key and find_output(ranked, name) is output:
            return _get_identifier(output)
    # The new column must not capture an unqualified one of the same name.
    columns = [column for column in list_columns(ranked.root()) if not column.table]
    outer_names = {c.name.lower() for c in columns if c.parent_select is not ranked}
    is_named = isinstance(key, exp.Column) and key.name.lower() not in outer_names
    if is_named and not find_output(ranked, key.name):
        ranked.append("expressions", key.copy())
        return key.this
    used_names = {column.name.lower() for column in columns}
    names = (f"sort_key_{index}" if index > 1 else "sort_key" for index in count(1))
    name = next(n for n in names if n not in used_names and not find_output(ranked, n))
    ranked.append("expressions", exp.alias_(key.copy(), name))
    return exp.to_identifier(name)


def _wrap_source(source: SqlNode) -> SqlNode:
    """Replace `source` with a derived table that selects the columns in use. Return its SELECT."""
    alias = _get_identifier(source)
    identifier_by_name = {c.name.lower(): c.this for c in list_source_columns(source)}
    columns = [
        exp.Column(this=identifier.copy(), table=alias.copy())
        for identifier in identifier_by_name.values()
    ]
    select = exp.Select(expressions=columns or [exp.Literal.number(1)])
    source.replace(exp.Subquery(this=select, alias=exp.TableAlias(this=alias.copy())))
    select.set("from_", exp.From(this=source))
    return select


def _get_identifier(node: SqlNode) -> SqlNode:
    """Return the identifier that names `node`, which is a source or an output column."""
    alias = node.args.get("alias")
    return alias.this if isinstance(alias, exp.TableAlias) else alias or node.this


def _build_offset(position: SqlNode) -> SqlNode | None:
    """Return the OFFSET that skips the rows before `position`, which counts from 1."""
    if not position.is_number:
        difference = exp.Sub(this=position.copy(), expression=exp.Literal.number(1))
        difference.meta[IS_RANK_OFFSET] = True
        return exp.Offset(expression=difference)
    offset = int(position.name) - 1
    return exp.Offset(expression=exp.Literal.number(offset)) if offset else None
