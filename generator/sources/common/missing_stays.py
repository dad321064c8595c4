"""Account for the stays that events refer to but that have no row.

Such a stay took place, so a count or an order of the patient's stays must not ignore it.
"""

from collections.abc import Mapping
from dataclasses import replace

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX, TableSpec

_FIRST_EVENT_COLUMN = f"{INTERNAL_COLUMN_PREFIX}first_event"
_LAST_EVENT_COLUMN = f"{INTERNAL_COLUMN_PREFIX}last_event"
_IS_MISSING_COLUMN = f"{INTERNAL_COLUMN_PREFIX}is_missing"
# A stay is assumed to start and end within this interval of its events.
_MAX_EVENT_DISTANCE_SQL = "INTERVAL 1 YEAR"


def add_missing_stays(
    context: BuildContext, specs: Mapping[str, TableSpec], stay_table: str, id_column: str
) -> dict[str, TableSpec]:
    """Add a row to `stay_table` for each `id_column` that only the other tables have.

    Return `specs` with irregularities that drop those rows again, and the events that refer to
    another patient's stay. Every table must have the same column as its `patient_sql`.
    """
    patient_column = specs[stay_table].patient_sql
    event_specs = {
        table: spec
        for table, spec in specs.items()
        if table != stay_table and id_column in context.db.sql(f"FROM {table}").columns
    }
    events_sql = " UNION ALL ".join(
        f"SELECT {patient_column}, {id_column}, {spec.time_sql} AS time FROM {table}"
        for table, spec in event_specs.items()
    )
    context.db.execute(f"""
        CREATE OR REPLACE TEMP TABLE _unmatched_stay AS
        SELECT {patient_column}, {id_column}, min(time) AS {_FIRST_EVENT_COLUMN},
            max(time) AS {_LAST_EVENT_COLUMN}, true AS {_IS_MISSING_COLUMN}
        FROM ({events_sql}) ANTI JOIN {stay_table} USING ({patient_column}, {id_column})
        WHERE {id_column} IS NOT NULL GROUP BY ALL
    """)
    new_specs = dict(specs)
    if not context.count_rows("_unmatched_stay"):
        return new_specs
    unknown_columns = tuple(
        column
        for column in context.db.sql(f"FROM {stay_table}").columns
        if column not in (patient_column, id_column)
        and not column.startswith(INTERNAL_COLUMN_PREFIX)
    )
    context.db.execute(f"""
        CREATE OR REPLACE TABLE {stay_table} AS
        FROM {stay_table} UNION ALL BY NAME
        FROM _unmatched_stay ANTI JOIN {stay_table} USING ({id_column})
    """)
    missing_stay = Irregularity(
        "a stay that has events but is not on record",
        _IS_MISSING_COLUMN,
        unknown_columns,
        "drop",
        (
            f"{_FIRST_EVENT_COLUMN} - {_MAX_EVENT_DISTANCE_SQL}",
            f"{_LAST_EVENT_COLUMN} + {_MAX_EVENT_DISTANCE_SQL}",
        ),
    )
    misfiled_event = Irregularity(
        "an event in another patient's stay",
        f"""EXISTS (
            FROM {stay_table} AS stay WHERE stay.{id_column} = r.{id_column}
                AND stay.{patient_column} <> r.{patient_column})""",
        (id_column,),
        "drop",
    )
    for table in (stay_table, *event_specs):
        irregularity = missing_stay if table == stay_table else misfiled_event
        new_specs[table] = replace(
            specs[table], irregularities=(*specs[table].irregularities, irregularity)
        )
    return new_specs
