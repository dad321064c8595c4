from tests.support.checked_tables import CheckedTables

STAYS = """
    1, 10, 2024-03-10 08:00, 2024-03-25 12:00
    1, 11, 2024-06-01 08:00, 2024-06-05 12:00
"""


def test_event_far_outside_its_stay_has_an_uncertain_time_and_stay():
    tables = CheckedTables(
        admission=STAYS,
        lab="1, 10, 2024-06-02 08:00, urea\n 1, 10, 2024-03-29 08:00, urea",
        vital="1, 10, 2024-03-29 08:00, hr\n 1, 10, 2024-03-09 20:00, hr",
    )
    assert tables.list_marks() == {"lab[0].time", "lab[0].visit", "vital[0].time", "vital[0].visit"}
    assert tables.get_possible_values("lab", 0, "visit") == ["10", "11"]


def test_event_during_a_stay_may_belong_to_it():
    tables = CheckedTables(
        admission=STAYS,
        lab="""
            1, , 2024-06-02 08:00, urea
            1, 99, 2024-03-11 08:00, urea
            1, , 2024-05-01 08:00, urea
            2, , 2024-06-02 08:00, urea
        """,
    )
    assert tables.list_marks() == {"lab[0].visit", "lab[1].visit"}
    assert tables.get_possible_values("lab", 0, "visit") == ["11"]
    assert tables.get_possible_values("lab", 1, "visit") == ["10", "99"]


def test_date_of_admission_may_be_during_the_stay():
    tables = CheckedTables(
        {"lab": {"precision": "day"}},
        admission=STAYS,
        lab="1, , 2024-03-10, urea\n 1, , 2024-03-09, urea",
    )
    assert tables.list_marks() == {"lab[0].visit"}


def test_reading_on_the_ward_keeps_its_time_but_not_its_icu_stay():
    tables = CheckedTables(
        admission=STAYS,
        icu_stay="1, 10, 100, 2024-03-11 08:00, 2024-03-12 08:00",
        vital="1, 10, 2024-03-20 08:00, hr, 80, bpm, 100",
    )
    assert tables.list_marks() == {"vital[0].stay"}


def test_icu_stay_far_outside_its_admission_casts_doubt_on_both():
    tables = CheckedTables(
        admission=STAYS, icu_stay="1, 10, 100, 2024-03-01 08:00, 2024-03-02 08:00"
    )
    assert tables.list_marks() >= {"icu_stay[0].time", "admission[0].time"}
    assert "admission[0].end_time" not in tables.list_marks()
