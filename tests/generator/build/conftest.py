"""Databases built from a small regular hospital and from the MIMIC-IV demo."""

import duckdb
import pytest

from generator.build.builder import build
from stages.common.splits import PARTITIONS

# 40 patients. Each has a 10-day stay from `start`, with days 2 to 8 in the ICU, and a lab test at
# noon every day whose value is the day's index. Patients with an odd id die at discharge. Patients
# 0 to 19 also had a stay three years earlier.
RAW_QUERY_BY_TABLE = {
    "patients": """SELECT id AS subject_id, 'F' AS gender, 60 AS anchor_age, 2150 AS anchor_year,
        if(id % 2 = 1, (start + to_days(10))::DATE, NULL) AS dod FROM person""",
    "admissions": """SELECT id AS subject_id, id + 100 * n AS hadm_id,
        start - to_years(3 * (2 - n)) AS admittime, admittime + to_days(10) AS dischtime,
        NULL AS edregtime, (n = 2 AND id % 2 = 1)::INTEGER AS hospital_expire_flag,
        'URGENT' AS admission_type, 'PACU' AS admission_location, 'HOME' AS discharge_location,
        'Other' AS insurance, NULL AS language, 'SINGLE' AS marital_status
        FROM person, range(1, 3) AS r(n) WHERE n = 2 OR id < 20""",
    "icustays": """SELECT id AS subject_id, id + 200 AS hadm_id, id + 300 AS stay_id,
        'MICU' AS first_careunit, 'SICU' AS last_careunit, start + to_days(2) AS intime,
        start + to_days(8) AS outtime FROM person""",
    "d_labitems": "SELECT i AS itemid, 'Lab ' || i AS label, 'Blood' AS fluid, NULL AS category "
    "FROM range(40) AS r(i)",
    "labevents": """SELECT id AS subject_id, id + 200 AS hadm_id, id AS itemid,
        start + to_days(day) + to_hours(2) AS charttime, day AS value, day AS valuenum,
        'u' AS valueuom, NULL AS ref_range_lower, NULL AS ref_range_upper
        FROM person, range(10) AS r(day)""",
    "d_icd_diagnoses": "SELECT 'I10' AS icd_code, 10 AS icd_version, 'Hypertension' AS long_title",
    "diagnoses_icd": """SELECT id AS subject_id, id + 200 AS hadm_id, 'I10' AS icd_code,
        10 AS icd_version FROM person""",
    "microbiologyevents": """SELECT id AS subject_id, id + 200 AS hadm_id, id AS micro_specimen_id,
        NULL AS chartdate, start AS charttime, start + to_days(10) AS storetime,
        'Swab ' || id AS spec_type_desc, 'Culture' AS test_name, 'Germ ' || n AS org_name
        FROM person, range(2) AS r(n)""",
}


@pytest.fixture(scope="session")
def write_raw_files():
    def write_raw_files(directory, suffix="csv", row_order="ASC"):
        directory.mkdir(exist_ok=True)
        with duckdb.connect() as connection:
            connection.execute("""
                CREATE TABLE person AS
                SELECT id, TIMESTAMP '2150-12-27 10:00:00' + to_days(id % 10) AS start
                FROM range(40) AS r(id)
            """)
            for table, query in RAW_QUERY_BY_TABLE.items():
                path = directory / f"{table}.{suffix}"
                connection.execute(f"COPY ({query} ORDER BY ALL {row_order}) TO '{path}'")
        return directory

    return write_raw_files


@pytest.fixture(scope="session")
def raw_directory(write_raw_files, tmp_path_factory):
    return write_raw_files(tmp_path_factory.mktemp("raw"))


@pytest.fixture(scope="session")
def small_database(raw_directory, tmp_path_factory):
    return build("mimic-iv", raw_directory, tmp_path_factory.mktemp("small") / "it's db")


@pytest.fixture(scope="session")
def demo_database(real_data, tmp_path_factory):
    return build("mimic-iv", real_data / "mimic-iv-demo", tmp_path_factory.mktemp("demo") / "db")


@pytest.fixture(params=["small_database", "demo_database"])
def database(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def fetch_rows():
    """A function that runs a query on each partition and concatenates the results."""

    def fetch_rows(database, query, partitions=PARTITIONS):
        rows = []
        for partition in partitions:
            with duckdb.connect(database.get_duckdb_path(partition), read_only=True) as connection:
                rows += connection.sql(query).fetchall()
        return rows

    return fetch_rows
