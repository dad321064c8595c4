from generator.sources.user_map.reader import check_map
from tests.support.user_map import LABS_CSV, MAP_YAML, VISITS_CSV, fetch_roles

CLINIC_KIND_YAML = (
    "  clinic: {table: visits, where: class = 'out', patient: mrn, visit: visit_id, time: start}\n"
)


def test_clinic_visit_of_a_custom_kind_is_no_hospital_stay(read_clinic):
    map_yaml = MAP_YAML + "    encounter: visit_id\n" + CLINIC_KIND_YAML
    context, layout = read_clinic(map_yaml)
    lab_rows = fetch_roles(context, layout, "lab", "encounter", "visit")
    assert lab_rows == [("10", 10), ("20", None), ("30", 30)]
    assert fetch_roles(context, layout, "admission", "visit") == [(10,), (30,)]
    assert fetch_roles(context, layout, "clinic", "visit") == [(20,)]


def test_row_with_no_patient_gets_the_patient_of_its_visit(read_clinic):
    context, layout = read_clinic(
        labs=LABS_CSV.replace("\n1,10", "\n,10").replace("\n2,20", "\n,20"),
        visits=VISITS_CSV.replace("30,3,", "30,,"),
    )
    assert fetch_roles(context, layout, "lab", "value", "patient") == [(5, 1), (6, 2), (7, 3)]
    assert fetch_roles(context, layout, "admission", "visit", "patient") == [(10, 1), (30, 3)]


def test_visit_with_an_empty_class_is_doubtful_and_so_are_references_to_it(write_clinic):
    warnings = "\n".join(check_map(*write_clinic(visits=VISITS_CSV.replace("3,in", "3,"))))
    assert "visits: 1 irregular row(s): an empty cell" in warnings
    assert "labs: 1 irregular row(s): a visit that may or may not" in warnings
