"""The edits of a single SELECT from which decorrelation is composed.

The docstring of `decorrelation` defines the terms "key" and "key column".
"""

from collections.abc import Iterable

from sqlglot import exp

from stages.execution.ast_builders import (
    add_where_condition,
    build_alias,
    build_column,
    build_equality,
    build_identifier,
    build_parameter_column,
)
from stages.execution.parameter_dependencies import iter_scope_nodes
from stages.execution.query_analysis import (
    POST_AGGREGATION_CLAUSES,
    find_aggregates,
    get_clause_nodes,
)
from templates.compiler.dialects import SqlNode
from templates.compiler.query import PARAMETER_TABLE

# The column of the parameter table that holds each candidate's index.
CANDIDATE_INDEX_COLUMN = "ehrqa_row"
# The last output column of a keyed query, which holds the key.
CANDIDATE_KEY_COLUMN = "ehrqa_key"


def build_candidate_index() -> SqlNode:
    """Build a reference to the candidate index in the parameter table."""
    return build_parameter_column(CANDIDATE_INDEX_COLUMN)


def build_source_key(source: SqlNode) -> SqlNode:
    """Build a reference to the key of `source`, which is a keyed derived table or CTE."""
    return build_column(source.alias_or_name, CANDIDATE_KEY_COLUMN)


def join_parameter_table(select: SqlNode, key_column: str) -> None:
    """Make the parameter table the first source of `select`.

    Only the candidates that are their own representative in `key_column` are joined.
    """
    joins = select.args.get("joins") or []
    if from_clause := select.args.get("from_"):
        joins = [exp.Join(this=from_clause.this), *joins]
    for join in joins:
        if not join.args.get("on"):
            join.set("kind", "CROSS")  # after a comma join, a later ON could not see the parameters
    select.set("from_", exp.From(this=exp.Table(this=build_identifier(PARAMETER_TABLE))))
    select.set("joins", joins)
    if key_column != CANDIDATE_INDEX_COLUMN:
        representative = build_parameter_column(key_column)
        add_where_condition(select, build_equality(representative, build_candidate_index()))


def partition_by_key(select: SqlNode, key: SqlNode) -> None:
    """Add the expression `key` to every PARTITION BY, to GROUP BY and to the select list.

    The key is the last output column, so positional references such as `GROUP BY 1` stay valid.
    """
    clauses = get_clause_nodes(select, POST_AGGREGATION_CLAUSES)
    for window in [node for node in iter_scope_nodes(clauses) if isinstance(node, exp.Window)]:
        window.set("partition_by", [key.copy(), *(window.args.get("partition_by") or ())])
    if group := select.args.get("group"):
        # A parameter is now a column, so it must be a group key if it is used outside an aggregate.
        ungrouped_names = find_referenced_parameters(clauses, find_aggregates(select)) - {key.name}
        parameter_columns = map(build_parameter_column, sorted(ungrouped_names))
        group.set("expressions", [*group.expressions, key.copy(), *parameter_columns])
    select.append("expressions", build_alias(key, CANDIDATE_KEY_COLUMN))


def find_referenced_parameters(
    roots: Iterable[SqlNode], excluded_nodes: Iterable[SqlNode] = ()
) -> set[str]:
    """Return the columns that `roots` read from the enclosing query's parameter table.

    Skip `excluded_nodes`, and subqueries that join the parameter table themselves.
    """
    excluded_ids = set(map(id, excluded_nodes))

    def should_prune(node: SqlNode) -> bool:
        from_clause = node.args.get("from_") if isinstance(node, exp.Select) else None
        return id(node) in excluded_ids or bool(from_clause and from_clause.name == PARAMETER_TABLE)

    return {
        node.name
        for root in roots
        for node in root.dfs(prune=should_prune)
        if isinstance(node, exp.Column) and node.table == PARAMETER_TABLE
    }


def qualify_stars(select: SqlNode, sources: list[SqlNode], keyed_sources: list[SqlNode]) -> None:
    """Rewrite the stars of `select` so that they include neither parameters nor keys.

    `*` becomes `alias.*` for each of `sources`, with EXCLUDE for those in `keyed_sources`.
    """
    keyed_aliases = {source.alias_or_name.lower() for source in keyed_sources}
    projections = []
    for projection in select.expressions:
        if isinstance(projection, exp.Star):
            aliases = [source.alias_or_name for source in sources]
        elif isinstance(projection, exp.Column) and isinstance(projection.this, exp.Star):
            aliases = [projection.table]
        else:
            projections.append(projection)
            continue
        projections += [
            _build_qualified_star(alias, exclude_key=alias.lower() in keyed_aliases)
            for alias in aliases
        ]
    select.set("expressions", projections)


def select_candidate_rows(select: SqlNode, source: SqlNode, key: SqlNode) -> None:
    """Fill the empty `select` so that it returns the rows of `source` whose key equals `key`.

    The caller puts `select` into the tree first, because this function reparents `source`.
    """
    select.set("expressions", [_build_qualified_star(source.alias_or_name, exclude_key=True)])
    select.set("from_", exp.From(this=source))
    add_where_condition(select, build_equality(build_source_key(source), key))


def _build_qualified_star(table: str, *, exclude_key: bool) -> SqlNode:
    star = exp.Star(except_=[exp.column(CANDIDATE_KEY_COLUMN)] if exclude_key else None)
    return exp.Column(this=star, table=build_identifier(table))
