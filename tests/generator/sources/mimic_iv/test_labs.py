"""Tests of MIMIC-IV's lab tables."""

from generator.sources.mimic_iv import reader


def test_lab_labels_distinguish_test_fluid_and_unit(fetch_rows):
    query = """SELECT label, valuenum, valueuom, value_text, hadm_id
        FROM labevents JOIN d_labitems USING (itemid)"""
    assert fetch_rows(query) == [
        ("d-dimer (ng/ml feu)", 900, "ng/ml feu", None, 10),
        ("d-dimer (ng/ml)", 500, "ng/ml", None, 10),
        ("glucose", 101, "mg/dl", None, 10),  # drawn in the emergency department
        ("glucose", 102, "mg/dl", None, 10),  # at the moment of discharge
        ("glucose", 103, "mg/dl", None, None),  # a second later
        ("glucose (cerebrospinal fluid)", 60, "mg/dl", None, 10),
        ("glucose (cerebrospinal fluid)", None, "mg/dl", ">100", 10),
        ("glucose (urine)", None, "mg/dl", "neg", None),  # before any admission
        ("temperature (blood gas)", 37, None, None, 10),
    ]


def test_unnamed_lab_item_could_be_any_test_that_may_have_its_unit(find_rows):
    # Item 6 has no unit. D-dimer in ng/ml is item 5 or 1000005, according to its label's rank.
    [possible_ids] = find_rows("labevents", "itemid", "a lab test with no name").values()
    assert {int(item_id) % 1_000_000 for item_id in possible_ids} == {5, 6, 7}


def test_lab_events_table_reads_results_in_comments(
    read_csv_source, csv_by_table, minimal_csv_by_table
):
    row = "1,10,1,2150-03-02 08:00:00,mg/dL,,"
    lab_events = f"""subject_id,hadm_id,itemid,charttime,valueuom,ref_range_lower,\
ref_range_upper,value,valuenum,comments
        {row},,,<0.01.  Repeat in an hour.
        {row},___,5,<5*.
        {row},90,90,>126 suggests diabetes.
        {row},,,Not done."""
    tables = {"d_labitems": csv_by_table["d_labitems"], "labevents": lab_events}
    context, _ = read_csv_source(reader, minimal_csv_by_table | tables)
    rows = context.db.sql("SELECT valuenum, value_text FROM labevents ORDER BY ALL").fetchall()
    assert rows == [(90, None), (None, "<0.01"), (None, "<5*")]
