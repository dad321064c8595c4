"""Create `vitalperiodic`, with a column per vital sign as in EHRSQL, and `vitalsign`."""

from collections.abc import Iterable, Iterator

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.measures import MEASURE_SPEC_BY_NAME
from generator.sources.common.raw_loader import RawTableLoader, build_column_types
from generator.sources.eicu.event_queries import (
    EVENT_COLUMNS_SQL,
    NO_PATIENT_DROP_RULES,
    STAY_TIME_RANGE_SQL,
    build_empty_stay_gap,
    build_event_table_spec,
    build_is_duplicate_sql,
    build_outside_unit_irregularity,
    load_event_table,
)
from generator.sources.eicu.stays import MAX_TIME_COLUMN, MIN_TIME_COLUMN

MEASURE_BY_MONITOR_COLUMN = {
    "temperature": "temperature",
    "sao2": "oxygen saturation",
    "heartrate": "heart rate",
    "respiration": "respiratory rate",
    "systemicsystolic": "systolic blood pressure",
    "systemicdiastolic": "diastolic blood pressure",
    "systemicmean": "mean blood pressure",
}
MEASURE_BY_CUFF_COLUMN = {
    "noninvasivesystolic": "systolic blood pressure",
    "noninvasivediastolic": "diastolic blood pressure",
    "noninvasivemean": "mean blood pressure",
}
# Some monitors report degrees Fahrenheit. No temperature in degrees Celsius is in this range.
MIN_FAHRENHEIT, MAX_FAHRENHEIT = 86, 113

_READING_COLUMNS = ("vitalname", "vitalvalue", "vitalunit", "normallow", "normalhigh")


def _iter_monitor_irregularities() -> Iterator[Irregularity]:
    """Yield the checks of `vitalperiodic`, which has no kind and so gets no standard checks."""
    yield Irregularity(
        "a monitor row with no time in its stay",
        f"""observationtime IS NULL OR observationtime < {MIN_TIME_COLUMN}
            OR observationtime > {MAX_TIME_COLUMN}""",
        ("observationtime",),
        time_range_sql=STAY_TIME_RANGE_SQL,
    )
    for column, measure_name in MEASURE_BY_MONITOR_COLUMN.items():
        low, high = MEASURE_SPEC_BY_NAME[measure_name].valid_range
        condition_sql = f"{column} NOT BETWEEN {low} AND {high}"
        yield Irregularity("a monitor row with an impossible value", condition_sql, (column,))


TABLE_SPECS = {
    "vitalperiodic": build_event_table_spec(
        "vitalperiodic",
        "observationtime",
        tuple(MEASURE_BY_MONITOR_COLUMN),
        tuple(_iter_monitor_irregularities()),
    ),
    "vitalsign": build_event_table_spec(
        "vitalsign",
        "observationtime",
        _READING_COLUMNS,
        (build_outside_unit_irregularity("observationtime"),),
        (build_empty_stay_gap("vitalsign", (*_READING_COLUMNS, "observationtime")),),
    ),
}


def create_vital_sign_tables(context: BuildContext, loader: RawTableLoader) -> None:
    """Create `vitalperiodic`, and `vitalsign` with one row per monitor or cuff reading."""
    monitor_rows_sql = f"""
        SELECT * REPLACE (if(temperature BETWEEN {MIN_FAHRENHEIT} AND {MAX_FAHRENHEIT},
            round((temperature - 32) / 1.8, 2), temperature) AS temperature)
        FROM ({_load_readings(loader, "vitalperiodic", MEASURE_BY_MONITOR_COLUMN)})"""
    cuff_rows_sql = _load_readings(loader, "vitalaperiodic", MEASURE_BY_CUFF_COLUMN)
    context.create_filtered_table(
        "vitalperiodic",
        monitor_rows_sql,
        NO_PATIENT_DROP_RULES,
        f"{EVENT_COLUMNS_SQL}, {', '.join(MEASURE_BY_MONITOR_COLUMN)}, time AS observationtime",
    )
    reading_queries = [
        *_iter_reading_queries(monitor_rows_sql, MEASURE_BY_MONITOR_COLUMN),
        *_iter_reading_queries(cuff_rows_sql, MEASURE_BY_CUFF_COLUMN),
    ]
    is_repeat_sql = build_is_duplicate_sql("time, name, reading")
    context.create_filtered_table(
        "vitalsign",
        " UNION ALL ".join(reading_queries),
        {**NO_PATIENT_DROP_RULES, "repeats another row": f"time IS NOT NULL AND {is_repeat_sql}"},
        f"""{EVENT_COLUMNS_SQL}, name AS vitalname, reading AS vitalvalue, unit AS vitalunit,
        normallow, normalhigh, time AS observationtime""",
    )


def _load_readings(loader: RawTableLoader, table: str, columns: Iterable[str]) -> str:
    column_types = build_column_types(doubles=" ".join(columns))
    return load_event_table(loader, table, "observationoffset", column_types)


def _iter_reading_queries(rows_sql: str, measure_by_column: dict[str, str]) -> Iterator[str]:
    """Yield one query per column, which selects that column's values as one row per reading."""
    for column, measure_name in measure_by_column.items():
        measure = MEASURE_SPEC_BY_NAME[measure_name]
        assert measure.normal_range, "every vital sign has a normal range"
        normal_low, normal_high = measure.normal_range
        yield f"""
            SELECT {EVENT_COLUMNS_SQL}, time, {column} AS reading,
                '{measure.name}' AS name, '{measure.unit}' AS unit,
                {normal_low}::DOUBLE AS normallow, {normal_high}::DOUBLE AS normalhigh
            FROM ({rows_sql}) WHERE {column} IS NOT NULL
        """
