"""Load the generated patients as picklable records, from which worker processes write notes."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from duckdb import DuckDBPyConnection


class SamplePrescription(NamedTuple):
    """The last prescription of a drug in an admission, and the condition that it treats."""

    drug: str
    strength: str
    dose: str
    form: str
    route: str
    doses_per_day: int
    duration_days: int
    condition: str


@dataclass
class SampleAdmission:
    """An admission with its acute conditions and its prescriptions."""

    id: int
    conditions: list[str]  # the reason for admission, and then the complications
    prescriptions: list[SamplePrescription]


@dataclass
class SamplePatient:
    """A patient with their chronic conditions and admissions."""

    id: int
    gender_noun: str  # "woman" or "man"
    chronic_conditions: list[str]
    admissions: list[SampleAdmission]


def load_patients(db: DuckDBPyConnection) -> list[SamplePatient]:
    """Return the patients that `generate_hospital` created in `db`, in order of id."""
    admissions_by_patient = _load_admissions_by_patient(db)
    rows = db.sql("""
        SELECT subject_id, if(gender = 'F', 'woman', 'man') AS gender_noun,
            list(DISTINCT condition ORDER BY condition) FILTER (condition_type = 'chronic')
        FROM patient
        JOIN (SELECT subject_id, condition, condition_type FROM episode) USING (subject_id)
        GROUP BY ALL ORDER BY subject_id
    """).fetchall()
    return [
        SamplePatient(patient_id, gender_noun, conditions or [], admissions_by_patient[patient_id])
        for patient_id, gender_noun, conditions in rows
    ]


def _load_admissions_by_patient(db: DuckDBPyConnection) -> dict[int, list[SampleAdmission]]:
    prescriptions_by_admission = _load_prescriptions_by_admission(db)
    rows = db.sql("""
        SELECT subject_id, hadm_id, list(condition ORDER BY condition_type DESC, condition)
        FROM (SELECT DISTINCT subject_id, hadm_id, condition, condition_type FROM episode)
        WHERE hadm_id IS NOT NULL AND condition_type IN ('reasons', 'complications')
        GROUP BY ALL ORDER BY ALL
    """).fetchall()
    admissions_by_patient: dict[int, list[SampleAdmission]] = defaultdict(list)
    for patient_id, admission_id, conditions in rows:
        admissions_by_patient[patient_id].append(
            SampleAdmission(admission_id, conditions, prescriptions_by_admission[admission_id])
        )
    return admissions_by_patient


def _load_prescriptions_by_admission(db: DuckDBPyConnection) -> dict[int, list[SamplePrescription]]:
    rows = db.sql("""
        SELECT hadm_id, drug, prod_strength, dose_val_rx || ' ' || dose_unit_rx, form_unit_disp,
            route, doses_per_24_hrs, stoptime::DATE - starttime::DATE, condition
        FROM prescription JOIN (
            SELECT hadm_id, item AS drug, arg_max(condition, (rate, condition)) AS condition
            FROM episode_item WHERE kind = 'drugs' GROUP BY ALL
        ) USING (hadm_id, drug)
        QUALIFY row_number() OVER (PARTITION BY hadm_id, drug ORDER BY starttime DESC) = 1
        ORDER BY hadm_id, starttime, drug
    """).fetchall()
    prescriptions_by_admission: dict[int, list[SamplePrescription]] = defaultdict(list)
    for admission_id, *fields in rows:
        prescriptions_by_admission[admission_id].append(SamplePrescription(*fields))
    return prescriptions_by_admission
