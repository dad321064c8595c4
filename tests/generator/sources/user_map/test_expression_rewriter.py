from datetime import datetime

import pytest

from templates.common.errors import EhrqaError
from tests.support.user_map import fetch_roles

EVENING = datetime(2024, 2, 1, 19, 28)
DAY_FIRST = "dates: day-first"
COMMA = "decimal: comma"


@pytest.fixture
def read_role(read_clinic):
    """A function that maps one role to `sql`, and returns its value in each row of (a, b)."""

    def read_role(role, sql, *rows, reading="", where="true"):
        sql_by_role = {"time": "taken", role: sql, "where": where}
        lines = "".join(f"    {key}: |-\n      {value}\n" for key, value in sql_by_role.items())
        map_yaml = (
            f"reading: {{{reading}}}\nkinds:\n  lab:\n    table: labs\n    patient: id\n{lines}"
        )
        csv_rows = "".join(f"{i};2024-01-01 09:00;{row}\n" for i, row in enumerate(rows))
        context, layout = read_clinic(map_yaml, labs=f"id;taken;a;b\n{csv_rows}")
        return [value for _, value in fetch_roles(context, layout, "lab", "patient", role)]

    return read_role


@pytest.mark.parametrize(
    ("sql", "row", "reading"),
    [
        ("a || ' ' || b", "2024-02-01;07:28:00 PM", ""),
        ("concat_ws(' ', a, b)", "01/02/2024;7:28 PM", DAY_FIRST),
        ("a || ' ' || b", "2024-02-01 00:00:00;19:28", ""),
        ("CAST(a AS DATE) + CAST(b AS TIME)", "01/02/24;7:28 pm", "date_format: '%d/%m/%y'"),
        ("TRY_CAST(a AS TIMESTAMP)", "1 Feb 2024 7:28 PM;", ""),
        ("coalesce(a, b)", "NA;2024-02-02T00:28Z", "timezone: America/New_York"),
        ("greatest(a, b)", "31/01/2024 08:00;01/02/2024 19:28", DAY_FIRST),
        ("a + INTERVAL 1 HOUR", "02/01/2024 6:28 PM;", "dates: month-first"),
        ("trim(a)", "2024-02-01T20:28+01:00;", ""),
        ("a::TIMESTAMPTZ", "2024-02-01T18:28Z;", "timezone: Europe/Paris"),
        ("strptime(a, '%Y%m%d %H%M %z')", "20240201 1828 +00;", "timezone: Europe/Paris"),
    ],
)
def test_time_in_expression_is_parsed_as_a_cell(read_role, sql, row, reading):
    assert read_role("time", sql, row, reading=reading) == [EVENING]


@pytest.mark.parametrize(
    ("sql", "expected_values"),
    [
        ("TRY_CAST(a AS DOUBLE)", [6.5, 1234, None]),
        ("CAST(ltrim(a, '<') AS DECIMAL(9, 1))", [6.5, 1234, 0.5]),
        ("ltrim(a, '<') * 2", [13, 2468, 1]),
        ("CASE WHEN a LIKE '<%' THEN 0 ELSE a END", [6.5, 1234, 0]),
        ("TRY_CAST(replace(replace(a, '.', ''), ',', '.') AS DOUBLE)", [6.5, 1234, None]),
    ],
)
def test_number_in_expression_has_the_declared_separators(read_role, sql, expected_values):
    assert read_role("value", sql, "6,5;", "1.234;", "<0,5;", reading=COMMA) == expected_values


@pytest.mark.parametrize(
    ("where", "first_row", "second_row"),
    [
        ("a >= '2024-02-01'", "01/02/2024;", "31/01/2024;"),
        ("a BETWEEN '01/02/2024' AND '03/02/2024'", "2024-02-02;", "02/01/2024;"),
        ("a < b", "31/01/2024;01/02/2024", "01/02/2024;31/01/2024"),
        ("a > b", "10,5;9", "9;10,5"),
        ("a < taken", "31/12/2023;", "02/01/2024;"),
        ("a >= '12:00'", "1:00 PM;", "9:00 AM;"),
        ("year(a) = 2024", "01/02/2024;", "01/02/2023;"),
        ("TRY_CAST(a AS DOUBLE) > 1", "1,5;", "0,5;"),
        ("a = 'in patient'", "In  Patient;", "outpatient;"),
        ("a NOT IN ('test')", "real;", "TEST;"),
        ("CASE a WHEN 'x' THEN true ELSE false END", "X;", "y;"),
        ("a = 'h' OR b = 'H'", "h;-", "H;-"),
    ],
)
def test_where_compares_values_by_meaning(read_role, where, first_row, second_row):
    rows = (first_row, second_row)
    assert read_role(
        "item", "'id ' || id", *rows, reading=f"{DAY_FIRST}, {COMMA}", where=where
    ) == ["id 0"]


@pytest.mark.parametrize(
    ("role", "sql", "row", "message"),
    [
        ("time", "a || ' ' || b", "01/02/2024;7:28", r"csv:2: column a and b: .* day or the month"),
        ("time", "TRY_CAST(a AS DATE)", "01/02/24;", "two-digit year"),
        ("value", "TRY_CAST(a AS DOUBLE)", "1,234;", r"(?s)csv:2: column a: '1,234'.*decimal:"),
        ("value", "CAST(a AS DOUBLE)", "<5;", "'<5' is not a number"),
    ],
)
def test_ambiguous_or_invalid_text_in_expression_is_an_error(read_role, role, sql, row, message):
    with pytest.raises(EhrqaError, match=message):
        read_role(role, sql, row)


def test_integer_cast_keeps_every_digit_of_an_id(read_role):
    assert read_role("visit", "CAST(a AS BIGINT)", "0123456789012345679;") == ["123456789012345679"]
