"""Resolve the table and column names in a user's map, and determine each column's type."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sqlglot import exp
from sqlglot.errors import SqlglotError

from generator.sources.common.kind_queries import get_column_table, parse_expression
from generator.sources.user_map.map_file import MapFile
from generator.sources.user_map.roles import COLUMN_TYPE_BY_ROLE
from generator.tabular.names import to_snake_case, to_table_name
from generator.tabular.table_reader import TableReader
from templates.common.suggestions import format_suggestion
from templates.language.schema_map import Kind

COLUMN_TYPE_BY_DECLARED_TYPE = {
    "text": "VARCHAR",
    "id": "ID",
    "integer": "BIGINT",
    "number": "DOUBLE",
    "time": "TIMESTAMP",
    "flag": "FLAG",
}
RESERVED_TABLE_NAMES = ("cohort", "candidate")  # created by BuildContext.sample_cohort
SQLITE_KEYWORDS = ("index", "transaction")  # reserved in SQLite but not in DuckDB
ARITHMETIC_NODE_TYPES = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Neg, exp.Round)
# An expression on a single row contains none of these.
FORBIDDEN_NODE_TYPES = (
    exp.Query,
    exp.Block,
    exp.Table,
    exp.AggFunc,
    exp.Window,
    exp.Alias,
    exp.Star,
)


def iter_kind_columns(kind: Kind) -> Iterator[exp.Column]:
    """Yield every column reference in the roles, join conditions and `where` of `kind`."""
    for sql in _list_kind_expressions(kind):
        yield from parse_expression(sql).find_all(exp.Column)


def iter_kind_literals(kind: Kind) -> Iterator[str]:
    """Yield the text of every literal in the roles, join conditions and `where` of `kind`."""
    for sql in _list_kind_expressions(kind):
        yield from (literal.name for literal in parse_expression(sql).find_all(exp.Literal))


class ColumnResolver:
    """Matches a map against the headers of the user's tables.

    The constructor raises EhrqaError if the map refers to a table or column that does not exist.

    Attributes:
        kinds: The map's kinds, with output table names and snake-case column names.
        source_table_by_output_table: The user's table from which each output table is read.
        column_types_by_table: For each output table, the columns to load and their types.
    """

    def __init__(self, map_file: MapFile, table_reader: TableReader) -> None:
        self._map_file = map_file
        self._table_reader = table_reader
        self._headers_by_table: dict[str, dict[str, str]] = {}
        self.source_table_by_output_table: dict[str, str] = {}
        self.kinds = {
            kind_name: self._normalize_kind(kind_name, kind)
            for kind_name, kind in map_file.user_map.kinds.items()
        }
        self._check_encodings()
        self.column_types_by_table: dict[str, dict[str, str]] = defaultdict(dict)
        # A column keeps the first type that it receives.
        self._apply_declared_types()
        self._apply_role_types()
        self._apply_inferred_types()

    def get_column_type(self, column: exp.Column, kind: Kind) -> str | None:
        """Return the type of `column`, a reference in `kind`, or None if it has none yet."""
        return self.column_types_by_table[get_column_table(column, kind)].get(column.name)

    def to_identifier(self, name: str) -> exp.Identifier:
        """Return `name` as an identifier, quoted only if necessary, to keep queries readable."""
        keyword_rows = self._table_reader.connection.sql(
            "FROM duckdb_keywords() WHERE keyword_name = $1 AND keyword_category <> 'unreserved'",
            params=[name],
        ).fetchall()
        is_keyword = bool(keyword_rows) or name in SQLITE_KEYWORDS
        is_simple = name.isascii() and name.isidentifier()
        return exp.to_identifier(name, quoted=is_keyword or not is_simple)

    def _check_encodings(self) -> None:
        encoding = self._map_file.user_map.reading.encoding
        for table in encoding if isinstance(encoding, dict) else ():
            if not self._table_reader.has_table(to_table_name(table)):
                hint = format_suggestion(table, self._table_reader.list_tables())
                message = f"{self._table_reader.path} has no table '{table}'. {hint}"
                raise self._map_file.create_error(message, "reading", "encoding", table)

    def _apply_declared_types(self) -> None:
        for table, declared_type_by_column in self._map_file.user_map.columns.items():
            output_table = self._get_output_table_name(table)
            if output_table not in self._headers_by_table:
                hint = format_suggestion(table, self._headers_by_table)
                message = f"no kind uses the table '{table}'. {hint}"
                raise self._map_file.create_error(message, "columns", table)
            for column, declared_type in declared_type_by_column.items():
                name = self._resolve_column(output_table, column, ("columns", table, column))
                column_type = COLUMN_TYPE_BY_DECLARED_TYPE[declared_type]
                self.column_types_by_table[output_table][name] = column_type

    def _apply_role_types(self) -> None:
        for kind in self.kinds.values():
            for role, sql in kind.roles.items():
                tree = parse_expression(sql)
                if isinstance(tree, exp.Column) and role in COLUMN_TYPE_BY_ROLE:
                    self._set_default_type(tree, kind, COLUMN_TYPE_BY_ROLE[role])

    def _apply_inferred_types(self) -> None:
        for kind in self.kinds.values():
            for column in iter_kind_columns(kind):
                self._set_default_type(column, kind, self._infer_column_type(column, kind))

    def _set_default_type(self, column: exp.Column, kind: Kind, column_type: str) -> None:
        table = get_column_table(column, kind)
        self.column_types_by_table[table].setdefault(column.name, column_type)

    def _infer_column_type(self, column: exp.Column, kind: Kind) -> str:
        """Infer the type of `column` from the operator that is applied to it."""
        parent = column.parent
        if isinstance(parent, exp.EQ) and isinstance(parent.left, exp.Column):
            for operand in parent.find_all(exp.Column):
                if operand_type := self.get_column_type(operand, kind):
                    return operand_type
            if isinstance(parent.right, exp.Column):
                # The type ID strips a trailing ".0", which would corrupt a code such as 250.0.
                return "ID" if column.name.endswith("id") else "VARCHAR"
        if isinstance(parent, exp.Add | exp.Sub) and any(
            isinstance(operand, exp.Interval) for operand in parent.iter_expressions()
        ):
            return "TIMESTAMP"
        is_compared_with_number = isinstance(parent, exp.Predicate) and any(
            operand.is_number for operand in parent.iter_expressions()
        )
        is_numeric = is_compared_with_number or isinstance(parent, ARITHMETIC_NODE_TYPES)
        return "DOUBLE" if is_numeric else "VARCHAR"

    def _normalize_kind(self, kind_name: str, kind: Kind) -> Kind:
        key_path = ("kinds", kind_name)
        # Any expression or token may be a column name, which helps to find the header row.
        expected_columns = [
            token
            for sql in _list_kind_expressions(kind)
            for token in (sql, *sql.replace(".", " ").split())
        ]
        joins = {}
        for alias, join in kind.joins.items():
            table = self._resolve_table(join.table, expected_columns, (*key_path, "joins", alias))
            joins[alias] = join.model_copy(update={"table": table})
        table = self._resolve_table(kind.table, expected_columns, (*key_path, "table"))
        kind = kind.model_copy(update={"table": table, "joins": joins})

        def normalize_sql(sql: str, *keys: str) -> str:
            return self._normalize_expression(sql, kind, (*key_path, *keys)).sql(dialect="duckdb")

        return kind.model_copy(
            update={
                "roles": {role: normalize_sql(sql, role) for role, sql in kind.roles.items()},
                "where": kind.where and normalize_sql(kind.where, "where"),
                "joins": {
                    alias: join.model_copy(update={"on": normalize_sql(join.on, "joins", alias)})
                    for alias, join in joins.items()
                },
            }
        )

    def _resolve_table(
        self, name: str, expected_columns: list[str], key_path: tuple[str, ...]
    ) -> str:
        """Read the headers of the table or file called `name`, and return its output name."""
        source_table = to_table_name(name)
        if not self._table_reader.has_table(source_table):
            hint = format_suggestion(source_table, self._table_reader.list_tables())
            message = f"{self._table_reader.path} has no table '{name}'. {hint}"
            raise self._map_file.create_error(message, *key_path)
        output_table = self._get_output_table_name(source_table)
        if output_table not in self._headers_by_table:
            headers = self._table_reader.read_headers(source_table, expected_columns)
            self._headers_by_table[output_table] = headers
            self.source_table_by_output_table[output_table] = source_table
        return output_table

    def _get_output_table_name(self, name: str) -> str:
        """Return `name` in snake case, with a prefix if it is reserved or would need quotes."""
        table = to_snake_case(name)
        needs_prefix = self.to_identifier(table).quoted or table in RESERVED_TABLE_NAMES
        return f"table_{table}" if needs_prefix else table

    def _normalize_expression(self, sql: str, kind: Kind, key_path: tuple[str, ...]) -> exp.Expr:
        """Parse `sql`, which is an expression or an unquoted header such as `Date of birth`."""
        qualifier, _, remainder = sql.partition(".")
        alias, header = (qualifier, remainder) if qualifier in kind.joins else ("", sql)
        table = kind.joins[alias].table if alias else kind.table
        column_name = to_snake_case(header)
        stored_header = self._headers_by_table[table].get(column_name)
        # Text with punctuation must match exactly: `a - b` is not the column `a_b`.
        if stored_header and (
            stored_header.lower() == header.lower() or re.fullmatch(r"[\w ]+", header)
        ):
            return exp.column(self.to_identifier(column_name), alias or None)

        def create_expression_error(expected: str) -> Exception:
            hint = format_suggestion(column_name, self._headers_by_table[table])
            message = f"'{sql}' is neither a column of {table} nor {expected}. {hint}"
            return self._map_file.create_error(message, *key_path)

        try:
            tree = parse_expression(sql)
        except SqlglotError:
            raise create_expression_error("a SQL expression") from None
        if tree.find(*FORBIDDEN_NODE_TYPES):
            raise create_expression_error("an expression on one row")
        for case in list(tree.find_all(exp.Case)):
            _expand_simple_case(case)
        for column in tree.find_all(exp.Column):
            if column.table and column.table not in kind.joins:
                if self._get_output_table_name(column.table) != kind.table:
                    message = f"the table '{column.table}' is not joined. Add it under `joins:`."
                    raise self._map_file.create_error(message, *key_path)
                column.set("table", None)
            name = self._resolve_column(get_column_table(column, kind), column.name, key_path)
            column.set("this", self.to_identifier(name))
        return tree

    def _resolve_column(self, table: str, column: str, key_path: tuple[str, ...]) -> str:
        name = to_snake_case(column)
        if name not in self._headers_by_table[table]:
            hint = format_suggestion(name, self._headers_by_table[table])
            source_table = self.source_table_by_output_table[table]
            location = self._table_reader.get_table_location(source_table)
            message = f"{location} has no column '{column}'. {hint}"
            raise self._map_file.create_error(message, *key_path)
        return name


def _list_kind_expressions(kind: Kind) -> list[str]:
    join_conditions = [join.on for join in kind.joins.values()]
    return [*kind.roles.values(), *join_conditions, *([kind.where] if kind.where else [])]


def _expand_simple_case(case: exp.Case) -> None:
    """Rewrite `CASE x WHEN y` as `CASE WHEN x = y`, so that it is treated as a comparison."""
    if operand := case.this:
        case.set("this", None)
        for branch in case.args["ifs"]:
            branch.set("this", operand.eq(branch.this))
