"""Tests of MIMIC-IV's patient, admission, ICU stay and transfer tables."""

from generator.sources.mimic_iv import reader


def test_patient_and_admission_tables_derive_columns_and_count_dropped_rows(context, fetch_rows):
    assert fetch_rows("SELECT subject_id, gender, dob::VARCHAR, dod::VARCHAR FROM patients") == [
        (1, "f", "2100-01-01", None),
        (2, "m", None, "2150-03-03"),  # over 89, and the death is only in the admission
    ]
    assert fetch_rows("SELECT hadm_id, language, via_emergency FROM admissions") == [
        (10, None, True),
        (11, None, False),
        (20, "en", False),
    ]
    assert context.excluded_row_counts["patients"] == {"never admitted": 1}


def test_transfers_with_no_unit_or_no_end_are_irregular_unless_they_are_discharges(find_rows):
    assert find_rows("transfers", "transfer_id", "a transfer to an unnamed unit").keys() == {4}
    reason = "an emergency visit with no end time"
    assert find_rows("transfers", "transfer_id", reason).keys() == {3}


def test_birth_date_derived_from_anchor_age_is_irregular(find_rows):
    reason = "a birth date of which only the year is known"
    assert find_rows("patients", "subject_id", reason).keys() == {1}


def test_stay_that_only_events_refer_to_is_irregular(find_rows):
    reason = "a stay that has events but is not on record"
    assert find_rows("icustays", "stay_id", reason).keys() == {999}
    reason = "an event in another patient's stay"
    assert find_rows("diagnoses_icd", "subject_id", reason).keys() == {1}


def test_conflicting_records_of_a_death_are_irregular(find_irregular_rows, csv_by_table):
    header = csv_by_table["admissions"].splitlines()[0]
    stay = "2150-03-01 10:00:00,2150-03-03 12:00:00"
    find_rows = find_irregular_rows(
        reader,
        {
            "patients": """subject_id,gender,anchor_age,anchor_year,dod
                1,F,50,2150,2150-03-03
                2,F,50,2150,2150-03-02
                3,F,50,2150,""",
            "admissions": f"""{header}
                1,10,{stay},2150-03-03 11:00:00,,1,URGENT,OR,DIED,X,EN,
                2,20,{stay},2150-03-03 11:00:00,,1,URGENT,OR,DIED,X,EN,
                3,30,{stay},,,0,URGENT,OR,DIED,X,EN,""",
        },
    )
    assert find_rows("patients", "subject_id", "the records of a death disagree").keys() == {2, 3}
    reason = "the outcome of a stay is missing or contradicted"
    assert find_rows("admissions", "hadm_id", reason).keys() == {30}
