from tests.support.checked_tables import CheckedTables, parse_times

STAY = "1, 10, 2024-03-10 08:00, 2024-03-15 12:00"


def test_missing_time_is_bounded_by_its_stay_and_the_margin():
    tables = CheckedTables(admission=STAY, lab="1, 10, , urea\n 2, , , urea", vital="1, 10, , hr")
    assert tables.list_marks() == {"lab[0].time", "lab[1].time", "vital[0].time"}
    assert tables.get_time_range("lab", 0, "time") == parse_times(
        "2024-03-03 08:00", "2024-03-22 12:00"
    )
    assert tables.get_time_range("vital", 0, "time") == parse_times(
        "2024-03-08 08:00", "2024-03-17 12:00"
    )
    assert tables.get_time_range("lab", 1, "time") == (None, None)


def test_missing_name_and_missing_stay_id_are_uncertain():
    tables = CheckedTables(
        admission="1, , 2024-03-10 08:00, 2024-03-15 12:00", lab="2, , 2024-03-11 08:00"
    )
    assert tables.list_marks() == {"admission[0].visit", "lab[0].item"}


def test_missing_number_is_uncertain_unless_the_test_has_only_text_results():
    rows = "1, , 2024-03-11 08:00, urea, 5\n 1, , 2024-03-11 09:00, urea\n 1, , 2024-03-11, colour"
    tables = CheckedTables(lab=rows, output=rows)
    assert tables.list_marks() == {"lab[1].value", "output[1].value", "output[2].value"}


def test_missing_sex_age_outcome_route_and_cost_are_uncertain():
    order = "1, , 2024-01-11 08:00, , aspirin, 81, mg"
    tables = CheckedTables(
        patient="1, , , f\n 2\n 3, , , m",
        admission=f"{STAY}, 0, 60\n 2, 20, 2024-03-10, 2024-03-12\n 3, 30, 2024-03-14, , , 70",
        drug=f"{order}, po, 2\n {order}",
    )
    assert tables.list_marks() == {
        *("patient[1].sex", "admission[1].age", "admission[1].died"),
        *("drug[1].route", "drug[1].cost"),
    }


def test_code_without_a_title_is_uncertain_and_kept():
    tables = CheckedTables(
        {"diagnosis": {"joins": {"dictionary": "code"}, "item": "dictionary.title"}},
        diagnosis="\n".join(f"1, , 2024-03-11 08:00, {code}" for code in ("a", "b", "c", "")),
        dictionary="a, asthma\n b,",
    )
    assert tables.list_marks() == {f"diagnosis[{index}].code" for index in (1, 2, 3)}
    assert tables.fetch_column("diagnosis", "code") == ["a", "b", "c", None]


def test_unknown_code_may_satisfy_a_filter_on_its_dictionary():
    keys = {"joins": {"dictionary": "code"}, "where": "dictionary.title = 'asthma'"}
    tables = CheckedTables(
        {"diagnosis": keys},
        diagnosis="1, , , gout\n 1, , 2024-03-11 08:00, unlisted",
        dictionary="gout, gout",
    )
    assert tables.list_marks() == {"diagnosis[1].code"}


def test_rows_outside_a_kinds_filter_are_not_checked():
    tables = CheckedTables({"lab": {"where": "unit = 'a'"}}, lab="1, , , , , a\n 1, , , , , b")
    assert tables.list_marks() == {"lab[0].time", "lab[0].item"}


def test_midnight_stands_for_its_day_only_with_some_dates_only():
    stays = "1, 10, 2024-03-10, 2024-03-15 12:00\n 2, 20, 2024-03-10 08:00, 2024-03-10"
    tables = CheckedTables(
        {"admission": {"some_dates_only": True}}, admission=stays, lab="1, 10, 2024-03-11, urea"
    )
    assert tables.list_marks() == {"admission[0].time", "admission[1].end_time"}
    assert tables.get_time_range("admission", 0, "time") == parse_times(
        "2024-03-10", "2024-03-10 23:59:59"
    )
