"""Quote text for use in SQL. DuckDB, SQLite and PostgreSQL share these rules."""


def quote_literal(value: object) -> str:
    """Return `str(value)` as a SQL string literal."""
    return "'" + str(value).replace("'", "''") + "'"


def quote_identifier(name: str) -> str:
    """Return `name` as a quoted SQL identifier."""
    return '"' + name.replace('"', '""') + '"'
