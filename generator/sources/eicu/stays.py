"""Create eICU's `patient` table, which has one row per unit stay.

eICU has no dates: it stores offsets in minutes from each unit admission, and times of day. This
module assigns synthetic dates, from which the event tables compute their timestamps.
"""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.common.raw_loader import RawTableLoader, build_column_types
from generator.tabular.cell_parsing import build_try_cast_sql
from generator.tabular.parse_options import ParseOptions
from templates.common.errors import EhrqaError

# eICU records neither the dates nor the order of a patient's hospital stays. This gap exceeds
# every "within" period of a question, so that no question relates events of two stays.
DAYS_BETWEEN_STAYS = 400
# Allows for emergency care before the admission and for results that arrive after the discharge.
STAY_MARGIN_DAYS = 3
MINUTES_PER_DAY = 24 * 60
MASKED_AGE = 90  # replaces "> 89"

# When a unit stay first appears in the record. If that is after "now", its rows are removed.
RECORDED_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}known"
# The hospital stay, extended by `STAY_MARGIN_DAYS`. The end is NULL if the discharge is unknown.
MIN_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}min_time"
MAX_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}max_time"
# Whether the source gives no time for the unit admission, from which its offsets count.
IS_UNDATED_COLUMN = f"{INTERNAL_COLUMN_PREFIX}is_undated"
LACKS_ADMIT_OFFSET_COLUMN = f"{INTERNAL_COLUMN_PREFIX}lacks_admit_offset"
HAS_DEATH_COLUMN = f"{INTERNAL_COLUMN_PREFIX}has_death"  # whether any column records a death
UNIT_DEATH_COLUMN = f"{INTERNAL_COLUMN_PREFIX}died_in_unit"
VISIT_NUMBER_COLUMN = f"{INTERNAL_COLUMN_PREFIX}visit_number"

OPTIONAL_PATIENT_COLUMN_TYPES = build_column_types(
    integers="hospitalid wardid unitvisitnumber",
    doubles="admissionheight admissionweight dischargeweight",
    strings="""ethnicity hospitaladmitsource hospitaldischargelocation unitadmitsource unitstaytype
        unitadmittime24 unitdischargestatus unitdischargelocation""",
)
PATIENT_COLUMN_TYPES = OPTIONAL_PATIENT_COLUMN_TYPES | build_column_types(
    integers="""patientunitstayid patienthealthsystemstayid hospitaladmitoffset
        hospitaldischargeoffset unitdischargeoffset""",
    strings="uniquepid gender age hospitaladmittime24 hospitaldischargestatus unittype",
)

_NUMERIC_AGE_SQL = build_try_cast_sql("age", "INTEGER", ParseOptions())
_AGE_SQL = f"if(replace(age, ' ', '') = '>89', {MASKED_AGE}, {_NUMERIC_AGE_SQL})"
_BASE_DATE = "2000-01-01"  # the date on which a patient's first stay starts


def create_patient_table(context: BuildContext, loader: RawTableLoader) -> None:
    """Sample the cohort, and create `patient` and `raw.unsampled` (all other unit stay ids)."""
    loader.load_table(
        "patient",
        PATIENT_COLUMN_TYPES,
        required=True,
        optional_columns=OPTIONAL_PATIENT_COLUMN_TYPES,
        key_columns=["patientunitstayid"],
    )
    _fill_missing_ids(context)
    _sample_cohort(context)
    _check_patient_column(context, loader, "age", _AGE_SQL, "a number of years or '> 89'")
    for column in ("hospitaladmittime24", "unitadmittime24"):
        time_sql = _build_base_time_sql(column)
        _check_patient_column(context, loader, column, time_sql, "a time such as 23:00:00")
    context.create_filtered_table(
        "patient", "FROM raw.patient", {"no patient": "uniquepid IS NULL"}
    )
    _fill_missing_offsets(context)
    _convert_offsets_to_timestamps(context)


def build_undated_irregularity(*time_columns: str) -> Irregularity:
    """Return the irregularity of times that count from a unit admission whose time is unknown."""
    return Irregularity(
        "a unit stay with no admission time", IS_UNDATED_COLUMN, time_columns, "keep"
    )


def _fill_missing_ids(context: BuildContext) -> None:
    """Take a missing patient id from the hospital stay, and give a unit stay a hospital stay id.

    An assigned hospital stay id is negative, so that it differs from all real ones.
    """
    context.db.execute("""
        UPDATE raw.patient AS r SET uniquepid = (
            SELECT min(uniquepid) FROM raw.patient
            WHERE patienthealthsystemstayid = r.patienthealthsystemstayid
        ) WHERE uniquepid IS NULL;
        UPDATE raw.patient SET patienthealthsystemstayid = -patientunitstayid
        WHERE patienthealthsystemstayid IS NULL
    """)


def _sample_cohort(context: BuildContext) -> None:
    context.sample_cohort("SELECT uniquepid FROM raw.patient")
    unsampled_sql = "raw.patient WHERE uniquepid NOT IN (FROM cohort)"
    context.record_excluded_rows("patient", "not in the sample", context.count_rows(unsampled_sql))
    context.db.execute(f"""
        CREATE TABLE raw.unsampled AS SELECT patientunitstayid FROM {unsampled_sql};
        DELETE FROM {unsampled_sql}
    """)


def _build_base_time_sql(column: str) -> str:
    """Return SQL for the time of day in `column`, on `_BASE_DATE`."""
    return build_try_cast_sql(f"'{_BASE_DATE} ' || {column}", "TIMESTAMP", ParseOptions())


def _check_patient_column(
    context: BuildContext, loader: RawTableLoader, column: str, parsed_sql: str, expected: str
) -> None:
    """Raise `EhrqaError` if `column` has a value for which `parsed_sql` is NULL."""
    invalid_rows = context.db.sql(f"""
        SELECT patientunitstayid, {column} FROM raw.patient
        WHERE {column} IS NOT NULL AND {parsed_sql} IS NULL ORDER BY 1 LIMIT 1
    """).fetchall()
    if invalid_rows:
        [(unit_stay_id, value)] = invalid_rows
        raise EhrqaError(
            f"{loader.table_reader.get_table_location('patient')}: unit stay {unit_stay_id}: "
            f"column {column}: {value!r} is invalid; expected {expected}. Correct the file."
        )


def _fill_missing_offsets(context: BuildContext) -> None:
    """Add the columns that align the unit stays of a hospital stay, none of which is NULL.

    A missing offset or time of day follows from the others where possible. If the hospital
    admission has no offset at all, it is set to the first unit admission.
    """
    context.db.execute(f"""
        CREATE OR REPLACE TABLE patient AS
        WITH lengths AS (
            SELECT *, count(hospitaladmitoffset) OVER same_stay = 0 AS {LACKS_ADMIT_OFFSET_COLUMN},
                count(*) OVER same_stay AS unit_stay_count,
                max(hospitaldischargeoffset - hospitaladmitoffset) OVER same_stay AS stay_minutes,
                max(hospitaldischargeoffset) OVER same_stay AS max_discharge_offset
            FROM patient WINDOW same_stay AS (PARTITION BY uniquepid, patienthealthsystemstayid)
        ), offsets AS (
            SELECT *, coalesce(
                hospitaladmitoffset,
                hospitaldischargeoffset
                    - if({LACKS_ADMIT_OFFSET_COLUMN}, max_discharge_offset, stay_minutes),
                if(unit_stay_count = 1, 0, NULL)
            ) AS admit_offset FROM lengths
        ), base_times AS (
            SELECT *, coalesce(
                min({_build_base_time_sql("hospitaladmittime24")})
                    FILTER (NOT {LACKS_ADMIT_OFFSET_COLUMN}) OVER same_stay,
                DATE '{_BASE_DATE}' + min(
                    ({_build_base_time_sql("unitadmittime24")} + to_minutes(admit_offset))::TIME
                ) OVER same_stay
            ) AS base_admit_time
            FROM offsets WINDOW same_stay AS (PARTITION BY uniquepid, patienthealthsystemstayid)
        )
        SELECT * REPLACE (
                coalesce(admit_offset, 0) AS hospitaladmitoffset,
                coalesce(hospitaldischargeoffset, admit_offset + stay_minutes)
                    AS hospitaldischargeoffset,
                coalesce(base_admit_time, DATE '{_BASE_DATE}') AS base_admit_time
            ),
            admit_offset IS NULL OR base_admit_time IS NULL AS {IS_UNDATED_COLUMN}
        FROM base_times
    """)


def _convert_offsets_to_timestamps(context: BuildContext) -> None:
    """Rewrite `patient` with its final columns.

    A patient's hospital stays are ordered by age, with a fatal stay last. Only the times of day
    are real. A blank cell that describes the hospital stay is filled from its other unit stays.
    """
    margin_sql = f"INTERVAL {STAY_MARGIN_DAYS} DAY"
    context.db.execute(f"""
        CREATE OR REPLACE TABLE patient AS
        WITH parsed AS (
            SELECT * REPLACE (
                    CASE WHEN plain(gender) IN ('female', 'male') THEN plain(gender) END AS gender,
                    {_AGE_SQL} AS age, plain(hospitaladmitsource) AS hospitaladmitsource,
                    plain(hospitaldischargestatus) AS hospitaldischargestatus,
                    plain(hospitaldischargelocation) AS hospitaldischargelocation
                ),
                (plain(unitdischargestatus) = 'expired' OR plain(unitdischargelocation) = 'death')
                    IS TRUE AS {UNIT_DEATH_COLUMN}
            FROM patient
        ), hospital_stays AS (
            SELECT uniquepid, patienthealthsystemstayid, min(base_admit_time) AS base_admit_time,
                min(age) AS stay_age, min(hospitaladmitsource) AS stay_source,
                min(hospitaldischargestatus) AS stay_status,
                min(hospitaldischargelocation) AS stay_location,
                bool_or({UNIT_DEATH_COLUMN} OR hospitaldischargestatus = 'expired'
                    OR hospitaldischargelocation = 'death') IS TRUE AS {HAS_DEATH_COLUMN},
                max(greatest(hospitaldischargeoffset, unitdischargeoffset, 0) - hospitaladmitoffset)
                    // {MINUTES_PER_DAY} AS day_count
            FROM parsed GROUP BY ALL
        ), admit_times AS (
            SELECT * EXCLUDE (base_admit_time), base_admit_time + to_days(coalesce(
                sum(day_count + {DAYS_BETWEEN_STAYS}) OVER (
                    PARTITION BY uniquepid
                    ORDER BY {HAS_DEATH_COLUMN}, stay_age, patienthealthsystemstayid
                    ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
                ), 0)::INTEGER) AS hospitaladmittime
            FROM hospital_stays
        ), unit_stays AS (
            SELECT *, hospitaladmittime - to_minutes(hospitaladmitoffset) AS unitadmittime,
                unitadmittime + to_minutes(unitdischargeoffset) AS unitdischargetime,
                unitadmittime + to_minutes(hospitaldischargeoffset) AS hospitaldischargetime
            FROM parsed JOIN admit_times USING (uniquepid, patienthealthsystemstayid)
        )
        SELECT uniquepid, patienthealthsystemstayid, patientunitstayid,
            coalesce(gender, min(gender) OVER (PARTITION BY uniquepid)) AS gender,
            coalesce(age, stay_age) AS age, plain(ethnicity) AS ethnicity, hospitalid, wardid,
            admissionheight, admissionweight, dischargeweight,
            hospitaladmittime, coalesce(hospitaladmitsource, stay_source) AS hospitaladmitsource,
            unitadmittime, unitdischargetime, hospitaldischargetime,
            coalesce(hospitaldischargestatus, stay_status, if({HAS_DEATH_COLUMN}, 'expired', NULL))
                AS hospitaldischargestatus,
            coalesce(
                hospitaldischargelocation, stay_location, if({HAS_DEATH_COLUMN}, 'death', NULL)
            ) AS hospitaldischargelocation,
            plain(unittype) AS unittype,
            -- NULL for a source such as a ward, which does not show how the patient arrived.
            CASE
                WHEN 'emergency department' IN (
                    stay_source, first(plain(unitadmitsource)) OVER stay_order
                ) THEN 1
                WHEN stay_source IN ('direct admit', 'other hospital') THEN 0
            END AS viaemergency,
            plain(unitstaytype) IS DISTINCT FROM 'stepdown/other' AS intensivecare,
            row_number() OVER stay_order = 1 AS firstofstay,
            row_number() OVER patient_order = 1 AS firstofpatient,
            if(firstofstay, least(hospitaladmittime, unitadmittime), unitadmittime)
                AS {RECORDED_TIME_COLUMN},
            least(hospitaladmittime, min(unitadmittime) OVER same_stay) - {margin_sql}
                AS {MIN_TIME_COLUMN},
            CASE WHEN hospitaldischargetime >= unitadmittime THEN
                max(greatest(hospitaldischargetime, unitdischargetime)) OVER same_stay
                    + {margin_sql}
            END AS {MAX_TIME_COLUMN},
            {IS_UNDATED_COLUMN}, {LACKS_ADMIT_OFFSET_COLUMN}, {HAS_DEATH_COLUMN},
            {UNIT_DEATH_COLUMN}, unitvisitnumber AS {VISIT_NUMBER_COLUMN}
        FROM unit_stays
        WINDOW
            same_stay AS (PARTITION BY uniquepid, patienthealthsystemstayid),
            stay_order AS (same_stay ORDER BY unitadmittime, patientunitstayid),
            patient_order AS (PARTITION BY uniquepid ORDER BY unitadmittime, patientunitstayid)
    """)
