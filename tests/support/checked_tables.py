"""Run the standard checks on a few rows, which are given as CSV text without a header."""

from datetime import datetime
from pathlib import Path

import duckdb

from generator.build.irregular_rows.marking import mark_irregular_rows
from generator.sources.common.build_context import BuildContext, BuildOptions
from generator.sources.common.layout import SourceLayout, TableSpec
from templates.common.sql_quoting import quote_literal
from templates.language.schema_map import SchemaMap

_MEASUREMENT_COLUMNS = "patient visit time item value unit stay"
# Each table is named after its kind, and each column after its role.
COLUMNS_BY_TABLE = {
    "patient": "patient birth death sex",
    "admission": "patient visit time end_time died age",
    "icu_stay": "patient visit stay time end_time",
    "drug": "patient visit time end_time item value unit route cost",
    "diagnosis": "patient visit time code",
    "dictionary": "code title",
    "deaths": "patient death",
    **dict.fromkeys(("lab", "vital", "output", "spirometry"), _MEASUREMENT_COLUMNS),
    **dict.fromkeys(("weight", "height"), "patient visit time value unit"),
}
_TYPE_BY_COLUMN = {
    **dict.fromkeys(("birth", "death", "time", "end_time"), "TIMESTAMP"),
    **dict.fromkeys(("patient", "visit", "stay", "died", "age"), "BIGINT"),
    **dict.fromkeys(("value", "cost"), "DOUBLE"),
}


class CheckedTables:
    """The tables after the checks. `overrides` has further keys of the kinds, by name."""

    def __init__(self, overrides=None, layout_options=None, **csv_by_table):
        self.context = BuildContext(duckdb.connect(), BuildOptions("", Path()), Path())
        kinds, tables = {}, {}
        for table, text in csv_by_table.items():
            columns = COLUMNS_BY_TABLE[table].split()
            self._create_table(table, columns, text)
            tables[table] = TableSpec(
                patient_sql="patient" if "patient" in columns else None,
                time_sql="time" if "time" in columns else None,
            )
            if table not in ("dictionary", "deaths"):
                roles = {column: column for column in columns}
                kinds[table] = {"table": table, **roles, **(overrides or {}).get(table, {})}
        options = dict(layout_options or {})
        is_ordered = options.pop("visits_ordered", True)
        schema_map = SchemaMap(name="test", kinds=kinds, visits_ordered=is_ordered)
        self.layout = SourceLayout(schema_map, tables, **options)
        mark_irregular_rows(self.context, self.layout)

    def _create_table(self, table, columns, text):
        definitions = (f"{name} {_TYPE_BY_COLUMN.get(name, 'VARCHAR')}" for name in columns)
        rows = []
        for line in text.strip().splitlines():
            cells = [cell.strip() for cell in line.split(",")]
            cells += [""] * (len(columns) - len(cells))
            rows.append(", ".join(quote_literal(cell) if cell else "NULL" for cell in cells))
        self.context.db.execute(f"""
            CREATE TABLE {table} ({", ".join(definitions)});
            INSERT INTO {table} VALUES ({"), (".join(rows)})
        """)

    def list_marks(self):
        """Return the set of `table[row].column`, with `table[row]` for a row that is in doubt."""
        marks = self.context.db.sql("""
            SELECT table_name || '[' || id % (1::BIGINT << 40) || ']', columns FROM _irregularity
        """).fetchall()
        return {
            f"{row}.{column}" if column else row
            for row, columns in marks
            for column in columns or [None]
        }

    def get_time_range(self, table, row_index, column):
        """Return the bounds of an uncertain time. An infinite bound is None."""
        [bounds] = self.context.db.sql(f"""
            SELECT nullif(min(earliest), '-infinity'), nullif(max(latest), 'infinity')
            {self._build_marks_sql(table, row_index, column)}
        """).fetchall()
        return bounds

    def get_possible_values(self, table, row_index, column):
        [(values,)] = self.context.db.sql(
            f"SELECT possible_values['{column}'] {self._build_marks_sql(table, row_index, column)}"
        ).fetchall()
        return values

    def fetch_column(self, table, column):
        rows = self.context.db.sql(f"SELECT {column} FROM {table} ORDER BY rowid").fetchall()
        return [value for (value,) in rows]

    @staticmethod
    def _build_marks_sql(table, row_index, column):
        return f"""FROM _irregularity WHERE table_name = '{table}'
            AND id % (1::BIGINT << 40) = {row_index} AND list_contains(columns, '{column}')"""


def parse_times(*texts):
    return tuple(text and datetime.fromisoformat(text) for text in texts)
