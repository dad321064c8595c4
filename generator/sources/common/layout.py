"""The description of its tables that a source returns.

The build applies these steps to the tables, in order:

1. Mark the irregular rows, and clear their unknown cells.
2. Assign each patient to a split.
3. Shift every DATE and TIMESTAMP column of a patient's rows by the same number of days.
4. Drop the rows that are later than "now", and set the remaining future times to NULL.
5. Run the post-shift statements.
6. Shuffle values if requested, sort the rows, add row ids and create the cost table.
7. Record the irregular rows, and write the train and test partitions.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from generator.sources.common.irregularity import Irregularity, RecordGap
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind, SchemaMap

# A column with this prefix is not published. The expressions of a TableSpec can read it, but
# post-shift statements cannot, because step 3 drops it from patient tables.
INTERNAL_COLUMN_PREFIX = "_internal_"
# A table with this prefix is in the schema `labels`. It is written to separate DuckDB files, and
# not to SQLite.
LABEL_TABLE_PREFIX = "labels."


@dataclass(frozen=True)
class TableSpec:
    """How the build treats the rows of one table.

    The `*_sql` attributes are DuckDB expressions on a single row, with unshifted times. Each is
    usually a column name.

    Attributes:
        patient_sql: The row's patient, as in the table `cohort`. None marks a lookup table, which
            is not shifted and is copied whole to both partitions.
        time_sql: The time of the event. The row is dropped if that is later than "now".
        recorded_time_sql: The time at which the event was recorded, such as the discharge time
            for a diagnosis. The row is also dropped if that is later than "now".
        masked_columns_by_end_time: For a time column, the other columns that are set to NULL if
            that time is later than "now". Example: `{"dischtime": ("discharge_location",)}`.
        row_id_column: The name of a first column to add, which numbers the final rows from 0.
        shuffle_columns: The columns that `--shuffle-values` moves, together, between rows.
        shuffle_group_column: Rows of one patient that have the same value in this column, such as
            a specimen id, are shuffled as a unit.
        irregularities: The ways in which this source's rows cannot be trusted, besides those that
            the build checks for every source. They require `patient_sql`.
        gaps: The rows that the table is known to lack. They require `patient_sql`.
    """

    patient_sql: str | None = None
    time_sql: str | None = None
    recorded_time_sql: str | None = None
    masked_columns_by_end_time: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    row_id_column: str | None = None
    shuffle_columns: tuple[str, ...] = ()
    shuffle_group_column: str | None = None
    irregularities: tuple[Irregularity, ...] = ()
    gaps: tuple[RecordGap, ...] = ()


@dataclass(frozen=True)
class CostTableSpec:
    """A synthetic `cost` table, with one row for each row of the priced tables.

    Its columns are row_id, `patient_column`, `visit_column`, event_type, event_id, chargetime and
    cost.

    Attributes:
        patient_column: The name of the patient id column in every priced table.
        visit_column: The name of the visit id column in every priced table.
        item_sql_by_table: For each priced table, an expression that identifies the row's item.
            Rows with the same item have the same price. The table needs a `row_id_column`.
        typical_price_by_table: The median price in each table, if it is not the default.
        column_renames: Other names for row_id, event_type, event_id or chargetime.
    """

    patient_column: str
    visit_column: str
    item_sql_by_table: Mapping[str, str]
    typical_price_by_table: Mapping[str, float] = field(default_factory=dict)
    column_renames: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SourceLayout:
    """The tables that a source has created in the scratch database.

    Attributes:
        schema_map: The location of each kind and role. The build prunes those that have no data,
            so the map may refer to tables that are not in `tables`. The kinds `admission`,
            `icu_stay` and `patient` also supply the stays and deaths that determine the shift.
        tables: The tables to publish, by name. A label table is named `labels.NAME`.
        should_shift_times: Whether to shift the histories so that "now" is 2105-12-31 23:59.
        now: "Now" if times are not shifted. The default is 23:59 on the last day in the data.
        timezone: The zone of the times, if it is known. Its clock changes then make rows irregular.
        post_shift_statements: SQL statements to run in step 5, such as an UPDATE that recomputes
            ages from the shifted dates.
        cost_spec: The `cost` table to create, if any.
        image_directory: The directory to which the image paths in the tables are relative.
    """

    schema_map: SchemaMap
    tables: Mapping[str, TableSpec]
    should_shift_times: bool = True
    now: datetime | None = None
    timezone: str | None = None
    post_shift_statements: tuple[str, ...] = ()
    cost_spec: CostTableSpec | None = None
    image_directory: Path | None = None

    def with_tables(
        self,
        tables: Mapping[str, TableSpec],
        kinds: Mapping[str, Kind],
        post_shift_statements: tuple[str, ...] = (),
    ) -> SourceLayout:
        """Return a copy with these additions. A table or kind replaces one of the same name."""
        all_kinds = {**self.schema_map.kinds, **kinds}
        return replace(
            self,
            schema_map=self.schema_map.model_copy(update={"kinds": all_kinds}),
            tables={**self.tables, **tables},
            post_shift_statements=self.post_shift_statements + post_shift_statements,
        )


def is_label_table(table: str) -> bool:
    """Return whether `table`, a key of `SourceLayout.tables`, is in the schema `labels`."""
    return table.startswith(LABEL_TABLE_PREFIX)


def quote_table_name(table: str) -> str:
    """Return `table`, a key of `SourceLayout.tables`, as a quoted SQL table name."""
    if is_label_table(table):
        return LABEL_TABLE_PREFIX + quote_identifier(table.removeprefix(LABEL_TABLE_PREFIX))
    return quote_identifier(table)
