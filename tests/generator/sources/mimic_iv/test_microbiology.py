"""Tests of MIMIC-IV's microbiology table."""

from generator.sources.mimic_iv import reader


def test_microbiology_table_has_one_row_per_specimen_test_and_organism(fetch_rows):
    query = """SELECT specimen_id, test_id, test_name, org_name, hadm_id, charttime::VARCHAR
        FROM microbiologyevents"""
    assert fetch_rows(query) == [
        (1, 1, "culture", "e. coli", 10, "2150-03-02 09:00:00"),
        (1, 1, "culture", "yeast", 10, "2150-03-02 09:00:00"),
        (1, 2, "gram stain", None, 10, "2150-03-02 09:00:00"),
        (2, 3, "culture", None, None, "2150-04-02 00:00:00"),
    ]


def test_unnamed_organism_could_be_one_that_the_test_yields_or_the_comment_mentions(
    find_irregular_rows, minimal_csv_by_table
):
    row = "1,10,2150-03-02,2150-03-02 09:00:00,URINE"
    microbiology = f"""subject_id,hadm_id,chartdate,charttime,spec_type_desc,micro_specimen_id,\
test_name,org_name,comments
        {row},1,CULTURE,PROTEUS,
        {row},2,SMEAR,YEAST,
        {row},3,CULTURE,,MIXED FLORA.
        {row},4,KOH,,BUDDING YEAST.
        {row},5,CULTURE,,NO GROWTH."""
    tables = minimal_csv_by_table | {"microbiologyevents": microbiology}
    reason = "a microbiology result that is not negative but names no organism"
    assert find_irregular_rows(reader, tables)("microbiologyevents", "specimen_id", reason) == {
        3: ["proteus", "unnamed"],
        4: ["unnamed", "yeast"],
    }
