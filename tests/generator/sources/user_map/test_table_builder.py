import pytest

from generator.build.output_columns import get_output_column_types
from generator.sources.user_map.reader import check_map
from tests.support.user_map import (
    CODED_CSV,
    DIAGNOSIS_KIND_YAML,
    ICD_CSV,
    LABS_CSV,
    MAP_YAML,
    fetch_sorted_rows,
    format_csv,
    generate_records,
)


def test_output_has_only_mapped_columns_and_inpatient_visits(read_clinic):
    context, layout = read_clinic()
    assert list(get_output_column_types(context, "people")) == ["mrn", "sex"]
    assert fetch_sorted_rows(context, "SELECT visit_id FROM visits") == [(10,), (30,)]
    lab_visits = fetch_sorted_rows(context, "SELECT mrn, visit_id FROM labs")
    assert lab_visits == [(1, 10), (2, None), (3, 30)]
    assert (layout.should_shift_times, layout.now) == (False, None)


def test_invalid_rows_are_counted_when_patients_are_sampled(read_clinic):
    rows_without_known_patient = ",,2024-01-01,urea,1\n9,,2024-01-01,urea,1\n"
    rows_without_time = "1,,,urea,1\n2,,,urea,1\n3,,,urea,1\n"
    context, _ = read_clinic(
        patient_count=2, labs=LABS_CSV + rows_without_known_patient + rows_without_time
    )
    assert context.excluded_row_counts["labs"] == {
        "no patient": 1,
        "patient is not in the table of patients": 1,
    }
    assert context.count_rows("labs") == 4


def test_where_on_the_patient_kind_also_drops_events(read_clinic):
    context, _ = read_clinic(MAP_YAML.replace("sex: Sex", "sex: Sex, where: sex = 'M'"))
    assert fetch_sorted_rows(context, "FROM cohort") == [(2,), (3,)]
    assert fetch_sorted_rows(context, "SELECT mrn FROM labs") == [(2,), (3,)]


def test_patient_id_can_be_an_expression(read_clinic):
    map_yaml = "kinds: {weight: {table: body, patient: site || '-' || id, time: day, value: kg}}"
    body_csv = "site,id,day,kg\na,1,2024-01-01,60\nb,1,2024-01-01,70\n"
    context, _ = read_clinic(map_yaml, body=body_csv)
    assert fetch_sorted_rows(context, "FROM cohort") == [("a-1",), ("b-1",)]


def test_roles_joined_from_a_patient_table_are_materialized(read_clinic):
    context, layout = read_clinic(MAP_YAML + DIAGNOSIS_KIND_YAML, coded=CODED_CSV, icd=ICD_CSV)
    diagnoses = fetch_sorted_rows(context, "SELECT mrn, title FROM coded")
    assert diagnoses == [(1, "diabetes"), (3, "type 2 diabetes"), (3, None)]
    assert "icd" not in layout.tables


def test_lookup_join_is_preserved(read_clinic):
    map_yaml = MAP_YAML.replace("item: Test", "joins: {tests: test}\n    item: tests.label")
    _, layout = read_clinic(map_yaml, tests="test,label\nurea,Blood urea\niron,Serum iron\n")
    assert layout.schema_map.kinds["lab"].roles["item"] == "tests.label"
    assert layout.tables["tests"].patient_sql is None


def test_wide_table_supplies_several_kinds_with_computed_roles(read_clinic):
    map_yaml = """kinds:
      weight: {table: body, where: lb > 0, patient: id, time: day, value: lb / 2, unit: "'kg'"}
      height: {table: body, where: cm IS NOT NULL, patient: id, time: day, value: cm}
    """
    body_csv = "id,day,lb,cm\na,2024-01-01,100,\nb,2024-01-01,,170\n"
    context, layout = read_clinic(map_yaml, body=body_csv)
    weight = layout.schema_map.kinds["weight"]
    select_sql = f"SELECT id, {weight.roles['value']}, {weight.roles['unit']} FROM body"
    assert fetch_sorted_rows(context, f"{select_sql} WHERE {weight.where}") == [("a", 50, "kg")]
    assert context.count_rows("body") == 2


def test_empty_cells_of_a_wide_table_are_no_events(write_clinic):
    map_yaml = """kinds:
      weight: {table: body, where: kg > 0, patient: id, time: day, value: kg}
      height: {table: body, patient: id, time: day, value: cm}
    """
    body_csv = "id,day,kg,cm\na,2024-01-01,60,\nb,2024-01-01,,170\nb,2024-01-02,,\n"
    warnings = check_map(*write_clinic(map_yaml, body=body_csv))
    assert warnings == ["body: 1 rows left out: not chosen by `where`."]


@pytest.mark.parametrize("label", ["Total", "Grand total:", "1 Total"])
def test_summary_row_is_no_patient(read_clinic, label):
    map_yaml = "kinds: {lab: {table: labs, patient: mrn, time: When, item: test}}"
    context, _ = read_clinic(map_yaml, labs=f"{LABS_CSV}{label},,,,18\n")
    assert fetch_sorted_rows(context, "FROM cohort") == [(1,), (2,), (3,)]
    assert context.excluded_row_counts == {"labs": {"a summary row": 1}}


def test_irregular_row_never_gives_a_wrong_count(write_clinic):
    map_yaml = """kinds:
      lab: {table: labs, where: status <> 'void', patient: id, time: taken, item: test}"""
    rows = [
        (patient, f"2024-01-0{day + 1} 09:00", "urea", "final")
        for patient in range(24)
        for day in range(patient % 5 + 1)
    ]
    rows += [(0, "", "urea", "final"), (1, "2024-01-08 09:00", "", "final")]
    rows += [(2, "2024-01-08 09:00", "urea", ""), (3, "2024-01-08 09:00", "urea", "void")]
    rows += [(4, "2024-01-08 09:00", "Urea", "final")]
    paths = write_clinic(map_yaml, labs=format_csv("id,taken,test,status", rows))
    count_by_patient = {
        int(record["value"]["patient_id"]): record["answer"]
        for record in generate_records(*paths, ["lab.count_named"])
        if not any(record["t_tag"])
    }
    expected_counts = {patient: [patient % 5 + 1] for patient in range(3, 24)} | {0: [2], 4: [6]}
    assert count_by_patient.items() <= expected_counts.items()
    assert len(count_by_patient) >= 12


def test_date_among_times_is_irregular_unless_the_map_says_otherwise(write_clinic):
    labs_csv = LABS_CSV.replace("04 10:00", "04")
    expected_warning = "labs: 1 irregular row(s): a date with no time of day."
    assert expected_warning in check_map(*write_clinic(labs=labs_csv))
    map_yaml = MAP_YAML + "    some_dates_only: false\n"
    assert expected_warning not in check_map(*write_clinic(map_yaml, labs=labs_csv))
