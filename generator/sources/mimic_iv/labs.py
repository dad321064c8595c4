"""Create MIMIC-IV's lab tables, in which each label denotes one test, fluid and unit."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.measures import MEASURE_NAMES_SQL
from generator.sources.mimic_iv.stay_links import build_link_admissions_sql

# An item with several units becomes several items, with ids such as 51249 and 1051249.
_ITEM_ID_STEP_PER_UNIT = 1_000_000
# Matches the fluid at the end of a label such as "Glucose, CSF".
_FLUID_SUFFIX_PATTERN = ", (urine|ascites|pleural|csf|stool|joint( fluid)?|(body|other) fluid)$"
# `d_labitems` abbreviates the analyser's three quality indices of a blood sample to one letter.
_EXPANDED_LABEL_SQL = """CASE plain(label)
    WHEN 'h' THEN 'hemolysis index' WHEN 'i' THEN 'icterus index' WHEN 'l' THEN 'lipemia index'
    ELSE plain(label) END"""
_BOUND_PATTERN = r"^(<|>|≤|≥|(less|greater) than )"
_NOT_DONE_PATTERN = r"^(nd ?\. )?(test )?(not ?done|not performed|cancell?ed)\b"

IRREGULARITIES = (
    # A label denotes a test in one unit, so the unit limits the tests that the item could be.
    Irregularity(
        "a lab test with no name",
        "itemid IS NULL OR itemid NOT IN (SELECT itemid FROM d_labitems)",
        ("itemid",),
        "keep",
        possible_values_sql={
            "itemid": """if(r.valueuom IS NULL, NULL, list_append((
                SELECT list(DISTINCT other.itemid) FROM labevents AS other
                WHERE other.valueuom = r.valueuom OR other.valueuom IS NULL
            ), r.itemid))"""
        },
    ),
    Irregularity(
        "a result that is a bound",
        "valuenum IS NULL AND regexp_matches(value_text, '^[<>]')",
        ("valuenum",),
    ),
)


def create_lab_tables(context: BuildContext) -> None:
    """Create `labevents` and `d_labitems`. Requires the table `admissions`."""
    _create_lab_mapping_table(context)
    _create_lab_events_table(context)
    _create_lab_items_table(context)


def _create_lab_mapping_table(context: BuildContext) -> None:
    """Create `raw.lab_mapping`, from a raw (itemid, valueuom) to its unit, label and merged id."""
    context.db.execute(f"""
        CREATE TABLE raw.lab_mapping AS
        WITH item_units AS (SELECT DISTINCT itemid, valueuom FROM raw.labevents),
        tests AS (
            SELECT itemid, valueuom, nullif(plain(valueuom), 'n/a') AS recorded_unit,
                replace(nullif(plain(fluid), 'blood'), 'pleural', 'pleural fluid') AS other_fluid,
                if(other_fluid IS NULL, {_EXPANDED_LABEL_SQL},
                    regexp_replace(plain(label), '{_FLUID_SUFFIX_PATTERN}', '')) AS test,
                CASE
                    WHEN other_fluid IS NULL AND test IN ({MEASURE_NAMES_SQL})
                        THEN coalesce(plain(category), 'lab')
                    WHEN NOT starts_with(test, other_fluid || ' ') THEN other_fluid
                END AS qualifier
            FROM raw.d_labitems LEFT JOIN item_units USING (itemid)
            WHERE label IS NOT NULL
        ), tests_with_units AS (
            SELECT *, count(DISTINCT recorded_unit) OVER same_test > 1 AS has_mixed_units,
                if(has_mixed_units, recorded_unit, max(recorded_unit) OVER same_test) AS unit
            FROM tests WINDOW same_test AS (PARTITION BY test, qualifier)
        ), tests_with_labels AS (
            SELECT *, test || coalesce(
                ' (' || nullif(concat_ws(', ', qualifier, if(has_mixed_units, unit, NULL)), '')
                    || ')',
                ''
            ) AS label, min(itemid) OVER (PARTITION BY label) AS first_id
            FROM tests_with_units
        )
        SELECT itemid, valueuom, unit, label,
            first_id + {_ITEM_ID_STEP_PER_UNIT}
                * (dense_rank() OVER (PARTITION BY first_id ORDER BY label) - 1) AS merged_id
        FROM tests_with_labels
    """)


def _create_lab_events_table(context: BuildContext) -> None:
    # `value` is often masked as "___" or empty. A result that is no number is then in `comments`.
    context.create_filtered_table(
        "labevents",
        f"""
        SELECT events.*, coalesce(mapping.merged_id, events.itemid) AS merged_id,
            if(mapping.merged_id IS NULL, plain(events.valueuom), mapping.unit) AS unit,
            coalesce(plain(nullif(value, '___')), plain(nullif(comments, '___'))) AS result_text,
            if(
                regexp_matches(result_text, '{_BOUND_PATTERN}')
                    OR regexp_extract(comments, '^[<>]=? ?([0-9.]*[0-9])', 1) = value,
                NULL, coalesce(valuenum, try_cast(value AS DECIMAL(18, 6))::DOUBLE)
            ) AS number
        FROM {build_link_admissions_sql("raw.labevents", "charttime")} AS events
        LEFT JOIN raw.lab_mapping AS mapping
            ON mapping.itemid = events.itemid
            AND mapping.valueuom IS NOT DISTINCT FROM events.valueuom
        """,
        {
            "the test was not done": (
                f"number IS NULL AND regexp_matches(result_text, '{_NOT_DONE_PATTERN}')"
            )
        },
        # What follows a comment's first sentence is guidance.
        r"""subject_id, hadm_id, merged_id AS itemid, charttime, number AS valuenum,
        unit AS valueuom,
        CASE WHEN number IS NULL THEN if(
            nullif(value, '___') IS NULL,
            regexp_replace(result_text, ' ?\.( .*)?$', ''), result_text
        ) END AS value_text,
        ref_range_lower, ref_range_upper""",
    )


def _create_lab_items_table(context: BuildContext) -> None:
    context.db.execute(
        "CREATE TABLE d_labitems AS SELECT DISTINCT merged_id AS itemid, label FROM raw.lab_mapping"
    )
    unnamed_count = context.count_rows("raw.d_labitems WHERE label IS NULL")
    dropped_count = context.count_rows(
        "raw.d_labitems WHERE itemid NOT IN (SELECT itemid FROM d_labitems)"
    )
    context.record_excluded_rows("d_labitems", "no name", unnamed_count)
    context.record_excluded_rows(
        "d_labitems", "merged into the item of the same name", dropped_count - unnamed_count
    )
