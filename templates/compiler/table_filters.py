"""Find the conditions that a row of a table must meet to have any effect on a query's result.

Every condition that is returned is necessary, but together they need not be sufficient: whatever
is not understood here is left out.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.query import PARAMETER_TABLE, SLOT_CALL_PATTERN

_SELECTIVE_NODE_TYPES = (exp.EQ, exp.In, exp.Anonymous)  # the last is the call of a slot


@dataclass(frozen=True)
class TableFilter:
    """Conditions on a table's row, and the other sources that they read.

    The nodes belong to the query's tree, so they must not be modified.
    """

    conditions: list[SqlNode]
    other_sources: list[SqlNode]
    with_clause: SqlNode | None  # the query's CTEs, if `other_sources` may read them


def iter_table_references(tree: SqlNode, table_names: Collection[str]) -> Iterator[SqlNode]:
    """Yield each reference in `tree` to a stored table in `table_names`, which are lower case."""
    if not table_names:
        return
    for table in tree.find_all(exp.Table):
        is_stored = table.db.lower() in ("", "main") and not _find_cte(table)
        if table.name.lower() in table_names and is_stored and table.parent_select:
            yield table


def find_table_filter(
    table: SqlNode, column_names: Collection[str], ordered_tables: Collection[str]
) -> TableFilter:
    """Return the filter on `table`, which has the columns `column_names`.

    A source in `ordered_tables`, or one that is a query, is used only if it precedes `table`.
    """
    alias = table.alias_or_name.lower()
    source_by_alias: dict[str, SqlNode] = {}
    conditions = []
    hidden_aliases = {alias}  # the alias of an inner source hides that of an outer one
    for select in _iter_enclosing_selects(table):
        select_aliases = {source.alias_or_name.lower() for source, _ in _iter_sources(select)}
        shadowed_aliases = select_aliases & hidden_aliases
        if select is table.parent_select:
            shadowed_aliases = set()
        for name, source in _find_usable_sources(select, table, ordered_tables).items():
            if name not in hidden_aliases:
                source_by_alias[name] = source
        for condition in _iter_necessary_conditions(select, table):
            own_columns = column_names if select is table.parent_select else ()
            aliases = _find_aliases(condition, alias, own_columns)
            if aliases is not None and not aliases & shadowed_aliases:
                conditions.append((condition, aliases))
        hidden_aliases |= select_aliases

    # A code that its dictionary lacks must pass, unless the query asks for a certain name.
    lookup_aliases = {
        name for name, source in source_by_alias.items() if _is_lookup(source, ordered_tables)
    }
    conditions = [
        (condition, aliases)
        for condition, aliases in conditions
        if aliases <= {alias, *source_by_alias}
        and (isinstance(condition, _SELECTIVE_NODE_TYPES) or not aliases & lookup_aliases)
    ]
    links = [aliases for _, aliases in conditions]
    unfiltered_lookups = {
        name for name in lookup_aliases if sum(name in link for link in links) < 2
    }
    used_aliases = _find_connected_aliases(
        alias, [link for link in links if not link & unfiltered_lookups]
    )
    sources = [source for name, source in source_by_alias.items() if name in used_aliases]
    reads_cte = any(_find_cte(node) for source in sources for node in source.find_all(exp.Table))
    return TableFilter(
        [condition for condition, aliases in conditions if aliases <= used_aliases],
        sources,
        table.root().args.get("with_") if reads_cte else None,
    )


def _iter_enclosing_selects(table: SqlNode) -> Iterator[SqlNode]:
    """Yield the SELECT of `table`, and each one in whose WHERE or select list it is nested."""
    select = table.parent_select
    yield select
    node = select
    while node.parent is not None:
        if isinstance(node.parent, exp.Select):
            if node.arg_key not in ("where", "expressions"):
                return
            yield node.parent
        node = node.parent


def _iter_sources(select: SqlNode) -> Iterator[tuple[SqlNode, SqlNode]]:
    """Yield each source of `select` with its FROM or JOIN clause."""
    for clause in (select.args.get("from_"), *(select.args.get("joins") or [])):
        if clause:
            yield clause.this, clause


def _find_usable_sources(
    select: SqlNode, table: SqlNode, ordered_tables: Collection[str]
) -> dict[str, SqlNode]:
    """Return, by alias, the inner-joined sources of `select` that can run on their own."""
    sources = {}
    is_earlier = True
    for source, clause in _iter_sources(select):
        if _contains(source, table):
            is_earlier = False
            continue
        is_allowed = is_earlier or _is_lookup(source, ordered_tables)
        if is_allowed and not _is_optional_join(clause) and _is_self_contained(source):
            sources[source.alias_or_name.lower()] = source
    return sources


def _is_self_contained(source: SqlNode) -> bool:
    """Return whether `source` reads only its own tables and the CTEs of the outermost query."""
    if not isinstance(source, exp.Table | exp.Subquery) or source.args.get("joins"):
        return False
    tables = list(source.find_all(exp.Table))
    ctes = filter(None, map(_find_cte, tables))
    if any(cte.parent.parent is not source.root() and not _contains(source, cte) for cte in ctes):
        return False
    aliases = {node.alias_or_name.lower() for node in (*tables, *source.find_all(exp.Subquery))}
    qualifiers = {column.table.lower() for column in source.find_all(exp.Column)}
    return bool(source.alias_or_name) and qualifiers <= {"", PARAMETER_TABLE, *aliases}


def _iter_necessary_conditions(select: SqlNode, table: SqlNode) -> Iterator[SqlNode]:
    """Yield the conjuncts of `select` that hold in every joined row in which `table` counts."""
    clauses = [clause for _, clause in _iter_sources(select)]
    if any(clause.args.get("side") in ("RIGHT", "FULL") for clause in clauses):
        return
    own_clause = next((clause for clause in clauses if _contains(clause.this, table)), None)
    if any(clause.args.get("method") for clause in clauses):  # ASOF picks among the matches
        return
    # The absence of an outer-joined row has an effect too, so only its own ON clause filters it.
    is_optional = own_clause is not None and _is_optional_join(own_clause)
    optional_aliases = {table.alias_or_name.lower(), ""} if is_optional else set()
    predicates = [
        (clause.args.get("on"), clause is own_clause)
        for clause in clauses
        if clause is own_clause or not _is_optional_join(clause)
    ]
    if where := select.args.get("where"):
        predicates.append((where.this, False))
    for predicate, is_own in predicates:
        for conjunct in _split_conjunction(predicate):
            qualifiers = {column.table.lower() for column in _iter_data_columns(conjunct)}
            if is_own or not qualifiers & optional_aliases:
                yield conjunct


def _is_optional_join(clause: SqlNode) -> bool:
    return bool(clause.args.get("side")) or clause.args.get("kind") == "ANTI"


def _split_conjunction(predicate: SqlNode | None) -> list[SqlNode]:
    if predicate is None:
        return []
    if isinstance(predicate, exp.Paren):
        return _split_conjunction(predicate.this)
    if isinstance(predicate, exp.And):
        return _split_conjunction(predicate.this) + _split_conjunction(predicate.expression)
    return [predicate]


def _find_aliases(
    condition: SqlNode, table_alias: str, table_columns: Collection[str]
) -> set[str] | None:
    """Return the aliases that `condition` reads, or None if it cannot be evaluated on its own."""
    for node in condition.find_all(exp.Query, exp.Anonymous):
        match = SLOT_CALL_PATTERN.fullmatch(node.name)
        if isinstance(node, exp.Query) or (match and match[1] == "either"):
            return None
    aliases = set()
    for column in _iter_data_columns(condition):
        if not column.table and column.name.lower() not in table_columns:
            return None
        aliases.add(column.table.lower() or table_alias)
    return aliases


def _iter_data_columns(node: SqlNode) -> Iterator[SqlNode]:
    """Yield the columns in `node` that are neither placeholders nor parameters."""
    for column in node.find_all(exp.Column):
        if not column.name.startswith("__") and column.table != PARAMETER_TABLE:
            yield column


def _find_connected_aliases(table_alias: str, links: list[set[str]]) -> set[str]:
    """Return `table_alias`, and every alias that a chain of `links` joins to it."""
    connected = {table_alias}
    while new_links := [link for link in links if link & connected and not link <= connected]:
        connected = connected.union(*new_links)
    return connected


def _is_lookup(source: SqlNode, ordered_tables: Collection[str]) -> bool:
    is_stored = isinstance(source, exp.Table) and not _find_cte(source)
    return is_stored and source.name.lower() not in ordered_tables


def _find_cte(table: SqlNode) -> SqlNode | None:
    """Return the CTE that `table` names, if one is visible from it."""
    node = None if table.db else table
    while node is not None:
        for cte in getattr(node, "ctes", ()):
            if _contains(cte, table) and not cte.parent.args.get("recursive"):
                break
            if cte.alias.lower() == table.name.lower():
                return cte
        node = node.parent
    return None


def _contains(ancestor: SqlNode, node: SqlNode) -> bool:
    while node is not None and node is not ancestor:
        node = node.parent
    return node is not None
