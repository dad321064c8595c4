from datetime import datetime

NOW = datetime(2105, 12, 31, 23, 59)


def test_shift_is_whole_days_and_constant_per_patient(small_database, fetch_rows):
    query = """
        SELECT DISTINCT charttime - to_days(valuenum::INTEGER) = admittime + to_hours(2),
            admittime::TIME::VARCHAR
        FROM labevents JOIN admissions USING (hadm_id)
    """
    assert set(fetch_rows(small_database, query)) == {(True, "10:00:00")}


def test_shifted_histories_end_between_2100_and_now(database, fetch_rows):
    last_stay_query = """
        SELECT year(max(coalesce(dischtime, admittime))) FROM admissions GROUP BY subject_id
    """
    last_stay_years = [year for (year,) in fetch_rows(database, last_stay_query)]
    assert sum(year >= 2104 for year in last_stay_years) > len(last_stay_years) / 2

    time_columns_query = """
        SELECT table_name, column_name FROM duckdb_columns()
        WHERE data_type = 'TIMESTAMP' AND NOT internal
    """
    max_times_query = " UNION ALL ".join(
        f"SELECT max({column}) FROM {table}"
        for table, column in fetch_rows(database, time_columns_query, ["train"])
    )
    latest_time = max(time for (time,) in fetch_rows(database, max_times_query) if time)
    assert latest_time <= NOW == database.description.now

    last_event_query = """
        SELECT year(max(time)) FROM (
            SELECT subject_id, intime AS time FROM transfers
            UNION ALL SELECT subject_id, charttime FROM labevents
        ) GROUP BY subject_id
    """
    assert min(fetch_rows(database, last_event_query)) >= (2100,)


def test_shift_masks_the_future_of_an_ongoing_stay(small_database, fetch_rows):
    ongoing_stays_query = """
        SELECT discharge_location, hospital_expire_flag, dod,
            (SELECT count(*) FROM diagnoses_icd AS d WHERE d.hadm_id = a.hadm_id),
            (SELECT count(org_name) FROM microbiologyevents AS m WHERE m.hadm_id = a.hadm_id),
            (SELECT count(*) FROM cost AS c WHERE c.hadm_id = a.hadm_id)
                - date_diff('day', admittime, TIMESTAMP '2105-12-31')
        FROM admissions AS a JOIN patients USING (subject_id) WHERE dischtime IS NULL
    """
    # There is one charge for each day's lab test, including today's, and none for a diagnosis.
    assert fetch_rows(small_database, ongoing_stays_query) == [(None, None, None, 0, 0, 1)] * 7
    icu_rows = fetch_rows(small_database, "SELECT outtime IS NULL, last_careunit FROM icustays")
    assert set(icu_rows) == {(True, None), (False, "sicu")}
    deaths_query = """
        SELECT DISTINCT dod = dischtime::DATE, hospital_expire_flag
        FROM patients JOIN admissions USING (subject_id)
        WHERE subject_id % 2 = 1 AND hadm_id >= 200 AND dischtime IS NOT NULL
    """
    assert set(fetch_rows(small_database, deaths_query)) == {(True, 1)}
    assert small_database.description.left_out["diagnoses_icd"] == {"not yet recorded at now": 7}


def test_age_after_shift_is_completed_years_at_admission(database, fetch_rows):
    query = "SELECT dob, admittime, age FROM admissions JOIN patients USING (subject_id)"
    for birth, admission, age in fetch_rows(database, query):
        if birth:
            is_before_birthday = (admission.month, admission.day) < (birth.month, birth.day)
            assert age == admission.year - birth.year - is_before_birthday
        else:
            assert age == 91
