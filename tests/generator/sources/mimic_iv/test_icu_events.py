"""Tests of MIMIC-IV's ICU tables."""


def test_chart_events_table_merges_items_and_converts_to_metric_units(fetch_rows):
    query = """SELECT hour(charttime), label, valuenum, valueuom, normal_high
        FROM chartevents JOIN d_items USING (itemid)"""
    assert fetch_rows(query) == [
        (1, "temperature", 37, "°c", 38.1),
        (2, "temperature", 40, "°c", 38.1),  # the 99 in the Celsius item is impossible
        (3, "systolic blood pressure", 121, "mmhg", 120),
        (4, "systolic blood pressure", 110, "mmhg", 120),
        (5, "height", 177.8, "cm", None),
        (7, "heart rate", 80, "bpm", 100),
        (8, "heart rate", 81, "bpm", 100),
        (9, "heart rate", 9999, "bpm", 100),  # left to the checks that all sources share
        (10, "heart rate", None, "bpm", 100),
    ]


def test_chart_events_table_links_reading_to_the_stay_that_contains_it(fetch_rows):
    query = "SELECT hadm_id, stay_id FROM chartevents WHERE valuenum = 81"
    assert fetch_rows(query) == [(10, 100)]


def test_blank_reading_and_fluid_with_no_volume_are_irregular(find_rows):
    assert find_rows("chartevents", "hour(charttime)", "a blank reading").keys() == {10}
    assert find_rows("inputevents", "hour(starttime)", "no number").keys() == {4}
    assert find_rows("outputevents", "hour(charttime)", "no number").keys() == {3}


def test_input_events_table_has_administered_volumes(fetch_rows):
    assert fetch_rows("SELECT label, totalamount FROM inputevents JOIN d_items USING (itemid)") == [
        ("gu irrigant volume in", 30),
        ("nacl 0.9%", 20),
        ("nacl 0.9%", 100),
        ("nacl 0.9%", 150),
        ("nacl 0.9%", None),
    ]
    assert fetch_rows("SELECT value FROM outputevents") == [(0,), (40,), (None,)]


def test_items_table_keeps_only_unambiguous_abbreviations(fetch_rows):
    query = """SELECT abbreviation, label FROM d_items
        WHERE abbreviation <> label AND linksto <> 'chartevents'"""
    assert fetch_rows(query) == [("gu in", "gu irrigant volume in"), ("ns", "nacl 0.9%")]
