"""Describe a database's tables, keys and kinds to a language model."""

from contextlib import closing
from pathlib import Path

import duckdb
from sqlglot import exp

from generator.prompts.database_facts import (
    connect_partitions,
    list_published_kinds,
    read_column_types,
)
from generator.sources.common.kind_queries import build_select_roles_sql, parse_expression
from generator.storage.database import Database
from generator.storage.sqlite_file import connect_sqlite_read_only
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.common.yaml_file import read_yaml
from templates.language.schema_map import PARENT_KIND_BY_ROLE, Kind

# The prompt lists a text role's values if there are few, and each is too common to identify anyone.
MAX_LISTED_VALUES = 12
MIN_PATIENTS_PER_VALUE = 5
_UNLISTED_ROLES = (*PARENT_KIND_BY_ROLE, "study", "image", "event", "file", "unit", "text")
_TYPE_NAME_BY_DUCKDB_TYPE = {"BIGINT": "INTEGER", "VARCHAR": "TEXT", "DOUBLE": "FLOAT"}
_REMARK_BY_PRECISION = {"day": "times are dates", "visit": "the time is the admission's"}


def describe_schema(database: Database) -> str:
    """Return the prompt's sections on the tables, their keys, and where each kind is stored."""
    kinds = list_published_kinds(database.description.schema_map)
    key_by_role = {
        role: kinds[parent]
        for role, parent in PARENT_KIND_BY_ROLE.items()
        if parent in kinds and role in kinds[parent].roles
    }
    glossary = read_yaml(Path(__file__).with_name("glossary.yaml")).data
    primary_keys = _read_primary_keys(database)
    with connect_partitions(database) as connection:
        table_lines = [
            _describe_table(table, type_by_column, primary_keys)
            for table, type_by_column in read_column_types(connection).items()
        ]
        kind_lines = [
            _describe_kind(connection, name, kind, key_by_role, glossary)
            for name, kind in kinds.items()
        ]
    key_lines = [
        f"- {glossary['roles'][role]}: {parent.table}.{parent.roles[role]}"
        for role, parent in key_by_role.items()
    ]
    lines_by_title = {
        "Tables": table_lines,
        "Keys, to which a column of the same name in another table refers": key_lines,
        "Where each kind of record is. Use a join only if you need its columns": kind_lines,
    }
    return "\n\n".join(
        "\n".join([f"# {title}", *lines]) for title, lines in lines_by_title.items() if lines
    )


def _read_primary_keys(database: Database) -> set[tuple[str, str]]:
    with closing(connect_sqlite_read_only(database.get_sqlite_path("train"))) as connection:
        rows = connection.execute(
            "SELECT tables.name, columns.name "
            "FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns "
            "WHERE tables.type = 'table' AND columns.pk"
        )
        return set(rows)


def _describe_table(
    table: str, type_by_column: dict[str, str], primary_keys: set[tuple[str, str]]
) -> str:
    columns = (
        f"{_format_name(column)} {_TYPE_NAME_BY_DUCKDB_TYPE.get(data_type, data_type)}"
        + (" PRIMARY KEY" if (table, column) in primary_keys else "")
        for column, data_type in type_by_column.items()
    )
    return f"{_format_name(table)}({', '.join(columns)})"


def _describe_kind(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    kind: Kind,
    key_by_role: dict[str, Kind],
    glossary: dict[str, dict[str, str]],
) -> str:
    """Return one line with the kind's rows, and the expression and any values of each role."""
    values_by_role = _read_coded_values(connection, kind)
    descriptions = []
    for role, expression in kind.roles.items():
        label = glossary["roles"].get(role, role.replace("_", " "))
        is_key = role in key_by_role and key_by_role[role].roles[role] == expression
        if values := values_by_role.get(role):
            descriptions.append(f"{label}: {expression} ({values})")
        elif not is_key and (role == "value" or label != expression.replace("_", " ")):
            descriptions.append(f"{label}: {expression}")
    if "time" in kind.roles and kind.precision in _REMARK_BY_PRECISION:
        descriptions.append(_REMARK_BY_PRECISION[kind.precision])
    nouns = kind.words.get("nouns") or glossary["kinds"].get(name)
    title = f"{name} ({nouns})" if nouns else name
    return "; ".join([f"- {title}: {_format_source(kind)}", *descriptions])


def _format_source(kind: Kind) -> str:
    """Return the FROM and WHERE clauses that select the rows of `kind`."""
    clauses = [f"FROM {_format_name(kind.table)}"]
    for name, join in kind.joins.items():
        keyword = "LEFT JOIN" if join.optional else "JOIN"
        alias = "" if name == join.table else f" AS {_format_name(name)}"
        condition = _qualify_columns(join.on, kind)
        clauses.append(f"{keyword} {_format_name(join.table)}{alias} ON {condition}")
    if kind.where:
        clauses.append(f"WHERE {_qualify_columns(kind.where, kind)}")
    return " ".join(clauses)


def _format_name(name: str) -> str:
    """Return a table or column name, quoted only if SQL requires it."""
    return exp.to_identifier(name).sql("duckdb")


def _qualify_columns(sql: str, kind: Kind) -> str:
    if not kind.joins:
        return sql
    expression = parse_expression(sql)
    for column in expression.find_all(exp.Column):
        if not column.table and not column.find_ancestor(exp.Select):
            column.set("table", exp.to_identifier(kind.table))
    return expression.sql("duckdb")


def _read_coded_values(connection: duckdb.DuckDBPyConnection, kind: Kind) -> dict[str, str]:
    """Return the listable values of each text role that has few, as SQL literals."""
    if "patient" not in kind.roles:
        return {}
    rows = connection.sql(build_select_roles_sql(kind, kind.roles))
    values_by_role = {}
    for role, data_type in zip(rows.columns, rows.types, strict=True):
        if data_type != "VARCHAR" or role in _UNLISTED_ROLES or role.endswith("_text"):
            continue
        column = quote_identifier(role)
        role_rows = rows.filter(f"{column} IS NOT NULL")
        if role_rows.unique(column).limit(MAX_LISTED_VALUES + 1).shape[0] > MAX_LISTED_VALUES:
            continue
        counts = role_rows.aggregate(f"{column}, count(DISTINCT patient)", column).fetchall()
        # A question says "women", so a query cannot be written without the codes for sex.
        min_count = 1 if role == "sex" else MIN_PATIENTS_PER_VALUE
        if literals := sorted(
            quote_literal(value) for value, count in counts if count >= min_count
        ):
            # Rare values are left out, and the test partition can have others.
            values_by_role[role] = ("" if role == "sex" else "such as ") + ", ".join(literals)
    return values_by_role
