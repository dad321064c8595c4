import duckdb
import pytest

from generator.sources.sample.hospital import generate_hospital
from templates.vqa.ontology import load_builtin_ontology

# Each of these queries must return no rows.
QUERY_BY_INCONSISTENCY = {
    "an item that is in no dictionary table": """
        SELECT kind, item FROM condition_item EXCEPT (
            SELECT kind, item FROM icd UNION SELECT 'drugs', item FROM formulary
            UNION SELECT 'labs', item FROM lab_test UNION SELECT 'cultures', item FROM specimen_type
            UNION SELECT kind, item FROM fluid UNION SELECT 'shifts', measure FROM lab_test
            UNION SELECT 'shifts', measure FROM bedside_sign)""",
    "a risk factor that is not a condition": """
        SELECT risk_factor FROM condition_risk EXCEPT SELECT condition FROM condition""",
    "admissions that overlap": """
        FROM hosp.admissions AS earlier JOIN hosp.admissions AS later USING (subject_id)
        WHERE earlier.hadm_id <> later.hadm_id AND coalesce(later.edregtime, later.admittime)
            BETWEEN earlier.admittime AND earlier.dischtime""",
    "a stay that ends before it begins": "FROM hosp.transfers WHERE outtime <= intime",
    "an admission after death": """
        FROM hosp.admissions JOIN hosp.patients USING (subject_id)
        WHERE dischtime::DATE > dod OR (deathtime IS NOT NULL AND deathtime::DATE <> dod)""",
    "a death over a year after the last discharge": """
        SELECT 1 FROM hosp.admissions JOIN hosp.patients USING (subject_id)
        GROUP BY subject_id, dod HAVING dod > max(dischtime)::DATE + 365""",
    "an event outside its admission": """
        FROM (SELECT hadm_id, charttime FROM hosp.labevents
            UNION SELECT hadm_id, starttime FROM hosp.prescriptions
            UNION SELECT hadm_id, charttime FROM hosp.microbiologyevents)
        JOIN hosp.admissions USING (hadm_id) WHERE charttime NOT BETWEEN admittime AND dischtime""",
    "an event outside its ICU stay": """
        FROM (SELECT stay_id, charttime FROM icu.chartevents
            UNION SELECT stay_id, starttime FROM icu.inputevents
            UNION SELECT stay_id, charttime FROM icu.outputevents)
        JOIN icu.icustays USING (stay_id) WHERE charttime NOT BETWEEN intime AND outtime""",
    "a diastolic pressure above the systolic": """
        FROM icu.chartevents AS systolic
        JOIN icu.chartevents AS diastolic USING (stay_id, charttime)
        WHERE systolic.itemid IN (220179, 220050) AND diastolic.itemid = systolic.itemid + 1
            AND diastolic.valuenum >= systolic.valuenum""",
}
# Each of these queries must return at least one row.
QUERY_BY_EDGE_CASE = {
    "a readmission within 30 days": """
        FROM hosp.admissions AS earlier JOIN hosp.admissions AS later USING (subject_id)
        WHERE later.admittime BETWEEN earlier.dischtime AND earlier.dischtime + INTERVAL 30 DAY""",
    "a death in hospital": "FROM hosp.admissions WHERE hospital_expire_flag = 1",
    "a death at home": """
        FROM hosp.patients WHERE dod IS NOT NULL
        AND subject_id NOT IN (SELECT subject_id FROM admission WHERE is_fatal)""",
    "a second ICU stay": "SELECT 1 FROM icu.icustays GROUP BY hadm_id HAVING count(*) > 1",
    "a tie for the first drug": """
        SELECT 1 FROM (FROM hosp.prescriptions
            QUALIFY starttime = min(starttime) OVER (PARTITION BY hadm_id))
        GROUP BY hadm_id HAVING count(*) > 1""",
    "a lab with no admission": "FROM hosp.labevents WHERE hadm_id IS NULL",
    "a masked lab value": "FROM hosp.labevents WHERE value = '___' AND valuenum IS NOT NULL",
    "a dose range": "FROM hosp.prescriptions WHERE dose_val_rx LIKE '%-%'",
    "a thousands separator": "FROM hosp.prescriptions WHERE dose_val_rx LIKE '%,%'",
    "a drug in two units": """
        SELECT 1 FROM hosp.prescriptions GROUP BY drug HAVING count(DISTINCT dose_unit_rx) > 1""",
    "a lab name in two fluids": "SELECT 1 FROM hosp.d_labitems GROUP BY label HAVING count(*) > 1",
    "an ICD code in both versions": """
        SELECT 1 FROM hosp.d_icd_diagnoses GROUP BY icd_code HAVING count(*) > 1""",
    "an apostrophe": """
        FROM hosp.diagnoses_icd JOIN hosp.d_icd_diagnoses USING (icd_code, icd_version)
        WHERE long_title LIKE '%''%'""",
    "Fahrenheit": "FROM icu.chartevents WHERE valueuom = '°F' AND valuenum > 95",
    "a finding that resolves within a stay": """
        FROM study AS earlier JOIN study_finding USING (study_key)
        JOIN study AS later USING (patient_key)
        WHERE later.study_time BETWEEN earlier.study_time AND earlier.study_time + INTERVAL 3 DAY
            AND (later.study_key, finding)
                NOT IN (SELECT (study_key, finding) FROM study_finding)""",
}


def query_small_hospital(query, seed):
    with duckdb.connect() as db:
        generate_hospital(db, patient_count=10, seed=seed)
        return db.sql(query).fetchall()


@pytest.mark.parametrize("inconsistency", QUERY_BY_INCONSISTENCY)
def test_generate_hospital_is_consistent(sample_hospital, inconsistency):
    assert sample_hospital.sql(QUERY_BY_INCONSISTENCY[inconsistency]).fetchall() == []


@pytest.mark.parametrize("edge_case", QUERY_BY_EDGE_CASE)
def test_generate_hospital_includes_edge_case(sample_hospital, edge_case):
    assert sample_hospital.sql(QUERY_BY_EDGE_CASE[edge_case]).fetchall()


def test_generate_hospital_uses_only_region_finding_pairs_of_ontology(sample_hospital):
    pairs = set(sample_hospital.sql("SELECT region, finding FROM condition_finding").fetchall())
    assert pairs - set(load_builtin_ontology().get_allowed_pairs()) == set()


def test_generate_hospital_correlates_diabetes_with_insulin_and_glucose(sample_hospital):
    rows = sample_hospital.sql("""
        SELECT avg((hadm_id IN (SELECT hadm_id FROM prescription WHERE drug = 'Insulin'))::INT),
            median(valuenum) AS median_glucose
        FROM hosp.labevents WHERE itemid = 50931 AND hadm_id IS NOT NULL
        GROUP BY hadm_id IN (SELECT hadm_id FROM assigned_code WHERE icd_code IN ('E119', '25000'))
        ORDER BY median_glucose DESC
    """).fetchall()
    (diabetic_insulin_rate, diabetic_glucose), (other_insulin_rate, other_glucose) = rows
    assert diabetic_insulin_rate > 2 * other_insulin_rate
    assert diabetic_glucose > 125 > other_glucose


def test_generate_hospital_patients_depend_on_seed_but_not_on_patient_count(sample_hospital):
    query = "FROM hosp.labevents WHERE subject_id < 10000500 ORDER BY ALL"
    expected_rows = sample_hospital.sql(query).fetchall()
    assert len(expected_rows) > 100
    assert query_small_hospital(query, seed=0) == expected_rows
    assert query_small_hospital(query, seed=1) != expected_rows
