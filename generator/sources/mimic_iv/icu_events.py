"""Create MIMIC-IV's table of vital signs, weights and heights, and the dictionary of ICU items."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.common.measures import FAHRENHEIT_ITEM_ID, INCHES_ITEM_ID, MEASURE_SPECS
from generator.sources.mimic_iv.fluids import IRRIGANT_IN_ITEM_ID, create_fluid_tables
from generator.sources.mimic_iv.stay_links import build_link_icu_stays_sql

_IS_BLANK = f"{INTERNAL_COLUMN_PREFIX}is_blank"

CHART_IRREGULARITIES = (Irregularity("a blank reading", _IS_BLANK, ("valuenum",), "drop"),)


def create_icu_event_tables(context: BuildContext) -> None:
    """Create `d_items`, `chartevents`, `inputevents` and `outputevents`. Requires `icustays`."""
    _create_measures_table(context)
    _create_item_mapping_table(context)
    _create_items_table(context)
    _create_chart_events_table(context)
    create_fluid_tables(context)


def _create_measures_table(context: BuildContext) -> None:
    """Create `raw.measures`, with one row per item id in `MEASURE_SPECS`."""
    rows_sql = ", ".join(
        f"({item_id}, {preference}, {measure.item_ids[0]}, '{measure.name}', "
        f"'{measure.abbreviation}', '{measure.unit}', {list(measure.valid_range)}::DOUBLE[], "
        f"{list(measure.normal_range or ())}::DOUBLE[])"
        for measure in MEASURE_SPECS
        for preference, item_id in enumerate(measure.item_ids)
    )
    context.db.execute(f"""
        CREATE TABLE raw.measures AS FROM (VALUES {rows_sql}) AS measures(
            itemid, preference, merged_id, label, abbreviation, unit, valid_range, normal_range)
    """)


def _create_item_mapping_table(context: BuildContext) -> None:
    """Create `raw.item_mapping`, which merges the other items by label and event table."""
    context.db.execute(f"""
        CREATE TEMP MACRO count_alphanumerics(text) AS
            length(regexp_replace(text, '[^[:alnum:]]', '', 'g'));
        CREATE TABLE raw.item_mapping AS
        WITH other_items AS (
            SELECT itemid, plain(label) AS label,
                -- Many abbreviations only repeat the label with other spacing or punctuation.
                if(count_alphanumerics(abbreviation) < count_alphanumerics(label),
                    plain(abbreviation), plain(label)) AS abbreviation,
                if(itemid = {IRRIGANT_IN_ITEM_ID}, 'inputevents', plain(linksto)) AS linksto,
                nullif(plain(category), 'vital sign') AS category
            FROM raw.d_items ANTI JOIN raw.measures USING (itemid)
            WHERE label IS NOT NULL
        )
        SELECT *, min(itemid) OVER (PARTITION BY label, linksto) AS merged_id FROM other_items
        WHERE linksto IS DISTINCT FROM 'chartevents'
            OR label NOT IN (SELECT label FROM raw.measures)
    """)


def _create_items_table(context: BuildContext) -> None:
    """Create `d_items`, with one row per `merged_id`."""
    context.db.execute("""
        CREATE TABLE d_items AS
        WITH items AS (
            SELECT itemid, label, abbreviation, linksto, category,
                NULL::DOUBLE AS normal_low, NULL::DOUBLE AS normal_high
            FROM raw.item_mapping WHERE itemid = merged_id
            UNION ALL
            SELECT itemid, label, abbreviation, 'chartevents',
                if(len(normal_range) > 0, 'vital sign', 'general'), normal_range[1], normal_range[2]
            FROM raw.measures WHERE itemid = merged_id
        )
        -- An ambiguous abbreviation is removed. Any other is kept only on its first item.
        SELECT * REPLACE (if(
            count(DISTINCT label) OVER same_abbreviation = 1
                AND itemid = min(itemid) OVER same_abbreviation,
            abbreviation, NULL
        ) AS abbreviation)
        FROM items WINDOW same_abbreviation AS (PARTITION BY abbreviation)
    """)
    dropped_items_sql = "raw.d_items WHERE itemid NOT IN (SELECT itemid FROM d_items)"
    unnamed_count = context.count_rows(f"{dropped_items_sql} AND label IS NULL")
    merged_count = context.count_rows(f"{dropped_items_sql} AND label IS NOT NULL")
    context.record_excluded_rows("d_items", "no name", unnamed_count)
    context.record_excluded_rows("d_items", "merged into the item of the same name", merged_count)


def _create_chart_events_table(context: BuildContext) -> None:
    context.record_excluded_rows(
        "chartevents",
        "not a vital sign, weight or height",
        context.count_rows("raw.chartevents ANTI JOIN raw.measures USING (itemid)"),
    )
    readings_sql = f"""(
        SELECT subject_id, hadm_id, stay_id, charttime, merged_id, unit, preference,
            valuenum IS NULL AND value IS NULL AS is_blank,
            coalesce(valuenum, try_cast(value AS DECIMAL(18, 6))::DOUBLE) AS number,
            CASE itemid
                WHEN {FAHRENHEIT_ITEM_ID} THEN round((number - 32) / 1.8, 2)
                WHEN {INCHES_ITEM_ID} THEN round(number * 2.54, 2)
                ELSE number
            END AS reading,
            (reading BETWEEN valid_range[1] AND valid_range[2]) IS TRUE AS is_possible
        FROM raw.chartevents JOIN raw.measures USING (itemid)
    )"""
    # One device counts at each moment: the preferred one among those with a possible reading.
    context.create_filtered_table(
        "chartevents",
        f"FROM {build_link_icu_stays_sql(readings_sql, 'charttime')}",
        {
            "also charted at that moment by another device or in another unit": """
                charttime IS NOT NULL AND rank() OVER (
                    PARTITION BY subject_id, charttime, merged_id
                    ORDER BY is_possible DESC, is_blank, preference) > 1""",
            "repeats another row": """charttime IS NOT NULL AND row_number() OVER (
                PARTITION BY subject_id, charttime, merged_id, preference, reading, is_blank
                ORDER BY stay_id, hadm_id) > 1""",
        },
        f"""subject_id, hadm_id, stay_id, charttime, merged_id AS itemid, reading AS valuenum,
        unit AS valueuom, is_blank AS {_IS_BLANK}""",
    )
