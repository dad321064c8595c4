"""Create the OMOP tables of persons, deaths and visits."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.common.sql_fragments import build_age_sql
from generator.sources.omop.concepts import build_has_name_sql
from generator.sources.omop.raw_tables import V53_COLUMN_BY_V54_COLUMN
from generator.sources.omop.times import (
    build_contradicted_time_irregularity,
    build_time_columns_sql,
)

INPATIENT_VISIT_CONCEPT_ID = 9201
STILL_PATIENT_CONCEPT_ID = 32220
INTENSIVE_CARE_CONCEPT_ID = 32037
MAY_BE_ADMISSION_COLUMN = f"{INTERNAL_COLUMN_PREFIX}may_be_admission"
UPDATE_AGES_SQL = f"""
    UPDATE visit_occurrence SET age = {build_age_sql("birth_datetime", "visit_start_datetime")}
    FROM person WHERE person.person_id = visit_occurrence.person_id AND birth_datetime IS NOT NULL
"""

_OTHER_DEATH_DATE = f"{INTERNAL_COLUMN_PREFIX}other_death_date"
_IS_AGE_UNCERTAIN = f"{INTERNAL_COLUMN_PREFIX}is_age_uncertain"
_STILL_PATIENT_PATTERN = r"still (a |an )?(in)?patient"

DEATH_IRREGULARITIES = (
    Irregularity(
        "a date and a datetime on different days",
        f"death_date <> {_OTHER_DEATH_DATE}",
        ("death_date",),
        "keep",
        (f"least(death_date, {_OTHER_DEATH_DATE})", f"greatest(death_date, {_OTHER_DEATH_DATE})"),
    ),
)
VISIT_IRREGULARITIES = (
    build_contradicted_time_irregularity("visit_start"),
    build_contradicted_time_irregularity("visit_end"),
    Irregularity(
        "a visit that may be a hospital stay",
        MAY_BE_ADMISSION_COLUMN,
        ("visit_concept_id",),
        "keep",
        possible_values_sql={
            "visit_concept_id": f"[coalesce(visit_concept_id, 0), {INPATIENT_VISIT_CONCEPT_ID}]"
        },
    ),
    Irregularity(
        "a discharge with no time",
        "visit_end_datetime IS NULL AND discharged_to_concept_id <> 0",
        ("visit_end_datetime",),
        time_range_sql=("visit_start_datetime", "NULL"),
    ),
    Irregularity(
        "an age that depends on an unknown birthday",
        _IS_AGE_UNCERTAIN,
        ("age",),
        "keep",
        possible_values_sql={"age": "[age - 1, age]"},
    ),
)


def create_person_tables(context: BuildContext, is_admission_sql: str) -> None:
    """Create `person`, `death` and `visit_occurrence`. Requires the table `concept`.

    `is_admission_sql` is a condition on `visit_occurrence`.
    """
    # The raw `birth_datetime` is ignored: sites that know only the year fill in an arbitrary day.
    context.create_filtered_table(
        "person",
        "FROM raw.person",
        {"not in the sample": "person_id NOT IN (FROM cohort)"},
        """person_id, gender_concept_id,
        try(make_date(year_of_birth, month_of_birth, day_of_birth)) AS birth_datetime""",
    )
    context.db.execute(f"""
        CREATE TABLE death AS
        SELECT person_id, coalesce(raw.death.death_date, death_datetime)::DATE AS death_date,
            death_datetime::DATE AS {_OTHER_DEATH_DATE}
        FROM raw.death
    """)
    _create_visit_table(context, is_admission_sql)


def _create_visit_table(context: BuildContext, is_admission_sql: str) -> None:
    location_columns_sql = ", ".join(
        f"coalesce({v54_column}, {v53_column}) AS {v54_column}"
        for v54_column, v53_column in V53_COLUMN_BY_V54_COLUMN.items()
    )
    # The CDM requires an end, so an ongoing visit has the time of the extract in its place.
    is_ongoing_sql = f"""(
        {STILL_PATIENT_CONCEPT_ID} IN (visit_type_concept_id, discharged_to_concept_id)
        OR {build_has_name_sql("visit_type_concept_id", _STILL_PATIENT_PATTERN)}
        OR {build_has_name_sql("discharged_to_concept_id", _STILL_PATIENT_PATTERN)}
        OR regexp_matches(
            plain(coalesce(discharged_to_source_value, discharge_to_source_value)),
            '{_STILL_PATIENT_PATTERN}')
    ) IS TRUE"""
    may_be_admission_sql = f"""({is_admission_sql}) IS NOT TRUE AND (
        coalesce(visit_concept_id, 0) IN (0, {INTENSIVE_CARE_CONCEPT_ID})
        OR {build_has_name_sql("visit_concept_id", r"\binpatient|intensive care|^hospital$")})"""
    start_sql = "coalesce(visit_start_date, visit_start_datetime)"
    # UPDATE_AGES_SQL sets the ages of the persons who have a birth date after the time shift.
    context.db.execute(f"""
        CREATE TABLE visit_occurrence AS
        WITH visits AS (SELECT * REPLACE ({location_columns_sql}) FROM raw.visit_occurrence)
        SELECT visit_occurrence_id, person_id, visit_concept_id,
            {build_time_columns_sql("visit_start")},
            {build_time_columns_sql("visit_end", "NOT is_ongoing")},
            admitted_from_concept_id,
            if(is_ongoing, NULL, discharged_to_concept_id) AS discharged_to_concept_id,
            (year({start_sql}) - year_of_birth
                - ((month({start_sql}) < month_of_birth) IS TRUE)::INTEGER)::INTEGER AS age,
            ({is_admission_sql} OR may_be_admission) AND (age IS NULL OR (
                birth_datetime IS NULL AND (month({start_sql}) <> month_of_birth) IS NOT TRUE
            )) AS {_IS_AGE_UNCERTAIN},
            may_be_admission AS {MAY_BE_ADMISSION_COLUMN}
        FROM (
            SELECT *, {is_ongoing_sql} AS is_ongoing, {may_be_admission_sql} AS may_be_admission
            FROM visits
        )
        LEFT JOIN raw.person USING (person_id)
        LEFT JOIN (SELECT person_id, birth_datetime FROM main.person) USING (person_id)
    """)
