"""Create eICU's tables of lab results and cultures."""

from dataclasses import replace

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.measures import MEASURE_NAMES_SQL
from generator.sources.common.raw_loader import RawTableLoader, build_column_types
from generator.sources.eicu.event_queries import (
    CATEGORY_COLUMN,
    EVENT_COLUMNS_SQL,
    NO_PATIENT_DROP_RULES,
    build_empty_hospital_gap,
    build_empty_stay_gap,
    build_event_table_spec,
    build_is_duplicate_sql,
    build_normalize_spelling_sql,
    load_event_table,
)

# These patterns match the whole text of `organism`.
NO_GROWTH_PATTERN = r"no (growth|organisms?)\b.*|neg(ative)?|none|not detected|sterile"
UNKNOWN_ORGANISM_PATTERN = r"other|unknown|positive|pending.*|cancel.*|contamina.*|see .*|n/a"
# `labresult` is `labresulttext` converted to eICU's unit, which is sometimes done wrongly.
FACTOR_BY_UNIT_PAIR = {("mg/l", "mg/dl"): 0.1, ("mg/dl", "mg/l"): 10}
MAX_CONVERSION_ERROR = 0.05  # relative

_LAB_COLUMNS = ("labname", "labresult", "labresulttext", "labunit")
_CULTURE_COLUMNS = ("culturesite", "organism")
TABLE_SPECS = {
    "lab": build_event_table_spec(
        "lab",
        "labresulttime",
        _LAB_COLUMNS,
        (
            # It may be an error that was corrected, or the result of a second sample.
            Irregularity(
                "a lab result that was revised to another value",
                f"{CATEGORY_COLUMN} = 'revised'",
                action="drop",
            ),
            Irregularity(
                "a lab result that contradicts its text",
                f"{CATEGORY_COLUMN} = 'contradicted'",
                ("labresult",),
            ),
        ),
        (build_empty_stay_gap("lab", (*_LAB_COLUMNS, "labresulttime")),),
    ),
    "microlab": replace(
        build_event_table_spec(
            "microlab",
            "culturetakentime",
            _CULTURE_COLUMNS,
            (
                Irregularity(
                    "a culture with an unknown result",
                    f"{CATEGORY_COLUMN} = 'unknown'",
                    ("organism",),
                ),
                Irregularity(
                    "a culture with no time or site to identify its specimen",
                    "culturetakentime IS NULL OR culturesite IS NULL",
                    ("specimenid",),
                    "keep",
                ),
            ),
            (
                build_empty_hospital_gap(
                    "microlab", (*_CULTURE_COLUMNS, "culturetakentime", "specimenid")
                ),
            ),
        ),
        shuffle_group_column="specimenid",
    ),
}


def create_laboratory_tables(context: BuildContext, loader: RawTableLoader) -> None:
    """Create `lab` and `microlab`. Requires the table `patient`."""
    _create_lab_table(context, loader)
    _create_microlab_table(context, loader)


def _create_lab_table(context: BuildContext, loader: RawTableLoader) -> None:
    column_types = build_column_types(
        integers="labresultrevisedoffset",
        doubles="labresult",
        strings="labname labresulttext labmeasurenamesystem",
    )
    optional_column_types = build_column_types(strings="labmeasurenameinterface")
    rows_sql = load_event_table(
        loader, "lab", "labresultoffset", column_types, optional_column_types
    )
    factor_clauses = " ".join(
        f"WHEN text_unit = '{text_unit}' AND unit = '{unit}' THEN {factor}"
        for (text_unit, unit), factor in FACTOR_BY_UNIT_PAIR.items()
    )
    is_repeat_sql = build_is_duplicate_sql(
        "labname, time, labresult, result_text", "revised_time DESC, patientunitstayid"
    )
    context.create_filtered_table(
        "lab",
        f"""
        SELECT *, unitadmittime + to_minutes(labresultrevisedoffset) AS revised_time,
            CASE WHEN labresult IS NULL THEN plain(labresulttext) END AS result_text,
            plain(labmeasurenamesystem) AS unit, plain(labmeasurenameinterface) AS text_unit,
            TRY_CAST(labresulttext AS DOUBLE)
                * CASE WHEN text_unit = unit THEN 1 {factor_clauses} END AS expected_result,
            labname IS NOT NULL AND time IS NOT NULL AS is_identified,
            max(revised_time) OVER (PARTITION BY patienthealthsystemstayid, labname, time)
                AS last_revised_time
        FROM ({rows_sql})
        """,
        {**NO_PATIENT_DROP_RULES, "repeats another row": f"is_identified AND {is_repeat_sql}"},
        # A leading dash denotes a component of the white cell count, as in "-lymphs".
        f"""{EVENT_COLUMNS_SQL},
        ltrim(plain(labname), '-')
            || if(plain(labname) IN ({MEASURE_NAMES_SQL}), ' (blood gas)', '') AS labname,
        labresult, time AS labresulttime, unit AS labunit, result_text AS labresulttext,
        CASE WHEN is_identified AND revised_time < last_revised_time THEN 'revised'
            WHEN abs(labresult - expected_result) > {MAX_CONVERSION_ERROR} * abs(labresult)
                THEN 'contradicted'
        END AS {CATEGORY_COLUMN}""",
    )


def _create_microlab_table(context: BuildContext, loader: RawTableLoader) -> None:
    column_types = build_column_types(strings="culturesite organism")
    rows_sql = load_event_table(loader, "microlab", "culturetakenoffset", column_types)
    site_sql = build_normalize_spelling_sql("plain(culturesite)", {"unspecified": "other"})
    result_sql = build_normalize_spelling_sql(
        "coalesce(plain(organism), 'unknown')",
        {"no growth": NO_GROWTH_PATTERN, "unknown": UNKNOWN_ORGANISM_PATTERN},
    )
    specimen_key_sql = "patienthealthsystemstayid, time, site"
    context.create_filtered_table(
        "microlab",
        f"SELECT *, {site_sql} AS site, {result_sql} AS result FROM ({rows_sql})",
        {
            **NO_PATIENT_DROP_RULES,
            "repeats a culture and organism, as for each antibiotic": f"""
                time IS NOT NULL AND site IS NOT NULL AND (
                    {build_is_duplicate_sql("time, site, result")}
                    OR (result = 'no growth'
                        AND bool_or(result <> 'no growth') OVER (PARTITION BY {specimen_key_sql}))
                )""",
        },
        f"""{EVENT_COLUMNS_SQL}, site AS culturesite, nullif(result, 'no growth') AS organism,
        time AS culturetakentime, dense_rank() OVER (ORDER BY {specimen_key_sql}) AS specimenid,
        result AS {CATEGORY_COLUMN}""",
    )
