"""Name each stored table after its initials, and omit the alias of a query's only table."""

import re
from collections import Counter
from itertools import count

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.scopes import (
    find_possible_sources,
    get_source_name,
    get_source_query,
    is_output_alias,
    list_columns,
    list_sources,
)

# Words that need a qualifier or quotes in one of the dialects. DuckDB's include PostgreSQL's.
_RESERVED_WORDS = frozenset(DuckDB.generator_class.RESERVED_KEYWORDS) | {
    *("add", "alter", "autoincrement", "between", "commit", "current_schema", "delete", "drop"),
    *("escape", "exists", "if", "index", "indexed", "insert", "no", "nothing", "of", "raise"),
    *("set", "system_user", "transaction", "update", "values"),
}
# An author's alias of this form, such as `peer`, says more than initials do.
_DESCRIPTIVE_ALIAS_PATTERN = re.compile(r"[a-z]{4,}")


def shorten_table_aliases(tree: SqlNode, context: RuleContext) -> None:
    """Rename the sources of each group of SELECTs that read each other's columns."""
    columns_by_source_id: dict[int, list[SqlNode]] = {}
    outer_by_select_id: dict[int, SqlNode] = {}  # the enclosing query of each correlated subquery
    unqualified_names = set()
    for column in list_columns(tree):
        if not column.table:
            unqualified_names.add(column.name.lower())
            continue
        for source in find_possible_sources(column):
            columns_by_source_id.setdefault(id(source), []).append(column)
            select = column.parent_select
            while select is not source.parent_select:
                outer_by_select_id[id(select)] = select.parent_select
                select = select.parent_select

    sources_by_group_id: dict[int, list[SqlNode]] = {}
    for select in tree.find_all(exp.Select, bfs=False):
        outermost = select
        while id(outermost) in outer_by_select_id:
            outermost = outer_by_select_id[id(outermost)]
        sources_by_group_id.setdefault(id(outermost), []).extend(list_sources(select))

    for sources in filter(None, sources_by_group_id.values()):
        columns = columns_by_source_id.get(id(sources[0]), [])
        if len(sources) == 1 and all(_can_unqualify(column, sources[0]) for column in columns):
            for column in columns:
                column.set("table", None)
                if (
                    isinstance(column.parent, exp.Alias)
                    and column.parent.args["alias"] == column.this
                ):
                    column.parent.replace(column)
            if isinstance(sources[0], exp.Table) and sources[0].alias not in unqualified_names:
                sources[0].set("alias", None)
            continue
        for table, alias in _choose_aliases(sources, unqualified_names):
            table_alias = exp.TableAlias(this=exp.to_identifier(alias))
            table.set("alias", None if alias == table.name else table_alias)
            for column in columns_by_source_id.get(id(table), []):
                column.set("table", exp.to_identifier(alias))


def _can_unqualify(column: SqlNode, source: SqlNode) -> bool:
    is_reserved = column.name.lower() in _RESERVED_WORDS and not column.this.args.get("quoted")
    is_local = column.parent_select is source.parent_select
    return is_local and not is_reserved and not is_output_alias(column)


def _choose_aliases(sources: list[SqlNode], column_names: set[str]) -> list[tuple[SqlNode, str]]:
    """Return each stored table among `sources` that needs another alias, and that alias."""
    tables, used_names = [], {*_RESERVED_WORDS, *column_names}
    for source in sources:
        is_descriptive = _DESCRIPTIVE_ALIAS_PATTERN.fullmatch(source.alias)
        if is_descriptive or get_source_query(source) or get_source_name(source) in column_names:
            used_names.add(get_source_name(source))
        else:
            tables.append(source)

    aliases_by_table_name = {}
    for name, use_count in Counter(table.name.lower() for table in tables).items():
        words = re.findall(r"[a-z]+", name) or ["t"]
        initials = "".join(word[0] for word in words)
        stems = (initials, initials + words[-1][1:2], initials + words[-1][1:3])
        suffixes = [str(number + 1) for number in range(use_count)] if use_count > 1 else [""]
        candidates = (stems[i] if i < len(stems) else f"{initials}_{i}" for i in count())
        stem = next(c for c in candidates if used_names.isdisjoint(c + s for s in ("", *suffixes)))
        used_names |= {stem, *(stem + suffix for suffix in suffixes)}
        aliases_by_table_name[name] = iter([stem + suffix for suffix in suffixes])
    return [(table, next(aliases_by_table_name[table.name.lower()])) for table in tables]
