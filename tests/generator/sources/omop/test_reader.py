"""Tests of the OMOP source."""

from datetime import date, datetime

import pytest

from generator.sources.omop import reader
from templates.common.errors import EhrqaError

# CDM 5.3. The vocabulary is in Athena's format: tab-separated, with quotes as literal characters.
CONCEPT_TSV = """
concept_id|concept_name|domain_id|vocabulary_id|concept_class_id|concept_code
0|No matching concept|Metadata|None|Undefined|0
1|"Walking" pneumonia|Condition|SNOMED|Clinical Finding|1
2|Sodium|Measurement|LOINC|Lab Test|2
3|Pain score|Measurement|LOINC|Clinical Observation|3
3027018|Heart rate|Measurement|LOINC|Clinical Observation|8867-4
8753|millimole per liter|Unit|UCUM|Unit|mmol/L
8536|Home|Visit|CMS|Visit|12
""".replace("|", "\t")
CSV_BY_TABLE = {
    "CONCEPT": CONCEPT_TSV,
    "PERSON": """
        person_id,gender_concept_id,year_of_birth,month_of_birth,day_of_birth,birth_datetime
        1,8532,1950,3,4,
        2,0,1960,,,1960-06-15""",
    "VISIT_OCCURRENCE": """
        visit_occurrence_id,person_id,visit_concept_id,visit_start_date,visit_start_datetime,\
visit_end_date,discharge_to_concept_id
        10,1,9201,2020-01-01,2020-01-01 08:00:00,2020-01-05,8536
        20,1,9202,2020-02-01,,2020-02-01,
        30,2,9203,2020-02-01,,2020-02-01,""",
    "CONDITION_OCCURRENCE": """
        condition_occurrence_id,person_id,condition_concept_id,condition_start_date,visit_occurrence_id
        1,1,1,2020-01-01,10
        2,1,1,2020-02-01,20
        3,1,0,2020-02-01,20""",
    "MEASUREMENT": """
        measurement_id,person_id,measurement_concept_id,measurement_date,measurement_datetime,\
value_as_number,operator_concept_id,unit_concept_id
        1,1,2,2020-01-02,2020-01-02 06:00:00,140,,8753
        2,1,2,2020-01-03,2020-01-03 06:00:00,100,4171756,8753
        3,1,3,2020-01-02,,4,,0
        4,1,3027018,2020-01-02,,80,,0""",
}


@pytest.fixture(scope="module")
def context_and_layout(read_csv_source):
    return read_csv_source(reader, CSV_BY_TABLE)


@pytest.fixture
def context(context_and_layout):
    return context_and_layout[0]


@pytest.fixture
def layout(context_and_layout):
    return context_and_layout[1]


def test_read_source_treats_only_inpatient_visits_as_admissions(fetch_rows):
    assert fetch_rows("SELECT admission_id FROM condition_occurrence") == [(10,), (None,), (None,)]


def test_read_source_takes_names_from_concept(fetch_rows):
    assert fetch_rows("SELECT concept_name FROM concept WHERE concept_id IN (0, 1, 8532)") == [
        ('"walking" pneumonia',),
        ("female",),
    ]


def test_read_source_requires_month_and_day_for_birth_date(fetch_rows):
    assert fetch_rows("SELECT birth_datetime FROM person") == [(date(1950, 3, 4),), (None,)]


def test_read_source_accepts_cdm_5_3_column_names(fetch_rows):
    query = "SELECT visit_start_datetime, discharged_to_concept_id FROM visit_occurrence"
    assert fetch_rows(query)[0] == (datetime(2020, 1, 1, 8), 8536)


def test_read_source_categorizes_measurements(fetch_rows):
    query = "SELECT measurement_id, category, value_as_number, unit FROM measurement"
    assert fetch_rows(query) == [
        (1, "lab", 140, "mmol/l"),
        (2, "lab", 100, "mmol/l"),
        (3, "other", 4, None),
        (4, "vital sign", 80, None),
    ]


def test_read_source_detects_time_precision_per_kind(layout):
    kinds = layout.schema_map.kinds
    precisions = [kinds[name].precision for name in ("admission", "lab", "vital", "diagnosis")]
    assert precisions == ["second", "second", "day", "day"]


def test_read_source_requires_concept_table(read_csv_source):
    with pytest.raises(EhrqaError, match="without concept"):
        read_csv_source(reader, {"person": CSV_BY_TABLE["PERSON"]})


IRREGULAR_CSV_BY_TABLE = CSV_BY_TABLE | {
    "PERSON": """
        person_id,gender_concept_id,year_of_birth,month_of_birth,day_of_birth
        1,8532,1950,3,4
        2,0,1960,,
        3,8532,1960,6,""",
    "VISIT_OCCURRENCE": """
        visit_occurrence_id,person_id,visit_concept_id,visit_start_date,visit_start_datetime,\
visit_end_date
        10,1,9201,2020-01-01,2020-01-01 08:00:00,2020-01-05
        20,2,9201,2020-02-01,2020-02-03 08:00:00,2020-02-05
        30,3,0,2020-02-01,,2020-02-01""",
    "CONDITION_OCCURRENCE": """
        condition_occurrence_id,person_id,condition_concept_id,condition_start_date,\
visit_occurrence_id,condition_source_value,condition_status_concept_id,condition_status_source_value
        1,1,1,2020-01-01,10,J18,,
        2,1,0,2020-01-02,10,J18,,
        3,1,0,2020-01-02,10,X99,,
        4,1,1,2020-01-03,10,,32899,
        5,1,1,2020-01-03,10,,0,Rule out
        6,1,1,2020-01-03,10,,0,Ruled out
        7,1,1,2020-06-01,99,,,""",
    "DRUG_EXPOSURE": """
        drug_exposure_id,person_id,drug_concept_id,drug_exposure_start_date,drug_type_concept_id
        1,1,1,2020-01-01,32838
        2,1,1,2020-01-01,32818""",
    "MEASUREMENT": CSV_BY_TABLE["MEASUREMENT"] + "\n5,1,0,2020-01-02,,7,,0",
}


@pytest.fixture(scope="module")
def find_rows(find_irregular_rows):
    return find_irregular_rows(reader, IRREGULAR_CSV_BY_TABLE)


@pytest.mark.parametrize(
    ("table", "reason", "expected_ids"),
    [
        ("person", "no sex", {2}),
        ("visit_occurrence", "a date and a datetime on different days", {20}),
        ("visit_occurrence", "a visit that may be a hospital stay", {30}),
        ("visit_occurrence", "an age that depends on an unknown birthday", {20}),
        ("visit_occurrence", "a stay that has events but is not on record", {99}),
        ("condition_occurrence", "an event whose concept is 0 or unknown", {3}),
        ("condition_occurrence", "a suspected or past diagnosis", {4, 5}),
        ("drug_exposure", "a drug exposure that is not a prescription", {2}),
        ("measurement", "an event whose concept is 0 or unknown", {5}),
        ("measurement", "a result that is a bound", {2}),
    ],
)
def test_read_source_declares_irregular_rows(find_rows, table, reason, expected_ids):
    assert find_rows(table, f"{table}_id", reason).keys() == expected_ids


def test_read_source_names_concept_zero_by_source_value_and_drops_refuted_rows(read_csv_source):
    context, _ = read_csv_source(reader, IRREGULAR_CSV_BY_TABLE)
    query = "SELECT condition_occurrence_id, condition_concept_id FROM condition_occurrence"
    assert dict(context.db.sql(query).fetchall()) == {1: 1, 2: 1, 3: 0, 4: 1, 5: 1, 7: 1}
