import sqlite3
from contextlib import closing

import pytest

from generator.build.builder import build
from generator.sources.user_map.reader import check_map
from templates.common.errors import EhrqaError
from tests.support.user_map import (
    CODED_CSV,
    DIAGNOSIS_KIND_YAML,
    ICD_CSV,
    LABS_CSV,
    MAP_YAML,
    PEOPLE_CSV,
)


@pytest.mark.parametrize(
    ("old_text", "new_text", "message"),
    [
        ("  lab:", "  labs:", r"clinic\.yaml:10: unknown kind 'labs'.*'lab'"),
        ("value:", "vaule:", r"clinic\.yaml:16: unknown role 'vaule'.*'value'"),
        ("    time: When\n", "", "'lab' needs the role `time`"),
        ("table: labs", "table: lab", r"yaml:11: .*no table 'lab'.*'labs'"),
        ("item: Test", "item: tests", r"yaml:15: .*labs\.csv has no column"),
        ("item: Test", "item: (SELECT 1)", "nor an expression on one row"),
        ("item: Test", "item: nosuch(test)", r"yaml:10: .*nosuch"),
        ("(mg/dL)\n", "(mg/dL)\nshift: true\nnow: 2024-01-01\n", "Remove `now` or `shift`"),
    ],
)
def test_check_map_rejects_invalid_map(write_clinic, old_text, new_text, message):
    with pytest.raises(EhrqaError, match=message):
        check_map(*write_clinic(MAP_YAML.replace(old_text, new_text)))


@pytest.mark.parametrize(
    ("map_yaml", "csv_by_table", "message"),
    [
        (
            MAP_YAML,
            {"people": PEOPLE_CSV + "1,Al,M\n"},
            r"people\.csv:2 and .*:5: duplicate key: mrn 1",
        ),
        (
            MAP_YAML,
            {"labs": LABS_CSV + "1,30,2024-01-04,urea,1\n"},
            "visit 30 belongs to patient 3 in visits",
        ),
        (
            MAP_YAML,
            {"labs": LABS_CSV + "1,10,01/02/2024,urea,1\n"},
            r"(?s)labs\.csv:5: column When.*dates:",
        ),
        (
            MAP_YAML + DIAGNOSIS_KIND_YAML,
            {"coded": CODED_CSV, "icd": ICD_CSV + "250.0,other\n"},
            "duplicate key",
        ),
    ],
    ids=["duplicate patient", "visit of another patient", "ambiguous date", "duplicate lookup key"],
)
def test_check_map_rejects_invalid_data(write_clinic, map_yaml, csv_by_table, message):
    with pytest.raises(EhrqaError, match=message):
        check_map(*write_clinic(map_yaml, **csv_by_table))


def test_sqlite_and_csv_inputs_build_the_same_database(write_clinic, tmp_path):
    map_path, data_directory = write_clinic(MAP_YAML + "shift: true\n")
    sqlite_path = tmp_path / "clinic.db"
    with closing(sqlite3.connect(sqlite_path)) as connection, connection:
        for csv_path in data_directory.iterdir():
            header, *rows = (line.split(",") for line in csv_path.read_text().splitlines())
            definitions = ", ".join(f"[{column}] NUMERIC" for column in header)
            placeholders = ", ".join("?" * len(header))
            connection.execute(f"CREATE TABLE {csv_path.stem} ({definitions})")
            connection.executemany(f"INSERT INTO {csv_path.stem} VALUES ({placeholders})", rows)
    csv_database = build(map_path, data_directory, tmp_path / "from_csv", progress=False)
    sqlite_database = build(map_path, sqlite_path, tmp_path / "from_sqlite", progress=False)
    assert sqlite_database.description == csv_database.description
    assert csv_database.description.now.year == 2105


def test_notes_attach_unless_a_user_table_has_a_note_table_name(write_clinic, tmp_path):
    notes_directory = tmp_path / "notes"
    notes_directory.mkdir()
    (notes_directory / "10.txt").write_text("senna")
    (notes_directory / "10.ann").write_text("T1\tDrug 0 5\tsenna\n")

    def build_with_lab_table(table):
        map_yaml = MAP_YAML.replace("table: labs", f"table: {table}")
        paths = write_clinic(map_yaml, **{table: LABS_CSV})
        return build(*paths, tmp_path / "db", notes=notes_directory, progress=False)

    row_counts = build_with_lab_table("claim").description.rows
    assert row_counts.items() >= {"claim": 3, "notes": 1}.items()
    with pytest.raises(EhrqaError, match="a table named notes"):
        build_with_lab_table("notes")


@pytest.mark.parametrize("role", ["hospital_id", "wardid", "icd9_code"])
def test_read_source_accepts_custom_role_similar_to_a_source_specific_one(read_clinic, role):
    _, layout = read_clinic(MAP_YAML.replace("    item: Test", f"    {role}: Test\n    item: Test"))
    assert role in layout.schema_map.kinds["lab"].roles
