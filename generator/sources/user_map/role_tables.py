"""Evaluate and validate the roles of each kind in a user's map.

A kind's *role table* has one row for each row of its raw base table, with these columns:

    _row_id            The rowid of the raw row.
    _matches_where     The value of the kind's `where`, which may be NULL.
    COPY_INDEX_COLUMN  As in the raw row.
    _match_in_JOIN ... The rowid of the row that each join found, or NULL.
    ROLE ...           The value of each role, cast to the role's type.
"""

from collections import defaultdict

import duckdb
from sqlglot import exp

from generator.sources.common.build_context import BuildContext
from generator.sources.common.kind_queries import (
    find_referenced_columns,
    get_column_table,
    parse_expression,
)
from generator.sources.user_map.column_resolver import ColumnResolver, iter_kind_literals
from generator.sources.user_map.expression_parsers import ExpressionParsers
from generator.sources.user_map.expression_rewriter import ExpressionRewriter
from generator.sources.user_map.map_file import MapFile
from generator.sources.user_map.repeated_rows import COPY_INDEX_COLUMN
from generator.sources.user_map.roles import COLUMN_TYPE_BY_ROLE, KEY_ROLE_BY_KIND
from generator.sources.user_map.spellings import get_spelling_key
from generator.tabular.cell_parsing import get_storage_type, parse_invalid_cell_error
from generator.tabular.table_reader import TableReader
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind

BASE_TABLE_ALIAS = "_base"
_PARSED_TYPE_BY_ROLE_TYPE = {
    "TIMESTAMP": "TIMESTAMP",
    "DOUBLE": "DOUBLE",
    "BIGINT": "DOUBLE",
    "FLAG": "BOOLEAN",
}
# The label of a row such as "Total", "Grand total:" or "A-101 Total".
_SUMMARY_LABEL_PATTERN = (
    r"(^|\s)(sub-?)?(totals?|totale|totaal|totalt|sum|summe|gesamt|average|mean|count)(\s|:|$)"
)


class RoleTableBuilder:
    """Creates role tables from the tables in the schema `raw`."""

    def __init__(
        self,
        context: BuildContext,
        map_file: MapFile,
        table_reader: TableReader,
        resolver: ColumnResolver,
    ) -> None:
        self._context = context
        self._map_file = map_file
        self._table_reader = table_reader
        self._resolver = resolver
        self._spellings_by_column: dict[tuple[str, str], dict[str, list[str]]] = {}

    def prepare_patients_query(self, kind_name: str) -> str:
        """Create the kind's role table, and return a query for the patients in its rows."""
        self._create_role_table(kind_name)
        kind = self._resolver.kinds[kind_name]
        time_sql = '"time"' if "time" in kind.roles else None
        conditions = [f"NOT {build_is_summary_row_sql('patient', time_sql)}"]
        if kind_name == "patient":
            conditions.append("_matches_where")
            conditions += [
                f"{format_match_column(alias)} IS NOT NULL"
                for alias, join in kind.joins.items()
                if not join.optional
            ]
        else:
            conditions.append("_matches_where IS NOT FALSE")
            # A row with only one cell, such as a repeated title, does not establish a patient.
            has_value_sqls = [
                f"{quote_identifier(role)} IS NOT NULL"
                for role, sql in kind.roles.items()
                if role != "patient" and find_referenced_columns(kind, sql)
            ]
            conditions.append(f"({' OR '.join(has_value_sqls) or 'true'})")
        role_table = get_role_table_name(kind_name)
        return f"SELECT patient FROM {role_table} WHERE {' AND '.join(conditions)}"

    def create_all_role_tables(self) -> None:
        """Create the role table of every kind, and raise EhrqaError for a duplicate key."""
        initial_options = self._table_reader.parse_options
        for kind_name in self._resolver.kinds:
            self._create_role_table(kind_name)
            self._check_unique_key(kind_name)
        if self._table_reader.parse_options is not initial_options:  # UTC was assumed midway
            self.create_all_role_tables()

    def _create_role_table(self, kind_name: str) -> None:
        """Create or replace the kind's role table.

        Raises:
            EhrqaError: An expression fails, or a join matches several rows.
        """
        kind = self._resolver.kinds[kind_name]
        role_table = get_role_table_name(kind_name)
        while True:  # a retry follows the first time with a UTC offset
            parsers = ExpressionParsers(self._table_reader)
            try:
                select_sql = self._build_role_rows_sql(kind, parsers)
                self._context.db.execute(f"CREATE OR REPLACE TABLE {role_table} AS {select_sql}")
                break
            except (duckdb.ProgrammingError, duckdb.DataError) as error:
                self._handle_error(error, kind_name, parsers)
        raw_table = get_raw_table_name(kind.table)
        if self._context.count_rows(role_table) > self._context.count_rows(raw_table):
            source_table_by_output_table = self._resolver.source_table_by_output_table
            join_locations = " or ".join(
                self._table_reader.get_table_location(source_table_by_output_table[join.table])
                for join in kind.joins.values()
            )
            message = (
                f"duplicate key: a row of {kind.table} matches several rows of {join_locations}. "
                "Keep one row for each key there, or join on more columns."
            )
            raise self._map_file.create_error(message, "kinds", kind_name, "joins")

    def _check_unique_key(self, kind_name: str) -> None:
        """Raise EhrqaError if two rows of the kind's role table have the same key."""
        kind = self._resolver.kinds[kind_name]
        key_role = KEY_ROLE_BY_KIND.get(kind_name)
        if key_role is None or key_role not in kind.roles:
            return
        duplicate_rows = self._context.db.sql(f"""
            SELECT {key_role} FROM {get_role_table_name(kind_name)} WHERE _matches_where
            GROUP BY 1 HAVING count({key_role}) > 1 ORDER BY 1 LIMIT 1
        """).fetchall()
        if duplicate_rows:
            key_column = parse_expression(kind.roles[key_role]).name or key_role
            raise self._table_reader.create_key_error(
                self._resolver.source_table_by_output_table[kind.table],
                {key_column: duplicate_rows[0][0]},
                self._resolver.column_types_by_table[kind.table],
            )

    def _build_role_rows_sql(self, kind: Kind, parsers: ExpressionParsers) -> str:
        table_by_alias = {alias: join.table for alias, join in kind.joins.items()}
        table_by_alias[BASE_TABLE_ALIAS] = kind.table
        rewriter = ExpressionRewriter(
            self._context.db,
            parsers,
            {alias: get_raw_table_name(table) for alias, table in table_by_alias.items()},
            lambda column, text: self._list_spellings(
                table_by_alias[column.table], column.name, text
            ),
        )
        where_sql = rewriter.rewrite(_qualify_columns(kind.where or "true"), "BOOLEAN")
        select_list = [
            f"{BASE_TABLE_ALIAS}.rowid AS _row_id",
            f"{BASE_TABLE_ALIAS}.{COPY_INDEX_COLUMN}",
            f"CAST({where_sql} AS BOOLEAN) AS _matches_where",
        ]
        for role, sql in kind.roles.items():
            role_type = COLUMN_TYPE_BY_ROLE.get(role, "")
            value_sql = rewriter.rewrite(
                _qualify_columns(sql), _PARSED_TYPE_BY_ROLE_TYPE.get(role_type)
            )
            if role_type == "BIGINT":
                value_sql = f"floor({value_sql})"  # the cast would round an age up
            if role_type:
                value_sql = f"CAST({value_sql} AS {get_storage_type(role_type)})"
            select_list.append(f"{value_sql} AS {quote_identifier(role)}")
        from_sql = f"{get_raw_table_name(kind.table)} AS {BASE_TABLE_ALIAS}"
        for alias, join in kind.joins.items():
            select_list.append(f"{quote_identifier(alias)}.rowid AS {format_match_column(alias)}")
            from_sql += (
                f" LEFT JOIN {get_raw_table_name(join.table)} AS {quote_identifier(alias)}"
                f" ON {rewriter.rewrite(_qualify_columns(join.on))}"
            )
        return f"SELECT {', '.join(select_list)} FROM {from_sql}"

    def _list_spellings(self, table: str, column: str, text: str) -> list[str]:
        """Return the other spellings of `text` in a column, except those that the map names."""
        if self._resolver.column_types_by_table[table][column] != "VARCHAR":
            return []
        kinds = self._resolver.kinds.values()
        is_unit = "unit" in column or any(
            (table, column) in find_referenced_columns(kind, kind.roles.get("unit", "NULL"))
            for kind in kinds
        )
        if (table, column) not in self._spellings_by_column:
            literals = {literal for kind in kinds for literal in iter_kind_literals(kind)}
            spellings_by_key = self._spellings_by_column[table, column] = defaultdict(list)
            values_sql = (
                f"SELECT DISTINCT {quote_identifier(column)} FROM {get_raw_table_name(table)}"
            )
            for (value,) in self._context.db.sql(values_sql).fetchall():
                if value is not None and value not in literals:
                    spellings_by_key[get_spelling_key(value, is_unit)].append(value)
        return self._spellings_by_column[table, column][get_spelling_key(text, is_unit)]

    def _handle_error(
        self, error: duckdb.Error, kind_name: str, parsers: ExpressionParsers
    ) -> None:
        """Raise `error` as an EhrqaError, unless assuming UTC allows a retry."""
        invalid_cell = parse_invalid_cell_error(error)
        if invalid_cell is None:
            _, _, detail = str(error).splitlines()[0].partition(": ")
            message = f"{detail}\nCorrect the expression, or set a column's type under `columns:`."
            raise self._map_file.create_error(message, "kinds", kind_name) from None
        label, text = invalid_cell
        operand, parsed_type = parsers.operands[int(label)]
        if not self._table_reader.try_assume_utc(text, parsed_type):
            location = self._find_operand_location(kind_name, operand, text)
            raise self._table_reader.create_cell_error(location, text, parsed_type) from None

    def _find_operand_location(self, kind_name: str, operand: exp.Expr, text: str) -> str:
        """Return the line and the columns of a row in which `operand` is `text`."""
        kind = self._resolver.kinds[kind_name]
        columns = list(dict.fromkeys(operand.find_all(exp.Column, bfs=False)))
        if len({column.table for column in columns}) != 1:
            return self._map_file.yaml_file.get_location("kinds", kind_name)
        table, names = get_column_table(columns[0], kind), [column.name for column in columns]
        cells_sql = ", ".join(f"coalesce({quote_identifier(name)}::VARCHAR, '')" for name in names)
        try:
            rows = self._context.db.execute(
                f"SELECT {cells_sql} FROM {get_raw_table_name(table)} "
                f"AS {quote_identifier(columns[0].table)} "
                f"WHERE {operand.sql(dialect='duckdb')} = $1 LIMIT 1",
                [text],
            ).fetchall()
        except duckdb.Error:  # `operand` can fail in the rows that a CASE keeps from it
            rows = []
        source_table = self._resolver.source_table_by_output_table[table]
        location = self._table_reader.get_table_location(source_table)
        for cells in rows:
            text_by_column = dict(zip(names, cells, strict=True))
            location = self._table_reader.find_row_location(source_table, text_by_column)
        return f"{location}: column {' and '.join(names)}"


def get_raw_table_name(table: str) -> str:
    """Return the SQL name of the loaded table from which the output table `table` is created."""
    return f"raw.{quote_identifier(table)}"


def get_role_table_name(kind_name: str) -> str:
    """Return the SQL name of the kind's role table."""
    return get_raw_table_name(f"_roles_of_{kind_name}")


def format_match_column(alias: str) -> str:
    """Return the SQL name of the role table's column for the row that the join `alias` found."""
    return quote_identifier(f"_match_in_{alias}")


def build_is_summary_row_sql(patient_sql: str, time_sql: str | None) -> str:
    """Return the condition that a row has no time, and a label such as "Total" as its patient."""
    has_label_sql = f"regexp_matches({patient_sql}, '{_SUMMARY_LABEL_PATTERN}', 'i')"
    return f"if({time_sql or 'NULL'} IS NULL, {has_label_sql}, false)"


def _qualify_columns(sql: str) -> exp.Expr:
    tree = parse_expression(sql)
    for column in tree.find_all(exp.Column):
        column.set("table", exp.to_identifier(column.table or BASE_TABLE_ALIAS, quoted=True))
    return tree
