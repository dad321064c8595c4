"""Create MIMIC-IV's tables of fluid intake and output, with volumes in millilitres."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.mimic_iv.stay_links import build_link_icu_stays_sql

IRRIGANT_IN_ITEM_ID = 227488  # charted in `outputevents`, although it is intake

_FINISHED_TIME = f"{INTERNAL_COLUMN_PREFIX}finished"
_MILLILITRES_BY_UNIT = {"ml": 1, "cc": 1, "cm3": 1, "l": 1000, "ul": 0.001, "ounces": 29.5735}
_MILLILITRES_PER_UNIT_SQL = "CASE plain(unit) {} END::DOUBLE".format(
    " ".join(f"WHEN '{unit}' THEN {volume}" for unit, volume in _MILLILITRES_BY_UNIT.items())
)

INTAKE_IRREGULARITIES = (
    Irregularity(
        "an infusion that is still running at now",
        "true",
        ("totalamount",),
        until_sql=_FINISHED_TIME,
    ),
)


def create_fluid_tables(context: BuildContext) -> None:
    """Create `inputevents` and `outputevents`. Requires `icustays` and `raw.item_mapping`."""
    _create_input_events_table(context)
    _create_output_events_table(context)


def _create_input_events_table(context: BuildContext) -> None:
    # The volume is `amount`. The raw `totalamount` is the bag size, repeated on an order's rows.
    # A row with no unit has that of its item, if the item has only one.
    intake_sql = f"""(
        WITH events AS (
            SELECT subject_id, hadm_id, stay_id, starttime, endtime, itemid, statusdescription,
                amount, plain(amountuom) AS recorded_unit
            FROM raw.inputevents
            UNION ALL
            SELECT subject_id, hadm_id, stay_id, charttime, charttime, itemid, NULL,
                value, coalesce(plain(valueuom), 'ml')
            FROM raw.outputevents WHERE itemid = {IRRIGANT_IN_ITEM_ID}
        ), events_with_units AS (
            SELECT events.*, coalesce(merged_id, itemid) AS item_key, coalesce(recorded_unit, if(
                min(recorded_unit) OVER same_item = max(recorded_unit) OVER same_item,
                min(recorded_unit) OVER same_item, NULL
            )) AS unit
            FROM events LEFT JOIN raw.item_mapping USING (itemid)
            WINDOW same_item AS (PARTITION BY coalesce(merged_id, itemid))
        )
        SELECT *, round(amount * {_MILLILITRES_PER_UNIT_SQL}, 3) AS volume,
            count(unit) OVER same_item > 0
                AND count({_MILLILITRES_PER_UNIT_SQL}) OVER same_item = 0 AS is_dose
        FROM events_with_units WINDOW same_item AS (PARTITION BY item_key)
    )"""
    context.create_filtered_table(
        "inputevents",
        f"FROM {build_link_icu_stays_sql(intake_sql, 'starttime')}",
        {
            "rewritten, so never given": "plain(statusdescription) = 'rewritten'",
            "not a volume, such as the dose of a drug in a fluid": "is_dose",
            "nothing was given": "amount = 0",
        },
        f"""subject_id, hadm_id, stay_id, starttime, item_key AS itemid, volume AS totalamount,
        'ml' AS totalamountuom, endtime AS {_FINISHED_TIME}""",
    )


def _create_output_events_table(context: BuildContext) -> None:
    context.create_filtered_table(
        "outputevents",
        f"""
        SELECT events.*, merged_id, coalesce(valueuom, 'ml') AS unit
        FROM {build_link_icu_stays_sql("raw.outputevents", "charttime")} AS events
        LEFT JOIN raw.item_mapping USING (itemid)
        """,
        {"irrigation fluid going in, moved to inputevents": f"itemid = {IRRIGANT_IN_ITEM_ID}"},
        f"""subject_id, hadm_id, stay_id, charttime, coalesce(merged_id, itemid) AS itemid,
        value * {_MILLILITRES_PER_UNIT_SQL} AS value, 'ml' AS valueuom""",
    )
