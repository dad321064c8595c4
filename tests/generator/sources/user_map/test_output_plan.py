import ehrqa
from tests.support.user_map import fetch_roles, format_csv, generate_records

# Every value that must not be published contains "secret".
MAP_YAML = """deidentified: true
kinds:
  patient:
    table: people
    where: name <> 'Secret Tester'
    patient: mrn
    sex: left(profile, 1)
  lab:
    table: events
    where: clinician NOT IN ('Dr Secret') AND tests.panel <> 'secret panel'
    joins: {tests: accession}
    patient: mrn
    time: taken
    item: tests.label
  allergy:
    {table: events, where: clinician = 'Dr Secret', patient: mrn, time: taken, item: "'latex'"}
"""


def test_no_output_file_has_an_unmapped_value_or_a_filter_literal(write_clinic, tmp_path):
    people = [(i, f"Secret Person {i}", "F secret") for i in range(12)]
    events = [
        (i % 12, f"2024-01-{i % 28 + 1:02} 09:00", f"secret-{i % 3}", f"Dr Secret{'a' * (i % 5)}")
        for i in range(90)
    ]
    tests = [(f"secret-{i}", label, "secret x") for i, label in enumerate(["urea", "iron", "zinc"])]
    events.append((1, "2024-01-02 10:00", "x", "Dr Secret"))  # kept, but only as an allergy
    paths = write_clinic(
        MAP_YAML,
        people=format_csv("mrn,name,profile", [*people, (99, "Secret Tester", "M")]),
        events=format_csv("mrn,taken,accession,clinician", events),
        tests=format_csv("accession,label,panel", [*tests, ("x", "secret test", "secret panel")]),
    )
    records = generate_records(*paths, ["patient.sex", "lab.count_named"])
    assert {record["value"]["patient_id"] for record in records} <= set(range(12))
    assert any("JOIN tests" in record["query"] for record in records)
    ehrqa.export(tmp_path / "out", "release", tmp_path / "out_release")
    paths = [path for path in tmp_path.glob("out*/**/*") if path.is_file()]
    assert {".sqlite", ".duckdb", ".json", ".jsonl"} <= {path.suffix for path in paths}
    assert [path.name for path in paths if b"secret" in path.read_bytes().lower()] == []


def test_row_with_no_dictionary_entry_is_kept_without_a_name(read_clinic):
    map_yaml = """kinds:
      lab: {table: labs, joins: {tests: test}, patient: mrn, time: When, item: tests.label}"""
    context, layout = read_clinic(map_yaml, tests="test,label\nzinc,Zinc\nurea,Urea\n")
    rows = fetch_roles(context, layout, "lab", "patient", "item")
    assert rows == [(1, "Urea"), (2, "Urea"), (3, None)]
