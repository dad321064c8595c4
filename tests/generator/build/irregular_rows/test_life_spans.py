from tests.support.checked_tables import CheckedTables, parse_times

DATES = {"patient": {"precision": "day"}}
JOINED_DEATHS = {
    "patient": {
        "precision": "day",
        "joins": {"deaths": {"on": "deaths.patient = patient", "optional": True}},
        "death": "deaths.death",
    }
}


def test_results_soon_after_a_date_only_death_are_regular():
    tables = CheckedTables(
        DATES,
        patient="1, 1950-05-05, 2024-03-15",
        admission="1, 10, 2024-03-15 08:00, 2024-03-16 01:00, 1, 73",
        lab="1, 10, 2024-03-19 08:00, urea",
        vital="1, 10, 2024-03-15 22:00, hr",
    )
    assert tables.list_marks() == set()


def test_stay_after_a_death_casts_doubt_on_both():
    tables = CheckedTables(
        DATES,
        patient="1, 1950-05-05, 2024-01-01",
        admission="1, 10, 2024-07-19 08:00, 2024-07-22 08:00, 0",
    )
    assert tables.list_marks() == {"patient[0].death", "admission[0]"}
    assert tables.fetch_column("patient", "death") == [None]


def test_event_before_birth_casts_doubt_on_the_birth_and_the_ages():
    tables = CheckedTables(
        DATES,
        patient="1, 1990-05-05",
        admission="1, 10, 2024-07-19 08:00, 2024-07-22 08:00, 0, 34",
        lab="1, , 1980-01-02 08:00, urea",
    )
    assert tables.list_marks() == {"patient[0].birth", "admission[0].age", "lab[0]", "lab[0].time"}


def test_mistyped_time_in_a_stay_casts_no_doubt_on_the_death():
    tables = CheckedTables(
        DATES,
        patient="1, 1950-05-05, 2024-03-15",
        admission="1, 10, 2024-03-10 08:00, 2024-03-15 11:00, 1",
        lab="1, 10, 2025-03-11 08:00, urea",
    )
    assert tables.list_marks() == {"lab[0].time", "lab[0].visit"}


def test_outcomes_that_disagree_with_the_date_of_death_are_cleared():
    tables = CheckedTables(
        DATES,
        patient="1, , 2024-09-01\n 2, , 2024-03-12\n 3\n 4, , 2024-03-15",
        admission="""
            1, 10, 2024-03-10 08:00, 2024-03-15 11:00, 1
            2, 20, 2024-03-10 08:00, 2024-03-13 11:00, 0
            3, 30, 2024-03-10 08:00, 2024-03-15 11:00, 1
            4, 40, 2024-03-10 08:00, 2024-03-15 11:00, 0
        """,
    )
    assert tables.fetch_column("admission", "died") == [None, None, 1, 0]
    assert tables.list_marks() == {
        *(f"patient[{index}].death" for index in (0, 1, 2)),
        *(f"admission[{index}].died" for index in (0, 1)),
    }
    assert tables.get_time_range("patient", 2, "death") == parse_times(
        "2024-03-10", "2024-03-15 11:00"
    )


def test_fatal_stay_before_another_stay_is_in_doubt():
    tables = CheckedTables(
        admission="""
            1, 10, 2024-03-10 08:00, 2024-03-15 11:00, 1
            1, 11, 2024-06-10 08:00, 2024-06-15 11:00, 1
            2, 20, 2024-03-10 08:00, 2024-03-15 11:00, 1
            2, 21, 2024-06-10 08:00, 2024-06-15 11:00, 0
        """
    )
    assert tables.fetch_column("admission", "died") == [None, None, None, 0]
    assert tables.list_marks() >= {"admission[1]", "admission[3]"}


def test_table_of_deaths_keeps_one_row_per_patient():
    tables = CheckedTables(
        JOINED_DEATHS,
        patient="1\n 2\n 3\n 4",
        deaths="1, 2024-03-01\n 2, 2024-04-01\n 3,\n 1, 2024-05-01\n 2, 2024-04-01",
    )
    assert tables.fetch_column("deaths", "patient") == [1, 2, 3]
    assert tables.list_marks() == {"deaths[0].death", "deaths[2].death"}
    assert tables.get_time_range("deaths", 0, "death") == parse_times(
        "2024-03-01", "2024-05-01 23:59:59"
    )


def test_impossible_and_contradicted_ages_are_cleared():
    stay = "2024-03-10 08:00, 2024-03-15 11:00, 0"
    tables = CheckedTables(
        DATES,
        patient="3, 1990-01-05\n 4, 1925-01-05\n 5, 1890-01-05",
        admission="\n".join(
            f"{patient}, {patient}0, {stay}, {age}"
            for patient, age in enumerate([-1, 300, 70, 90, "", 104], start=1)
        ),
    )
    assert tables.fetch_column("admission", "age") == [None, None, None, 90, None, 104]
    assert [bool(birth) for birth in tables.fetch_column("patient", "birth")] == [
        False,
        True,
        False,
    ]
