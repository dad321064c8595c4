from datetime import date, datetime

from generator.build.patient_histories import read_patient_histories
from tests.support.checked_tables import CheckedTables


def read_histories(**csv_by_table):
    tables = CheckedTables(layout_options={"should_shift_times": False}, **csv_by_table)
    tables.context.sample_cohort("SELECT patient FROM admission")
    histories, latest_time = read_patient_histories(tables.context, tables.layout)
    return {history.id: history for history in histories}, latest_time


def test_history_does_not_follow_a_placeholder_or_a_time_far_outside_its_stay():
    history_by_id, latest_time = read_histories(
        admission="1, 10, 2024-03-10 08:00, 9999-12-31\n 2, 20, 2024-03-10 08:00, 2024-03-15 12:00",
        lab="1, 10, 2024-03-12 09:00, urea\n 2, 20, 2027-03-11 09:00, urea",
    )
    assert history_by_id["1"].last_day == date(2024, 3, 12)
    assert history_by_id["2"].last_day == date(2024, 3, 15)
    assert latest_time == datetime(2024, 3, 15, 12)


def test_only_a_stay_that_is_certainly_open_is_ongoing():
    history_by_id, _ = read_histories(
        admission="""
            1, 10, 2024-03-10 08:00
            2, 20, 2024-03-10 08:00, 9999-12-31
            3, 30, 2024-03-10 08:00, 2024-03-01 08:00
        """
    )
    assert [history_by_id[id_].has_open_stay for id_ in "123"] == [True, False, False]
    assert history_by_id["3"].hospital_night is None


def test_night_in_a_later_stay_is_preferred_to_one_in_an_only_stay():
    stay = "2024-03-10 08:00, 2024-03-15 12:00"
    history_by_id, _ = read_histories(
        admission=f"1, 10, {stay}\n 2, 20, {stay}\n 2, 21, 2023-01-10 08:00, 2023-01-15 12:00"
    )
    only_night, later_night = (history_by_id[id_].hospital_night for id_ in "12")
    assert later_night.day.year == 2024
    assert later_night.penalty < only_night.penalty
