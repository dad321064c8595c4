from datetime import datetime

from tests.support.checked_tables import CheckedTables, parse_times


def test_stay_that_ends_before_it_starts_keeps_both_times_as_uncertain():
    tables = CheckedTables(
        {"diagnosis": {"precision": "visit"}},
        admission="1, 10, 2024-03-10 08:00, 2024-03-10 07:40",
        diagnosis="1, 10, 2024-03-10 08:00",
    )
    assert tables.list_marks() == {
        "admission[0].time",
        "admission[0].end_time",
        "diagnosis[0].time",
    }
    assert tables.fetch_column("admission", "end_time") == [datetime(2024, 3, 10, 7, 40)]


def test_order_that_ends_before_it_starts_loses_only_its_end():
    tables = CheckedTables(drug="1, , 2024-03-10 08:00, 2024-03-09 07:00, heparin")
    assert tables.list_marks() == {"drug[0].end_time"}
    assert tables.fetch_column("drug", "end_time") == [None]
    assert tables.get_time_range("drug", 0, "end_time") == parse_times("2024-03-10 08:00", None)


def test_midnight_end_on_the_day_of_the_start_is_a_date():
    tables = CheckedTables(admission="1, 10, 2024-03-10 08:00, 2024-03-10")
    assert tables.list_marks() == {"admission[0].end_time"}
    assert tables.get_time_range("admission", 0, "end_time") == parse_times(
        "2024-03-10 08:00", "2024-03-10 23:59:59"
    )


def test_open_stay_has_ended_if_a_later_stay_a_death_or_a_discharge_follows():
    tables = CheckedTables(
        patient="2, , 2024-03-20 10:00",
        admission="""
            1, 10, 2024-03-10 08:00
            1, 11, 2024-05-01 08:00
            2, 20, 2024-03-10 08:00
            3, 30, 2024-03-10 08:00, 2024-03-15 08:00
        """,
        icu_stay="3, 30, 300, 2024-03-11 08:00\n 1, 11, 110, 2024-05-02 08:00",
    )
    assert tables.list_marks() == {
        "admission[0].end_time",
        "admission[2].end_time",
        "icu_stay[0].end_time",
    }
    assert tables.get_time_range("admission", 0, "end_time") == parse_times(
        "2024-03-10 08:00", "2024-05-01 08:00"
    )


def test_stay_that_is_open_years_before_now_is_not_ongoing():
    tables = CheckedTables(
        layout_options={"should_shift_times": False, "now": datetime(2024, 6, 1)},
        admission="1, 10, 2021-03-10 08:00\n 2, 20, 2024-03-10 08:00",
    )
    assert tables.list_marks() == {"admission[0].end_time"}


def test_overlapping_admissions_are_uncertain_and_adjacent_ones_are_not():
    tables = CheckedTables(
        admission="""
            1, 10, 2024-03-10 08:00, 2024-03-15 12:00
            1, 11, 2024-03-15 10:00, 2024-03-20 12:00
            2, 20, 2024-03-10 08:00, 2024-03-15 12:00
            2, 21, 2024-03-11 08:00, 2024-03-12 12:00
            3, 30, 2024-03-10 08:00, 2024-03-15 12:00
            3, 31, 2024-03-15 12:00, 2024-03-20 12:00
        """
    )
    assert tables.list_marks() == {
        "admission[0].end_time",
        "admission[1].time",
        "admission[2]",
        "admission[3]",
    }
