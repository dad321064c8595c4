"""Tests of the eICU source as a whole, from its raw files to the answers of questions."""

import csv
import re
from collections import defaultdict

import pytest

import ehrqa
from generator.storage.records import read_records

PATIENTS = range(1, 25)
# The patients with each fault. All others are regular.
NON_VOLUME_PATIENTS, TOTAL_PATIENTS, TOTAL_ONLY_PATIENTS = (1, 2), (3, 4), (5, 6)
NAMELESS_DRUG_PATIENTS, NO_DRUG_PATIENTS = (1, 2, 3, 4), (5, 6, 7)
SUSPECTED_DIAGNOSIS_PATIENTS = (1, 2, 3, 4)
IMPOSSIBLE_HEIGHT_PATIENTS = (1, 2, 3, 4)
DIAGNOSES = ("anemia", "pneumonia", "delirium")
DRUGS = ("heparin 5000 units", "heparin flush", "aspirin")
CODE_BY_DRUG = dict(zip(DRUGS, (1, 1, 2), strict=True))
TEMPLATE_IDS = [
    *("intake.total", "intake.had", "drug.count", "drug.had", "diagnosis.list"),
    *("height.nth_value", "cohort.drug.patients"),
]


def list_drugs(patient):
    return [DRUGS[(patient + index // 2) % 3] for index in range(1 + patient % 3)]


def is_unfiltered(record):
    """Return whether the question is about the whole stay, because it has no date or unit stay."""
    return not re.search(r"\d{4}-\d\d|patientunitstayid|STRFTIME", record["query"])


def iter_rows(patient):
    """Yield the table and the cells of each row. A stay runs from 08:00 to 20:00 on one day."""
    for number, start_offset in ((1, 0), (2, 400)):
        is_impossible = number == 1 and patient in IMPOSSIBLE_HEIGHT_PATIENTS
        yield (
            "patient",
            {
                "patientunitstayid": patient + 100 * (number - 1),
                "uniquepid": f"001-{patient}",
                "patienthealthsystemstayid": patient,
                "gender": "Female",
                "age": 40 + patient,
                "hospitaladmittime24": "08:00:00",
                "hospitaladmitoffset": -start_offset,
                "unitdischargeoffset": 300,
                "hospitaldischargeoffset": 720 - start_offset,
                "hospitaldischargestatus": "Alive",
                "unittype": "MICU",
                "admissionheight": 16 if is_impossible else 150 + patient + number,
            },
        )

    volume_by_label = {"NS": 500, "P.O.": 10 * patient}
    if patient in NON_VOLUME_PATIENTS:
        volume_by_label |= {"% Meal Eaten": 75, "Total Amount (mcg)-fentaNYL PCA": 250}
    elif patient in TOTAL_PATIENTS:
        volume_by_label |= dict.fromkeys(("Total In", "24 Hr Total"), 500 + 10 * patient)
    elif patient in TOTAL_ONLY_PATIENTS:
        volume_by_label = {"NS": 500, "Total In": 500 + 10 * patient}
    for index, (label, volume) in enumerate(volume_by_label.items()):
        yield (
            "intakeOutput",
            {
                "intakeoutputoffset": 60 + 10 * index,
                "cellpath": f"flowsheet|labels|I&O|Intake (ml)|Generic Intake (ml)|{label}",
                "celllabel": label,
                "cellvaluenumeric": volume,
            },
        )

    for index, drug in enumerate([] if patient in NO_DRUG_PATIENTS else list_drugs(patient)):
        is_nameless = index == 0 and patient in NAMELESS_DRUG_PATIENTS
        yield (
            "medication",
            {
                "drugstartoffset": 60 + 10 * index,
                "drugstopoffset": 200,
                "drugname": "" if is_nameless else drug,
                "drughiclseqno": CODE_BY_DRUG[drug],
                "dosage": "1 mg",
                "routeadmin": "IV",
                "drugordercancelled": "No",
            },
        )

    paths = [f"system|group|{DIAGNOSES[patient % 3]}"]
    if patient in SUSPECTED_DIAGNOSIS_PATIENTS:
        paths.append("neurologic|seizures|seizures|suspected")
    for path in paths:
        yield "diagnosis", {"diagnosisoffset": 60, "diagnosisstring": path, "icd9code": ""}


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    raw_directory = tmp_path_factory.mktemp("eicu")
    rows_by_table = defaultdict(list)
    for patient in PATIENTS:
        for table, cells in iter_rows(patient):
            rows_by_table[table].append({"patientunitstayid": patient} | cells)
    for table, rows in rows_by_table.items():
        with (raw_directory / f"{table}.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
    return ehrqa.generate(
        source="eicu",
        data=raw_directory,
        out=tmp_path_factory.mktemp("dataset") / "out",
        templates=TEMPLATE_IDS,
        n=1400,
        jobs=1,
        progress=False,
    )


@pytest.fixture
def list_records(dataset):
    """Return a function that lists the (patient, record) pairs of one template."""

    def list_records(template_id):
        pairs = [
            (int(re.findall(r"001-(\d+)", record["query"])[0]), record)
            for record in read_records(dataset.folder)
            if record["template_id"] == template_id
        ]
        assert pairs
        return pairs

    return list_records


def test_total_intake_counts_each_volume_once(list_records):
    pairs = list_records("intake.total")
    for patient, record in pairs:
        assert record["answer"] == [500 + 10 * patient]
    assert {patient for patient, _ in pairs} & set(TOTAL_PATIENTS)


def test_fluid_that_only_a_total_includes_is_not_denied(list_records):
    pairs = [pair for pair in list_records("intake.had") if is_unfiltered(pair[1])]
    assert all(record["answer"] == [True] for _, record in pairs)


def test_drug_count_includes_nameless_orders(list_records):
    pairs = [pair for pair in list_records("drug.count") if pair[1]["answer"] != [0]]
    for patient, record in pairs:
        assert record["answer"] == [len(list_drugs(patient))]
    assert {patient for patient, _ in pairs} & set(NAMELESS_DRUG_PATIENTS)


def test_drug_of_nameless_or_missing_order_is_not_denied(list_records):
    pairs = [pair for pair in list_records("drug.had") if is_unfiltered(pair[1])]
    assert pairs
    for patient, record in pairs:
        assert patient not in NO_DRUG_PATIENTS
        assert record["answer"] == [record["value"]["item"] in list_drugs(patient)]


def test_cohort_count_is_asked_although_some_stays_have_no_orders(dataset):
    assert dataset.manifest.templates["cohort.drug.patients"].kept


def test_diagnosis_list_is_not_asked_if_a_diagnosis_is_only_suspected(list_records):
    for patient, record in list_records("diagnosis.list"):
        assert patient not in SUSPECTED_DIAGNOSIS_PATIENTS
        assert record["answer"] == [DIAGNOSES[patient % 3]]


def test_first_height_is_not_replaced_by_the_second(list_records):
    for patient, record in list_records("height.nth_value"):
        if patient in IMPOSSIBLE_HEIGHT_PATIENTS:
            assert "patientunitstayid" in record["query"]


def test_build_reports_missing_table(dataset):
    assert [notice for notice in dataset.manifest.notices if "treatment" in notice]


def test_only_order_independent_template_asks_about_patients_with_several_stays(tmp_path):
    """Each patient has a stay at hospital 1. Even patients have another at hospital 2."""
    patient_lines = [
        "patientunitstayid,uniquepid,patienthealthsystemstayid,hospitalid,wardid,gender,age,"
        "hospitaladmittime24,hospitaladmitoffset,unitdischargeoffset,hospitaldischargeoffset,"
        "hospitaldischargestatus,unittype"
    ]
    treatment_lines = ["patientunitstayid,treatmentoffset,treatmentstring"]
    treatment_by_hospital = {1: "dialysis", 2: "insulin"}
    for patient in PATIENTS:
        for hospital in (1,) if patient % 2 else (1, 2):
            stay = 100 * hospital + patient
            patient_lines.append(
                f"{stay},001-{patient},{stay},{hospital},{stay},Male,50,08:00:00,0,60,60,Alive,MICU"
            )
            treatment_lines.append(f"{stay},30,system|group|{treatment_by_hospital[hospital]}")
    (tmp_path / "patient.csv").write_text("\n".join(patient_lines))
    (tmp_path / "treatment.csv").write_text("\n".join(treatment_lines))
    template_ids = ["procedure.had_at_other_hospital", "ward_stay.nth_ward"]
    options = {"templates": template_ids, "n": 40, "jobs": 1, "progress": False}
    dataset = ehrqa.generate(source="eicu", data=tmp_path, out=tmp_path / "out", **options)

    records = list(read_records(dataset.folder))
    assert {record["template_id"] for record in records} == set(template_ids)
    for record in records:
        values = record["value"]
        patient = int(values["patient_id"].removeprefix("001-"))
        if record["template_id"] == "ward_stay.nth_ward":
            assert (patient % 2, record["answer"]) == (1, [100 + patient])
        else:
            is_elsewhere = values["item"] != treatment_by_hospital[values["hospital"]]
            assert (patient % 2, record["answer"]) == (0, [is_elsewhere])
