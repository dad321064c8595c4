"""Tests of MIMIC-IV's diagnosis and prescription tables."""

from generator.sources.mimic_iv import reader


def test_diagnoses_table_resolves_codes_by_icd_version(context, fetch_rows):
    query = "SELECT icd_code, long_title FROM diagnoses_icd JOIN d_icd_diagnoses USING (icd_code)"
    assert fetch_rows(query) == [
        *[("icd10|g20", "parkinson's disease")] * 3,
        ("icd10|k100", "other disorder (k100)"),
        ("icd10|m100", "other disorder (m100)"),
        ("icd10|v100", "cyclist injured by an animal"),
        ("icd9|0389", "unspecified septicemia"),
        ("icd9|v100", "history of a digestive cancer"),
    ]
    assert context.excluded_row_counts["diagnoses_icd"] == {"repeats another row": 1}


def test_untitled_code_could_be_any_code_of_its_category(find_rows):
    assert find_rows("diagnoses_icd", "icd_code", "an ICD code with no title") == {
        "icd10|k109": ["icd10|k100", "icd10|k109"],
        "icd10|zzz": ["icd10|zzz"],
    }


def test_prescriptions_table_parses_doses_and_drops_carriers_and_duplicates(fetch_rows):
    assert fetch_rows("SELECT drug, dose_val_rx, dose_text FROM prescriptions") == [
        ("acetaminophen", None, "325-650 mg"),
        ("aspirin", 81, "81 mg"),  # stops before it starts
        ("aspirin", 81, "81 mg"),  # has no start
        ("heparin", 25000, "25,000 unit"),
        ("insulin", None, "0 unit"),
        ("lactated ringers", 1000, "1000 ml"),
        ("lorazepam", 0.5, "0.5 mg"),
    ]


def test_prescriptions_table_merges_forms_of_one_order_but_not_two_orders(
    read_csv_source, minimal_csv_by_table
):
    order = "1,10,2150-03-02 08:00:00,2150-03-03 08:00:00,MAIN,Senna,1,TAB,PO"
    prescriptions = f"""subject_id,hadm_id,starttime,stoptime,drug_type,drug,dose_val_rx,\
dose_unit_rx,route,poe_id,prod_strength
        {order},1-1,tablet
        {order},1-1,syrup
        {order},1-2,tablet"""
    context, _ = read_csv_source(reader, minimal_csv_by_table | {"prescriptions": prescriptions})
    assert context.count_rows("prescriptions") == 2
