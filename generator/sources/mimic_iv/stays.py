"""Create MIMIC-IV's tables of patients, admissions, ICU stays and transfers."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.common.sql_fragments import build_age_sql
from generator.sources.mimic_iv.stay_links import build_link_admissions_sql

MASKED_AGE = 91  # the `anchor_age` of all patients over 89, whose birth date is therefore unknown
UPDATE_AGES_SQL = f"""
    UPDATE admissions SET age = {build_age_sql("dob", "admittime")}
    FROM patients WHERE patients.subject_id = admissions.subject_id AND dob IS NOT NULL
"""

_IS_BIRTH_ESTIMATED = f"{INTERNAL_COLUMN_PREFIX}is_birth_estimated"
_IS_DEATH_UNCERTAIN = f"{INTERNAL_COLUMN_PREFIX}is_death_uncertain"
_EARLIEST_DEATH = f"{INTERNAL_COLUMN_PREFIX}earliest_death"
_LATEST_DEATH = f"{INTERNAL_COLUMN_PREFIX}latest_death"
_IS_OUTCOME_UNCERTAIN = f"{INTERNAL_COLUMN_PREFIX}is_outcome_uncertain"

_DEATH_LOCATIONS_SQL = "('died', 'dead/expired')"  # in MIMIC-IV and MIMIC-III
_HAS_SIGN_OF_DEATH_SQL = f"""(hospital_expire_flag = 1 OR deathtime IS NOT NULL
    OR plain(discharge_location) IN {_DEATH_LOCATIONS_SQL}) IS TRUE"""

PATIENT_IRREGULARITIES = (
    Irregularity(
        "a birth date of which only the year is known",
        _IS_BIRTH_ESTIMATED,
        ("dob",),
        "keep",
        ("dob - INTERVAL 1 YEAR", "dob + INTERVAL 1 YEAR"),
    ),
    Irregularity(
        "the records of a death disagree",
        _IS_DEATH_UNCERTAIN,
        ("dod",),
        "keep",
        (_EARLIEST_DEATH, _LATEST_DEATH),
    ),
)
ADMISSION_IRREGULARITIES = (
    Irregularity(
        "a discharge with no time",
        "dischtime IS NULL AND (discharge_location IS NOT NULL OR hospital_expire_flag = 1)",
        ("dischtime",),
        time_range_sql=("admittime", "NULL"),
    ),
    Irregularity(
        "the outcome of a stay is missing or contradicted",
        _IS_OUTCOME_UNCERTAIN,
        ("hospital_expire_flag", "discharge_location"),
        "keep",
    ),
)
TRANSFER_IRREGULARITIES = (
    Irregularity(
        "an emergency visit with no end time",
        "hadm_id IS NULL AND outtime IS NULL AND careunit IS NOT NULL",
        ("outtime",),
        time_range_sql=("intime", "NULL"),
    ),
    Irregularity(
        "a transfer to an unnamed unit",
        "careunit IS NULL AND eventtype IS DISTINCT FROM 'discharge'",
        ("careunit",),
    ),
)


def create_stay_tables(context: BuildContext) -> None:
    """Create `admissions`, `patients`, `icustays` and `transfers` from the schema `raw`."""
    _create_admissions_table(context)
    _create_patients_table(context)
    context.db.execute(UPDATE_AGES_SQL)
    _create_icu_stays_table(context)
    _create_transfers_table(context)


def _create_admissions_table(context: BuildContext) -> None:
    context.create_filtered_table(
        "admissions",
        "FROM raw.admissions LEFT JOIN raw.patients USING (subject_id)",
        {"no patient": "subject_id IS NULL"},
        # UPDATE_AGES_SQL sets the other ages, and sets them again after the time shift.
        f"""subject_id, hadm_id, admittime, dischtime,
        plain(admission_type) AS admission_type,
        plain(admission_location) AS admission_location,
        plain(discharge_location) AS discharge_location,
        plain(insurance) AS insurance,
        nullif(plain(language), '?') AS language,
        plain(marital_status) AS marital_status,
        if(anchor_age = {MASKED_AGE}, {MASKED_AGE}, NULL) AS age,
        edregtime IS NOT NULL OR plain(admission_location) IS NOT DISTINCT FROM 'emergency room'
            AS via_emergency,
        hospital_expire_flag,
        CASE hospital_expire_flag
            WHEN 0 THEN {_HAS_SIGN_OF_DEATH_SQL}
            WHEN 1 THEN plain(discharge_location) NOT IN {_DEATH_LOCATIONS_SQL}
            ELSE dischtime IS NOT NULL
        END AS {_IS_OUTCOME_UNCERTAIN}""",
    )


def _create_patients_table(context: BuildContext) -> None:
    # MIMIC-IV gives only the year of birth, so the birth date is 1 January.
    context.db.execute(f"""
        CREATE TABLE patients AS
        WITH deaths AS (
            SELECT subject_id, list(coalesce(deathtime, dischtime)::DATE) AS dates,
                max(coalesce(deathtime, dischtime)) FILTER (hospital_expire_flag = 1) AS fatal_time
            FROM raw.admissions WHERE {_HAS_SIGN_OF_DEATH_SQL} GROUP BY subject_id
        ), dated AS (
            SELECT *, coalesce(dod, fatal_time)::DATE AS death_date,
                try(make_date(anchor_year - nullif(anchor_age, {MASKED_AGE}), 1, 1)) AS new_year,
                list_distinct(list_append(dates, dod::DATE)) AS death_dates
            FROM raw.patients LEFT JOIN deaths USING (subject_id)
        )
        SELECT subject_id, plain(gender) AS gender, coalesce(dob::DATE, new_year) AS dob,
            death_date AS dod,
            dated.dob IS NULL AND new_year IS NOT NULL AS {_IS_BIRTH_ESTIMATED},
            dates IS NOT NULL AND (death_date IS NULL OR len(death_dates) > 1)
                AS {_IS_DEATH_UNCERTAIN},
            list_min(death_dates) AS {_EARLIEST_DEATH}, list_max(death_dates) AS {_LATEST_DEATH}
        FROM dated
    """)


def _create_icu_stays_table(context: BuildContext) -> None:
    context.db.execute(f"""
        CREATE TABLE icustays AS
        SELECT subject_id, hadm_id, stay_id, plain(first_careunit) AS first_careunit,
            plain(last_careunit) AS last_careunit, intime, outtime
        FROM {build_link_admissions_sql("raw.icustays", "intime")}
    """)


def _create_transfers_table(context: BuildContext) -> None:
    # A discharge has no duration and no care unit. Version 3 gives it the unit "unknown".
    context.db.execute(f"""
        CREATE TABLE transfers AS
        SELECT subject_id, hadm_id, transfer_id, plain(eventtype) AS eventtype,
            if(plain(eventtype) = 'discharge', NULL, nullif(plain(careunit), 'unknown'))
                AS careunit,
            intime, if(plain(eventtype) = 'discharge', NULL, outtime) AS outtime
        FROM {build_link_admissions_sql("raw.transfers", "intime")}
    """)
