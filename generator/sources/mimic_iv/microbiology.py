"""Create MIMIC-IV's microbiology table, with one row for each specimen, test and organism."""

import json

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.mimic_iv.culture_reports import MASKED_TEXT, interpret_report
from generator.sources.mimic_iv.stay_links import build_link_admissions_sql

# Until a test is reported, only one of its rows is published, because more would reveal the result.
RECORDED_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}recorded_time"
_REPORTED_TIME = f"{INTERNAL_COLUMN_PREFIX}reported_time"
_OUTCOME = f"{INTERNAL_COLUMN_PREFIX}outcome"
_COMMENTS = f"{INTERNAL_COLUMN_PREFIX}comments"

_ORGANISMS_SQL = "(SELECT DISTINCT test_name, org_name FROM microbiologyevents) AS known"
_STEM_PATTERN = r"\b[a-z]{4}"


def _build_is_mentioned_sql(text_sql: str) -> str:
    """Return the condition that `known.org_name` shares the stem of a word with `text_sql`."""
    return f"""list_has_any(
        regexp_extract_all(known.org_name, '{_STEM_PATTERN}'),
        regexp_extract_all({text_sql}, '{_STEM_PATTERN}'))"""


# Masked text could describe what any stain shows.
_REPORT_TEXT_SQL = f"""concat_ws(' ', r.test_name,
    replace(r.{_COMMENTS}, '{MASKED_TEXT}', ' gram yeast '))"""
IRREGULARITIES = (
    Irregularity(
        "a microbiology result that is not negative but names no organism",
        f"{_OUTCOME} IN ('unnamed', 'possibly cancelled')",
        ("org_name",),
        possible_values_sql={
            "org_name": f"""
                SELECT list_append(list(DISTINCT known.org_name), 'unnamed') FROM {_ORGANISMS_SQL}
                WHERE known.org_name IS NOT NULL AND (known.test_name = r.test_name
                    OR {_build_is_mentioned_sql(_REPORT_TEXT_SQL)})"""
        },
    ),
    Irregularity(
        "a microbiology test that may have been cancelled",
        f"{_OUTCOME} = 'possibly cancelled'",
        action="keep",
    ),
    Irregularity(
        "a presumptive organism",
        "regexp_matches(org_name, 'presumptive|probable|possible|suspect')",
        ("org_name",),
        "keep",
        possible_values_sql={
            "org_name": f"""SELECT list(DISTINCT known.org_name) FROM {_ORGANISMS_SQL}
                WHERE {_build_is_mentioned_sql("r.org_name")}"""
        },
    ),
    Irregularity(
        "a microbiology test with no specimen id",
        "specimen_id < 0",
        ("specimen_id", "test_id"),
        "keep",
    ),
    Irregularity(
        "a microbiology result that is pending at now",
        "true",
        ("org_name",),
        possible_values_sql={"org_name": "['pending']"},
        until_sql=_REPORTED_TIME,
    ),
)


def create_microbiology_table(context: BuildContext) -> None:
    """Create `microbiologyevents` from the schema `raw`."""
    _create_reports_table(context)
    results_sql = """(
        SELECT subject_id, hadm_id, coalesce(charttime, chartdate) AS taken_time,
            coalesce(charttime, chartdate + INTERVAL '23:59:59') AS latest_taken_time,
            plain(spec_type_desc) AS spec_type_desc, plain(test_name) AS test_name,
            outcome, organism, plain(events.comments) AS comments,
            coalesce(storetime, storedate + INTERVAL '23:59:59') AS stored_time,
            coalesce(micro_specimen_id, -dense_rank() OVER (
                ORDER BY subject_id, coalesce(charttime, chartdate), plain(spec_type_desc)
            )) AS specimen_id
        FROM raw.microbiologyevents AS events
        JOIN raw.reports ON reports.org_name IS NOT DISTINCT FROM events.org_name
            AND reports.comments IS NOT DISTINCT FROM events.comments
    )"""
    test_key_sql = "subject_id, specimen_id, test_name"
    same_test_sql = f"(PARTITION BY {test_key_sql})"
    context.create_filtered_table(
        "microbiologyevents",
        f"""SELECT *, max(stored_time) OVER {same_test_sql} AS reported_time
        FROM {build_link_admissions_sql(results_sql, "taken_time", "latest_taken_time")}""",
        {
            "the test was cancelled": f"""outcome = 'cancelled'
                OR (outcome = 'blank' AND bool_or(outcome = 'cancelled') OVER {same_test_sql})""",
            "repeats a test and organism, as for each antibiotic": f"""
                row_number() OVER (
                    PARTITION BY {test_key_sql}, outcome, organism
                    ORDER BY taken_time, hadm_id, comments) > 1
                OR (outcome IN ('negative', 'blank')
                    AND bool_or(outcome IN ('named', 'unnamed')) OVER {same_test_sql})
                OR (outcome = 'blank' AND bool_or(outcome = 'negative') OVER {same_test_sql})""",
        },
        f"""subject_id, hadm_id, taken_time AS charttime, spec_type_desc, test_name,
        organism AS org_name, specimen_id, dense_rank() OVER (ORDER BY {test_key_sql}) AS test_id,
        outcome AS {_OUTCOME}, comments AS {_COMMENTS}, reported_time AS {_REPORTED_TIME},
        if(
            row_number() OVER (PARTITION BY {test_key_sql} ORDER BY organism, outcome) > 1,
            reported_time, NULL
        ) AS {RECORDED_TIME_COLUMN}""",
    )


def _create_reports_table(context: BuildContext) -> None:
    """Create `raw.reports`, with the meaning of each distinct `org_name` and `comments`."""
    texts = context.db.sql("SELECT DISTINCT org_name, comments FROM raw.microbiologyevents")
    rows = [[*text, *interpret_report(*text)] for text in texts.fetchall()]
    context.db.execute(
        """CREATE TABLE raw.reports AS
        SELECT cells[1] AS org_name, cells[2] AS comments, cells[3] AS outcome, cells[4] AS organism
        FROM unnest(from_json(?, '[["VARCHAR"]]')) AS report(cells)""",
        [json.dumps(rows)],
    )
