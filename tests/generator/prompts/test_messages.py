import re

import duckdb

from generator.prompts.messages import build_query_prompt
from generator.prompts.vqa_description import describe_vqa_function
from generator.storage.database import Database
from generator.storage.records import read_records


def test_query_prompt_has_conventions_types_keys_joins_and_codes(generated_dataset):
    prompt = build_query_prompt(generated_dataset)
    assert (generated_dataset / "conventions.md").read_text() in prompt
    for expected in (
        "patients(row_id INTEGER PRIMARY KEY, subject_id INTEGER, gender TEXT, dob TIMESTAMP",
        "hospital stay id: admissions.hadm_id",
        "JOIN cost ON cost.event_type = 'labevents' AND cost.event_id = labevents.row_id",
        "ON d_items.itemid = chartevents.itemid WHERE d_items.label = 'weight'",
        "gender ('f', 'm')",
        "FROM tb_cxr",
    ):
        assert expected in prompt
    assert "labels." not in prompt


def test_query_prompt_has_form_and_names_of_each_vqa_question(generated_dataset):
    prompt = build_query_prompt(generated_dataset)
    assert "Does the image show SUBJECT [LOCATION]?" in prompt
    listed_findings = " | ".join(re.findall(r"(?m)^FINDING.*?: (.*)", prompt)).split(" | ")
    queries = " ".join(record["query"] or "" for record in read_records(generated_dataset))
    asked_findings = set(re.findall(r"'Does the image show ([^']*)\?'", queries))
    assert asked_findings and asked_findings <= set(listed_findings)


def test_query_prompt_omits_values_that_few_patients_have(write_tiny_dataset):
    prompt = build_query_prompt(write_tiny_dataset())  # the train partition has four patients
    assert "name: label" in prompt
    assert not re.search(r"sodium|potassium|101|func_vqa", prompt)


def test_query_prompt_lists_common_values_and_no_patient_id(clinic_dataset):
    prompt = build_query_prompt(clinic_dataset.folder)
    assert "'o''brien''s index'" in prompt
    assert not re.search(r"p'+\d", prompt)


def test_vqa_description_omits_regions_and_groups_for_whole_image_labels(tmp_path):
    with duckdb.connect(tmp_path / "train.duckdb") as connection:
        connection.execute(
            "CREATE TABLE vocabulary AS SELECT 'edema' AS finding, NULL::TEXT AS category;"
            "CREATE TABLE pairs (region TEXT, finding TEXT)"
        )
    description = describe_vqa_function(Database(tmp_path, tmp_path, description=None))
    assert "- Does the image show SUBJECT?\n" in description
    assert description.endswith("\nFINDING: edema")
    assert not re.search("REGION|GROUP|LOCATION", description)
