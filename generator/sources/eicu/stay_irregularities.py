"""The spec of eICU's `patient` table, with the ways in which its rows contradict each other."""

from generator.sources.common.irregularity import Irregularity, RecordGap
from generator.sources.common.layout import TableSpec
from generator.sources.common.measures import MEASURE_SPEC_BY_NAME
from generator.sources.eicu.stays import (
    HAS_DEATH_COLUMN,
    LACKS_ADMIT_OFFSET_COLUMN,
    MAX_TIME_COLUMN,
    MIN_TIME_COLUMN,
    RECORDED_TIME_COLUMN,
    UNIT_DEATH_COLUMN,
    VISIT_NUMBER_COLUMN,
    build_undated_irregularity,
)

# Offsets are rounded to minutes separately for each unit stay.
_ROUNDING_TOLERANCE_SQL = "INTERVAL 2 MINUTE"
_OUTCOME_COLUMNS = ("hospitaldischargestatus", "hospitaldischargelocation")
_SAME_PATIENT_SQL = "FROM patient WHERE uniquepid = r.uniquepid"
_SAME_STAY_SQL = f"{_SAME_PATIENT_SQL} AND patienthealthsystemstayid = r.patienthealthsystemstayid"
_MIN_WEIGHT, _MAX_WEIGHT = MEASURE_SPEC_BY_NAME["weight"].valid_range


def _build_disagreement(
    description: str, rows_sql: str, column: str, *derived_columns: str
) -> Irregularity:
    """Return the irregularity of a `column` that must have one value in the rows of `rows_sql`."""
    return Irregularity(
        f"unit stays that disagree on {description}",
        f"EXISTS ({rows_sql} AND {column} <> r.{column})",
        (column, *derived_columns),
        possible_values_sql={column: f"SELECT list({column}) {rows_sql}"},
    )


_OUTCOME_IRREGULARITIES = (
    Irregularity(
        "a death that another column or stay contradicts",
        f"""{HAS_DEATH_COLUMN} AND (
            EXISTS ({_SAME_STAY_SQL} AND (
                hospitaldischargestatus <> 'expired'
                OR hospitaldischargelocation NOT IN ('death', 'other')))
            OR EXISTS (
                FROM ({_SAME_STAY_SQL}) AS fatal, ({_SAME_STAY_SQL}) AS later
                WHERE fatal.{UNIT_DEATH_COLUMN} AND NOT later.{UNIT_DEATH_COLUMN}
                    AND later.unitadmittime > fatal.unitadmittime)
            OR EXISTS ({_SAME_PATIENT_SQL}
                AND patienthealthsystemstayid <> r.patienthealthsystemstayid
                AND ({HAS_DEATH_COLUMN} OR age > r.age + 1)))""",
        _OUTCOME_COLUMNS,
    ),
)
_TIME_IRREGULARITIES = (
    build_undated_irregularity(
        "hospitaladmittime", "unitadmittime", "unitdischargetime", "hospitaldischargetime"
    ),
    # The admission time is kept, because a stay without one would not be an admission.
    Irregularity(
        "a hospital admission with no time",
        LACKS_ADMIT_OFFSET_COLUMN,
        ("hospitaladmittime",),
        "keep",
        ("NULL", "hospitaladmittime"),
    ),
    Irregularity(
        "a hospital admission after its unit admission",
        f"unitadmittime + {_ROUNDING_TOLERANCE_SQL} < hospitaladmittime",
        ("hospitaladmittime",),
        "keep",
        (MIN_TIME_COLUMN, "hospitaladmittime"),
    ),
    Irregularity(
        "a hospital discharge with no time",
        "hospitaldischargetime IS NULL",
        ("hospitaldischargetime",),
        time_range_sql=("unitadmittime", "NULL"),
    ),
    Irregularity(
        "a unit discharge with no time",
        "unitdischargetime IS NULL",
        ("unitdischargetime",),
        time_range_sql=("unitadmittime", MAX_TIME_COLUMN),
    ),
    Irregularity(
        "unit stays that disagree on the hospital discharge time",
        f"""(SELECT max(hospitaldischargetime) - min(hospitaldischargetime) {_SAME_STAY_SQL})
            > {_ROUNDING_TOLERANCE_SQL}""",
        ("hospitaldischargetime",),
        "keep",
        (
            f"SELECT min(hospitaldischargetime) {_SAME_STAY_SQL}",
            f"SELECT max(hospitaldischargetime) {_SAME_STAY_SQL}",
        ),
    ),
)
# eICU numbers the unit stays of a hospital stay from 1.
_MISSING_UNIT_STAY_GAP = RecordGap(
    "a unit stay whose number is skipped",
    f"""SELECT uniquepid, patienthealthsystemstayid, true AS intensivecare,
        false AS firstofstay, false AS firstofpatient,
        min({RECORDED_TIME_COLUMN}) AS {RECORDED_TIME_COLUMN},
        max(unitadmittime) AS {MAX_TIME_COLUMN}
    FROM patient GROUP BY uniquepid, patienthealthsystemstayid
    HAVING max({VISIT_NUMBER_COLUMN}) > count(*)""",
    (
        *("patientunitstayid", "unittype", "wardid", "unitadmittime", "unitdischargetime"),
        *("admissionheight", "admissionweight"),
    ),
    (RECORDED_TIME_COLUMN, MAX_TIME_COLUMN),
)

PATIENT_TABLE_SPEC = TableSpec(
    patient_sql="uniquepid",
    time_sql=RECORDED_TIME_COLUMN,
    masked_columns_by_end_time={
        "unitadmittime": ("unittype", "wardid", "admissionheight", "admissionweight"),
        "unitdischargetime": ("dischargeweight",),
        "hospitaldischargetime": _OUTCOME_COLUMNS,
    },
    irregularities=(
        Irregularity(
            "a unit stay with no hospital stay", "patienthealthsystemstayid < 0", action="keep"
        ),
        *_OUTCOME_IRREGULARITIES,
        *_TIME_IRREGULARITIES,
        _build_disagreement("the destination", _SAME_STAY_SQL, "hospitaldischargelocation"),
        _build_disagreement("the source", _SAME_STAY_SQL, "hospitaladmitsource", "viaemergency"),
        _build_disagreement("the hospital id", _SAME_STAY_SQL, "hospitalid"),
        _build_disagreement("the age", _SAME_STAY_SQL, "age"),
        _build_disagreement("the sex", _SAME_PATIENT_SQL, "gender"),
        # No kind has this column, so the standard checks do not read it.
        Irregularity(
            "an impossible discharge weight",
            f"dischargeweight NOT BETWEEN {_MIN_WEIGHT} AND {_MAX_WEIGHT}",
            ("dischargeweight",),
        ),
    ),
    gaps=(_MISSING_UNIT_STAY_GAP,),
)
