from datetime import datetime

import pytest

from generator.tabular.parse_options import ParseOptions
from templates.common.errors import EhrqaError


@pytest.fixture
def parse_cell(load_rows):
    def parse_cell(text, declared_type, **settings):
        content = f'id,x\n1,"{text}"\n'
        [(value,)] = load_rows(
            content, {"x": declared_type}, parse_options=ParseOptions(**settings)
        )
        return value

    return parse_cell


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-31T13:45",
        "2024/1/31 13:45:00",
        "31/01/2024 13:45",
        "1/31/2024 1:45 PM",
        "2024-01-31 01:45:00 PM",
        "31.01.2024 13:45",
        "31-Jan-2024 13:45",
        "January 31, 2024 1:45pm",
        "20240131 13:45",
        "2024-01-31T13:45:00Z",
        "2024-01-31 15:45:00+02:00",
    ],
)
def test_timestamp_formats_parse_to_the_same_value(parse_cell, text):
    assert parse_cell(text, "TIMESTAMP") == datetime(2024, 1, 31, 13, 45)


@pytest.mark.parametrize(
    ("text", "declared_type", "setting", "value", "expected"),
    [
        ("01/02/2024", "TIMESTAMP", "dates", "day-first", datetime(2024, 2, 1)),
        ("01/02/2024", "TIMESTAMP", "dates", "month-first", datetime(2024, 1, 2)),
        ("13/02/24", "TIMESTAMP", "date_format", "%d/%m/%y", datetime(2024, 2, 13)),
        ("1,234", "DOUBLE", "decimal", "comma", 1.234),
        ("1,234", "DOUBLE", "decimal", "point", 1234),
        ("1.234,5", "DOUBLE", "decimal", "comma", 1234.5),
        ("?", "DOUBLE", "missing", ["?"], None),
    ],
)
def test_ambiguous_cell_error_names_its_location_and_the_resolving_setting(
    parse_cell, text, declared_type, setting, value, expected
):
    with pytest.raises(EhrqaError) as error:
        parse_cell(text, declared_type)
    assert f"doses.csv:2: column x: '{text}'" in str(error.value)
    assert setting in str(error.value)
    assert parse_cell(text, declared_type, **{setting: value}) == expected


@pytest.mark.parametrize(
    ("text", "declared_type", "settings"),
    [
        ("1.5", "BIGINT", {}),
        ("1.2E+15", "BIGINT", {}),
        ("1_0", "DOUBLE", {}),
        ("inf", "DOUBLE", {}),
        ("0.5", "DOUBLE", {"decimal": "comma"}),
        ("2023-02-29", "TIMESTAMP", {}),
        ("45322", "TIMESTAMP", {}),
        ("01/31/2024", "TIMESTAMP", {"dates": "day-first"}),
        ("2024-01-31 13:45 EST", "TIMESTAMP", {}),
        ("2", "FLAG", {}),
    ],
)
def test_invalid_cell_is_rejected_instead_of_coerced(parse_cell, text, declared_type, settings):
    with pytest.raises(EhrqaError, match="column x"):
        parse_cell(text, declared_type, **settings)


def test_text_types_are_not_parsed_as_numbers_or_nulls(parse_cell):
    assert parse_cell("NA", "VARCHAR") == "NA"
    assert parse_cell("250.0", "VARCHAR") == "250.0"
    assert parse_cell("250.0", "ID") == "250"
    assert parse_cell("007", "ID") == "007"
    assert parse_cell(" a\n", "VERBATIM") == " a\n"


def test_utc_offset_is_converted_to_the_configured_timezone(parse_cell):
    local_time = parse_cell("2024-07-01T03:00:00Z", "TIMESTAMP", timezone="America/New_York")
    assert local_time == datetime(2024, 6, 30, 23)


@pytest.mark.parametrize("settings", [{"timezone": "Paris"}, {"date_format": "dd/mm/yy"}])
def test_parse_options_rejects_invalid_setting(settings):
    with pytest.raises(ValueError, match="is not a"):
        ParseOptions(**settings)


@pytest.mark.parametrize("text", [",", ", ,", "²/1/2024"])
def test_time_cell_without_a_date_is_reported_as_invalid(parse_cell, text):
    with pytest.raises(EhrqaError, match=r"doses\.csv:2: column x: .* is not a date or time"):
        parse_cell(text, "TIMESTAMP")
