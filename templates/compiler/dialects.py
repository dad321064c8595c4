"""Name the published SQL dialects, and parse and print the DuckDB SQL of templates."""

from functools import cache
from typing import Any, Literal

import sqlglot
from sqlglot.errors import SqlglotError

from templates.common.errors import EhrqaError

Dialect = Literal["sqlite", "duckdb", "postgres"]
SqlNode = Any  # a sqlglot expression; sqlglot's annotations do not describe a node's children

_MAX_CONTEXT_LENGTH = 40  # characters of SQL that a message shows before a syntax error
_MAX_DESCRIPTION_LENGTH = 80

_get_sqlglot_dialect = cache(sqlglot.Dialect.get_or_raise)


def parse_statement(sql: str) -> SqlNode:
    """Parse DuckDB SQL. Raises `EhrqaError` unless it is exactly one valid statement."""
    try:
        statements = list(filter(None, _get_sqlglot_dialect("duckdb").parse(sql)))
    except (SqlglotError, RecursionError) as error:
        raise EhrqaError(f"the SQL does not parse: {_describe_parse_error(error)}.") from None
    if len(statements) != 1:
        raise EhrqaError(f"the SQL must be one statement, but has {len(statements)}.")
    return statements[0]


@cache
def parse_statement_cached(sql: str) -> SqlNode:
    """Parse `sql` like `parse_statement`. The tree is shared, so copy it before modifying it."""
    return parse_statement(sql)


def to_duckdb_sql(tree: SqlNode, *, copy: bool = True) -> str:
    """Return `tree` as DuckDB SQL. `copy=False` is faster, but may modify the tree."""
    return str(tree.sql(dialect=_get_sqlglot_dialect("duckdb"), copy=copy, comments=False))


def to_template_sql(node: SqlNode) -> str:
    """Return `node` as SQL that can be compiled again: slot calls keep their lower case."""
    return str(node.sql(dialect="duckdb", normalize_functions=False, comments=False))


def _describe_parse_error(error: Exception) -> str:
    details = (getattr(error, "errors", None) or [{}])[0]
    description = details.get("description") or str(error).splitlines()[0][:_MAX_DESCRIPTION_LENGTH]
    context = details.get("start_context", "")[-_MAX_CONTEXT_LENGTH:] + details.get("highlight", "")
    return f"{description}, near '{context.strip()}'"
