"""The note templates ask only about names that give a grammatical and sensible question."""

import pytest

from generator.generation.generate import generate_dataset
from generator.generation.recipe import build_recipe
from tests.support.notes import build_brat_files, build_modify_lines

# Each is (label, name, label of the value, value), and is in every note.
FACTS = [
    ("Sign_symptom", "rash", "Biological_structure", "elbow"),
    ("Sign_symptom", "plaque", "Biological_structure", "aorta"),
    ("Sign_symptom", "diminished in bulk", "Biological_structure", "thigh"),
    ("Sign_symptom", "signs of erosion", "Biological_structure", "tibia"),
    ("Sign_symptom", "right -sided ache", "Biological_structure", "flank"),
    ("Sign_symptom", "slight", "Biological_structure", "knee"),
    ("Sign_symptom", "multiple ulcers", "Biological_structure", "mouth"),
    ("Disease_disorder", "multiple myeloma", "Biological_structure", "spine"),
    ("Sign_symptom", "belly cramps", "Biological_structure", "epigastrium"),
    ("Disease_disorder", "gastritis", "Biological_structure", "stomach"),
    ("Sign_symptom", "fever", "Severity", "slight"),
    ("Diagnostic_procedure", "ultrasound", "Biological_structure", "neck"),
    ("Diagnostic_procedure", "biopsy", "Biological_structure", "liver"),
    ("Diagnostic_procedure", "glucose", "Biological_structure", "CSF"),
    ("Medication", "heparin", "Administration", "subcutaneous"),
    ("Medication", "oseltamivir", "Administration", "IV"),
    ("Medication", "diazepam PR", "Administration", "PR"),
]
MEASUREMENT = ("Diagnostic_procedure", "glucose", "Lab_value", "40 mg/dL")
EXPECTED_NAMES = {
    "note.case.problem_site": {"rash", "plaque", "multiple myeloma", "belly cramps"},
    "note.case.test_site": {"ultrasound", "biopsy"},
    "note.medication.route": {"heparin", "oseltamivir"},
}


def build_note(facts, note_number):
    markup = " ".join("Then [{}|{}], [{}|{}].".format(*fact) for fact in facts)
    lines = build_modify_lines(*((2 * index + 2, 2 * index + 1) for index in range(len(facts))))
    # Notes with the same text would go to the same split.
    return build_brat_files(f"Case {note_number}. {markup}", *lines, note_id=str(note_number))


@pytest.mark.parametrize(("note_count", "is_rare_name_asked"), [(5, True), (40, False)])
def test_questions_use_only_suitable_names(
    note_count, is_rare_name_asked, tmp_path, write_note_files, read_raw_records
):
    files = build_note([MEASUREMENT], note_count)
    rare_names = [f"uplift{note_number}" for note_number in range(note_count)]
    for note_number, name in enumerate(rare_names):
        rare_fact = ("Sign_symptom", name, "Biological_structure", "cecum")
        files |= build_note([*FACTS, rare_fact], note_number)
    recipe = build_recipe(
        source="maccrobat",
        data=write_note_files(files),
        templates=list(EXPECTED_NAMES),
        n=1000,
        jobs=1,
    )
    generate_dataset(recipe, tmp_path / "out", progress=False)

    names_by_template = {template_id: set() for template_id in EXPECTED_NAMES}
    for record in read_raw_records(tmp_path / "out"):
        if record["split"] == "train":
            names_by_template[record["template_id"]].add(record["value"]["item"])
    problem_names = names_by_template["note.case.problem_site"]
    assert bool(problem_names.intersection(rare_names)) == is_rare_name_asked
    problem_names.difference_update(rare_names)
    assert names_by_template == EXPECTED_NAMES
