import pytest

from generator.evaluate.rounding import remove_rounding


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (
            "SELECT round(AVG(x),2), ROUND(y, 1), ROUND(z)",
            "SELECT round(AVG(x),6), ROUND(y, 1), ROUND(z)",
        ),
        (
            "SELECT 'é', x::NUMERIC(5, 2), y::VARCHAR(2)",
            "SELECT 'é', x::NUMERIC(9, 6), y::VARCHAR(2)",
        ),
        ("SELECT printf('%.2f', x), substr(y, 1, 2)", "SELECT printf('%.6f', x), substr(y, 1, 2)"),
        ("SELECT ROUND(x, 2", "SELECT ROUND(x, 2"),
    ],
)
def test_remove_rounding_changes_only_rounding_to_two_places(sql, expected):
    assert remove_rounding(sql, "duckdb") == expected
