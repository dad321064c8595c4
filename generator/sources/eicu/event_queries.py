"""Loading, SQL helpers and irregularities that all eICU event tables share."""

from generator.sources.common.irregularity import Irregularity, RecordGap
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX, TableSpec
from generator.sources.common.raw_loader import RawTableLoader, build_column_types
from generator.sources.eicu.stays import (
    IS_UNDATED_COLUMN,
    MAX_TIME_COLUMN,
    MIN_TIME_COLUMN,
    RECORDED_TIME_COLUMN,
    build_undated_irregularity,
)

# The columns that every event table takes from its row of `patient`.
EVENT_COLUMNS_SQL = (
    f"uniquepid, patienthealthsystemstayid, patientunitstayid, {RECORDED_TIME_COLUMN}, "
    f"{MIN_TIME_COLUMN}, {MAX_TIME_COLUMN}, {IS_UNDATED_COLUMN}"
)
STAY_TIME_RANGE_SQL = (MIN_TIME_COLUMN, MAX_TIME_COLUMN)
NO_PATIENT_DROP_RULES = {"its unit stay is not on record": "uniquepid IS NULL"}
# In a list of possible names, it stands for every name that occurs nowhere in the source.
UNLISTED_NAME = "(unlisted)"
# A table's own classification of its rows, which its irregularities test.
CATEGORY_COLUMN = f"{INTERNAL_COLUMN_PREFIX}category"
# Fluids and readings of the emergency department and the ward are filed under a unit stay too.
UNIT_STAY_MARGIN_SQL = "INTERVAL 1 HOUR"
POSSIBLE_UNIT_STAYS_SQL = {
    "patientunitstayid": """SELECT list(patientunitstayid) FROM patient
        WHERE patienthealthsystemstayid = r.patienthealthsystemstayid"""
}


def load_event_table(
    loader: RawTableLoader,
    table: str,
    offset_column: str,
    column_types: dict[str, str],
    optional_column_types: dict[str, str] | None = None,
) -> str:
    """Load the cohort's rows of `table`, and return a query that joins them to their unit stays.

    The query adds `EVENT_COLUMNS_SQL`, `hospitalid`, `unitadmittime` and `time`, which is
    `offset_column` as a timestamp.
    """
    optional_column_types = optional_column_types or {}
    key_column_types = build_column_types(integers=f"patientunitstayid {offset_column}")
    loader.load_table(
        table,
        key_column_types | column_types | optional_column_types,
        optional_columns=optional_column_types,
        exclude_filters={"patientunitstayid": "FROM raw.unsampled"},
    )
    return f"""
        SELECT events.* EXCLUDE (patientunitstayid), {EVENT_COLUMNS_SQL}, hospitalid,
            unitadmittime, unitadmittime + to_minutes({offset_column}) AS time
        FROM raw.{table} AS events LEFT JOIN patient USING (patientunitstayid)
    """


def build_event_table_spec(
    table: str,
    time_column: str,
    shuffle_columns: tuple[str, ...],
    irregularities: tuple[Irregularity, ...] = (),
    gaps: tuple[RecordGap, ...] = (),
) -> TableSpec:
    """Return the spec of an event table, with the irregularity that all of them share."""
    return TableSpec(
        patient_sql="uniquepid",
        time_sql=time_column,
        recorded_time_sql=RECORDED_TIME_COLUMN,
        row_id_column=f"{table}id",
        shuffle_columns=shuffle_columns,
        irregularities=(*irregularities, build_undated_irregularity(time_column)),
        gaps=gaps,
    )


def build_outside_unit_irregularity(time_column: str) -> Irregularity:
    """Return the irregularity of an event that did not occur in the unit stay whose id it has."""
    return Irregularity(
        "filed under a unit stay that does not contain it",
        f"""EXISTS (FROM patient WHERE patientunitstayid = r.patientunitstayid AND (
            r.{time_column} < unitadmittime - {UNIT_STAY_MARGIN_SQL}
            OR r.{time_column} > unitdischargetime + {UNIT_STAY_MARGIN_SQL}))""",
        ("patientunitstayid",),
        possible_values_sql=POSSIBLE_UNIT_STAYS_SQL,
    )


def build_stay_gap(reason: str, stay_condition_sql: str, columns: tuple[str, ...]) -> RecordGap:
    """Return a gap that spans each row of `patient` for which `stay_condition_sql` holds."""
    rows_sql = f"SELECT {EVENT_COLUMNS_SQL} FROM patient WHERE {stay_condition_sql}"
    return RecordGap(reason, rows_sql, columns, STAY_TIME_RANGE_SQL)


def build_empty_stay_gap(table: str, columns: tuple[str, ...]) -> RecordGap:
    """Return the gap of the hospital stays that have no row in `table`, which every stay needs."""
    condition_sql = f"""NOT EXISTS (FROM {table} AS event
        WHERE event.patienthealthsystemstayid = patient.patienthealthsystemstayid)"""
    return build_stay_gap(f"a stay with no {table} records", condition_sql, columns)


def build_empty_hospital_gap(table: str, columns: tuple[str, ...]) -> RecordGap:
    """Return the gap of the stays whose hospital has no row in `table`, which few stays need."""
    condition_sql = f"""NOT EXISTS (
        FROM {table} JOIN patient AS other USING (patientunitstayid)
        WHERE other.hospitalid IS NOT DISTINCT FROM patient.hospitalid)"""
    return build_stay_gap(f"a hospital with no {table} records", condition_sql, columns)


def build_is_duplicate_sql(key_sql: str, order_sql: str = "patientunitstayid") -> str:
    """Return a condition that holds for all but the first row per hospital stay and `key_sql`."""
    return f"""row_number() OVER (
        PARTITION BY patienthealthsystemstayid, {key_sql} ORDER BY {order_sql}) > 1"""


def build_normalize_spelling_sql(text_sql: str, pattern_by_spelling: dict[str, str]) -> str:
    """Return SQL for the first spelling whose pattern matches all of `text_sql`.

    Text that matches no pattern is unchanged, and empty text becomes NULL.
    """
    when_clauses = " ".join(
        f"WHEN regexp_full_match({text_sql}, '{pattern}') THEN '{spelling}'"
        for spelling, pattern in pattern_by_spelling.items()
    )
    return f"CASE {when_clauses} ELSE nullif({text_sql}, '') END"
