from generator.build.builder import build


def test_shuffle_permutes_values_within_each_split(
    small_database, raw_directory, fetch_rows, tmp_path
):
    shuffled_database = build("mimic-iv", raw_directory, tmp_path / "db", shuffle_values=True)
    for columns in ("subject_id, hadm_id, charttime", "itemid, valuenum"):
        query = f"SELECT {columns} FROM labevents ORDER BY ALL"
        assert fetch_rows(shuffled_database, query) == fetch_rows(small_database, query)

    # In the raw files, itemid equals subject_id, so it identifies the donor.
    id_pairs = fetch_rows(shuffled_database, "SELECT subject_id, itemid FROM labevents")
    assert sum(patient_id != donor_id for patient_id, donor_id in id_pairs) > len(id_pairs) / 2
    split_by_id = {
        int(patient_id): split
        for split, ids in small_database.description.patients.items()
        for patient_id in ids
    }
    assert all(
        split_by_id[patient_id] == split_by_id[donor_id] for patient_id, donor_id in id_pairs
    )

    specimens_query = """
        SELECT count(DISTINCT spec_type_desc), count(DISTINCT org_name)
        FROM microbiologyevents WHERE org_name IS NOT NULL GROUP BY specimen_id
    """
    assert set(fetch_rows(shuffled_database, specimens_query)) == {(1, 2)}


def test_cost_table_has_one_price_per_item_in_both_partitions(demo_database, fetch_rows):
    for table, lookup_join, item_column in (
        ("prescriptions", "", "drug"),
        ("labevents", "", "itemid"),
        ("diagnoses_icd", "JOIN d_icd_diagnoses USING (icd_code)", "long_title"),
    ):
        query = f"""
            SELECT DISTINCT {item_column}, cost FROM {table} AS event {lookup_join}
            JOIN cost ON event_type = '{table}' AND event_id = event.row_id
        """
        item_prices = set(fetch_rows(demo_database, query))
        assert len(item_prices) == len(dict(item_prices)) > 100
        assert len({price for _, price in item_prices}) > len(item_prices) / 2
