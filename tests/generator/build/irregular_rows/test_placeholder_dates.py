from tests.support.checked_tables import CheckedTables, parse_times

PLACEHOLDERS = [
    *("9999-12-31 23:59:59", "2999-12-31", "2099-12-31", "1900-01-01", "1899-12-30"),
    *("0001-01-01", "1753-01-01", "1970-01-01", "1970-01-01 01:00", "infinity"),
]


def test_placeholders_are_cleared_in_every_time_role():
    tables = CheckedTables(
        patient="\n".join(f"{i}, , {time}" for i, time in enumerate(PLACEHOLDERS)),
        admission="\n".join(
            f"{i}, {i}, 2024-03-10 08:00, {time}" for i, time in enumerate(PLACEHOLDERS)
        ),
        lab="\n".join(f"{i}, {i}, {time}, urea" for i, time in enumerate(PLACEHOLDERS)),
    )
    cells = (("patient", "death"), ("admission", "end_time"), ("lab", "time"))
    for table, column in cells:
        assert tables.fetch_column(table, column) == [None] * len(PLACEHOLDERS)
    assert tables.list_marks() == {
        f"{table}[{i}].{column}" for table, column in cells for i in range(len(PLACEHOLDERS))
    }
    assert tables.get_time_range("admission", 0, "end_time") == parse_times(
        "2024-03-10 08:00", None
    )


def test_suspect_dates_among_other_dates_are_real():
    tables = CheckedTables(
        patient="1, 2140-01-01, 2200-12-31",
        admission="1, 10, 2195-12-28 08:00, 2196-01-02 08:00\n 2, 20, 2199-12-31, 2200-01-03",
        lab="2, 20, 2200-01-01, urea",
    )
    assert tables.list_marks() == set()


def test_birth_on_an_epoch_is_real_at_a_plausible_age():
    tables = CheckedTables(
        patient="1, 1900-01-01\n 2, 1900-01-01\n 3, 1970-01-01\n 4, 1955-04-02",
        lab="\n".join(
            f"{i}, , {year}-03-10, urea" for i, year in ((1, 1992), (2, 2016), (3, 2016))
        ),
    )
    assert tables.list_marks() == {"patient[1].birth"}


def test_birth_on_an_epoch_is_a_placeholder_if_many_patients_share_it():
    births = ["1970-01-01"] * 5 + ["1955-04-02", "1981-11-30"]
    tables = CheckedTables(
        patient="\n".join(f"{i}, {birth}" for i, birth in enumerate(births)),
        lab="0, , 2024-03-10 08:00, urea",
    )
    assert tables.list_marks() == {f"patient[{i}].birth" for i in range(5)}


def test_year_far_after_all_others_is_mistyped_and_an_early_one_is_not():
    years = [2204, 1985, *[2024] * 40]
    tables = CheckedTables(lab="\n".join(f"1, , {year}-03-10 08:00, urea" for year in years))
    assert tables.list_marks() == {"lab[0].time"}
