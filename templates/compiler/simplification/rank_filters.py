"""Find the filters on a RANK() that a LIMIT can replace, and the conditions under which it can.

`WHERE rnk = n` keeps the rows from position n on that tie with the nth, and `LIMIT 1 OFFSET n - 1`
keeps one of them. The two agree, in any row order, if the filter keeps exactly one row, or one
distinct row under DISTINCT. `WHERE rnk <= n` and `LIMIT n` agree if the filter keeps exactly n.
"""

from dataclasses import dataclass

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext, is_either_call
from templates.compiler.simplification.scopes import (
    find_output,
    find_source,
    get_source_query,
    has_clauses,
    is_correlated,
    is_nullable_source,
    is_output_alias,
    is_same_name,
    list_columns,
    list_conjuncts,
    list_source_columns,
    list_sources,
)

_ROW_ORDER_CLAUSES = ("order", "limit", "offset")


@dataclass(eq=False)
class RankFilter:
    """A condition `rnk = n` or `rnk <= n` in the WHERE clause of `select`.

    Attributes:
        source: The derived table or CTE reference that has the column `rnk`.
        ranked: The query of `source`.
        rank: The expression of `rnk` in `ranked`: a window function or a slot's call.
        is_projection: Whether `select` only computes its columns from each row that `condition`
            keeps.
        leading_filter: A filter in `ranked` whose sort keys can precede those of `rank`, as in
            "the first of the highest values".
    """

    select: SqlNode
    condition: SqlNode
    source: SqlNode
    ranked: SqlNode
    rank: SqlNode
    is_projection: bool
    leading_filter: RankFilter | None = None

    @property
    def is_top_n(self) -> bool:
        """Whether the condition is `rnk <= n`."""
        return isinstance(self.condition, exp.LTE)

    @property
    def row_count(self) -> SqlNode:
        """The number of rows that the LIMIT keeps: a literal or a slot's call."""
        return self.condition.expression if self.is_top_n else exp.Literal.number(1)


def find_rank_filters(tree: SqlNode, context: RuleContext) -> list[RankFilter]:
    """Return the filters of `tree` that a LIMIT can replace, except leading filters."""
    filter_by_source_id: dict[int, RankFilter] = {}
    for select in tree.walk(prune=is_either_call):
        if isinstance(select, exp.Select):
            for condition in list_conjuncts(select.args.get("where")):
                if rank_filter := _parse_rank_filter(select, condition, context):
                    filter_by_source_id.setdefault(id(rank_filter.source), rank_filter)
    filters = list(filter_by_source_id.values())
    for outer in filters:
        outer.leading_filter = next((f for f in filters if _is_leading(f, outer, context)), None)
    leading_filters = [rank_filter.leading_filter for rank_filter in filters]
    return [rank_filter for rank_filter in filters if rank_filter not in leading_filters]


def find_result_filters(
    tree: SqlNode, filters: list[RankFilter], context: RuleContext
) -> list[RankFilter]:
    """Return those of `filters` for which the number of rows in the result of `tree` is the proof.

    That holds if `tree` only combines the rows that they keep.
    """
    root_filters = [rank_filter for rank_filter in filters if rank_filter.select is tree]
    if not root_filters or not _is_projection(tree, len(root_filters), context):
        return []
    if any(rank_filter.is_top_n for rank_filter in root_filters):
        return [] if len(root_filters) > 1 or tree.args.get("distinct") else root_filters
    return root_filters


def build_tie_free_query(tree: SqlNode, filters: list[RankFilter]) -> SqlNode:
    """Return a query that has a row if each of `filters` keeps as many rows as its LIMIT would."""
    query = exp.Select(expressions=[exp.Literal.number(1)])
    for index, rank_filter in enumerate(filters):
        if rank_filter.is_projection and not is_correlated(rank_filter.select):
            rows = rank_filter.select.copy()
            rows.set("with_", None)
        else:
            rows = exp.select("1").from_(rank_filter.source.copy())
            rows = rows.where(rank_filter.condition.copy(), copy=False)
        count = exp.select("COUNT(*) AS row_count").from_(rows.subquery("kept_rows", copy=False))
        source = count.subquery(f"counted_{index}", copy=False)
        if index:
            query.append("joins", exp.Join(this=source))
        else:
            query.from_(source, copy=False)
        query.where(exp.column("row_count", source.alias).eq(rank_filter.row_count), copy=False)
    if with_clause := tree.args.get("with_"):
        query.set("with_", with_clause.copy())
    return query


def list_sort_keys(rank: SqlNode) -> list[SqlNode]:
    """Return the expressions by which `rank`, a window function or a slot's call, sorts."""
    if isinstance(rank, exp.Window):
        return [term.this for term in rank.args["order"].expressions]
    return list(rank.expressions)


def is_rank_window(node: SqlNode) -> bool:
    """Return whether `node` is `RANK() OVER (ORDER BY ...)`, with no other clause."""
    if not isinstance(node, exp.Window) or not isinstance(node.this, exp.Rank):
        return False
    argument_names = {name for name, value in node.args.items() if value}
    return argument_names - {"over"} == {"this", "order"} and not any(node.this.args.values())


def _parse_rank_filter(
    select: SqlNode, condition: SqlNode, context: RuleContext
) -> RankFilter | None:
    column = condition.this
    if not isinstance(condition, exp.EQ | exp.LTE) or not isinstance(column, exp.Column):
        return None
    if not context.list_integers(condition.expression) or not (source := find_source(column)):
        return None
    ranked = get_source_query(source)
    if not isinstance(ranked, exp.Select) or not (output := find_output(ranked, column.name)):
        return None
    rank = output.unalias()
    if not all(map(_is_sortable_rank, context.list_choices(rank))):
        return None
    readers = [other for other in list_source_columns(source) if is_same_name(other.name, column)]
    is_replaceable = (
        source.parent_select is select
        and len(readers) == 1
        and not is_nullable_source(source)
        and not (select.is_star or ranked.is_star)
        # A CTE may get a column for the sort key, which another reader's star would include.
        and (isinstance(source, exp.Subquery) or not _has_star(select.root()))
        and not has_clauses(ranked, "distinct", *_ROW_ORDER_CLAUSES)
        # `func_vqa` in an output column can turn one row into several.
        and not any(is_either_call(node) for column in ranked.selects for node in column.walk())
        and all(_is_movable_key(key, ranked) for key in list_sort_keys(rank))
        and not is_correlated(ranked)
    )
    if not is_replaceable:
        return None
    is_projection = (
        _is_projection(select, 1, context)
        and not (isinstance(condition, exp.LTE) and select.args.get("distinct"))
        and not isinstance(select.parent, exp.SetOperation)  # an operand cannot have a LIMIT
    )
    return RankFilter(select, condition, source, ranked, rank, is_projection)


def _has_star(tree: SqlNode) -> bool:
    return any(select.is_star for select in tree.find_all(exp.Select))


def _is_sortable_rank(rank: SqlNode) -> bool:
    """Return whether `rank` has no constant sort key, which ORDER BY would read as a position."""
    return is_rank_window(rank) and all(
        key.find(exp.Column, exp.AggFunc) for key in list_sort_keys(rank)
    )


def _is_movable_key(key: SqlNode, ranked: SqlNode) -> bool:
    """Return whether `key` is not constant, and means the same as an output column of `ranked`."""
    columns = list_columns(key)
    return bool(columns or key.find(exp.AggFunc)) and all(
        column.table or not is_output_alias(column) for column in columns
    )


def _is_projection(select: SqlNode, filter_count: int, context: RuleContext) -> bool:
    """Return whether `select` has only row expressions, and a source and a condition per filter."""
    return _has_only_filters(select, filter_count) and context.has_row_outputs(select)


def _has_only_filters(select: SqlNode, filter_count: int) -> bool:
    return (
        len(list_sources(select)) == len(list_conjuncts(select.args.get("where"))) == filter_count
        and not has_clauses(select, "group", "having", *_ROW_ORDER_CLAUSES)
        and not any(join.args.get("on") for join in select.args.get("joins") or ())
    )


def _is_leading(inner: RankFilter, outer: RankFilter, context: RuleContext) -> bool:
    """Return whether `outer` takes the first of the rows that are first for `inner`."""
    return (
        inner.select is outer.ranked
        and isinstance(outer.source, exp.Subquery)  # a CTE may have other readers
        and not (inner.is_top_n or outer.is_top_n)
        and all(set(context.list_integers(f.condition.expression)) == {1} for f in (inner, outer))
        and _has_only_filters(inner.select, 1)
        and all(map(context.is_row_expression, list_sort_keys(outer.rank)))
        and all(
            output.unalias() is outer.rank or context.is_row_expression(output)
            for output in inner.select.expressions
        )
    )
