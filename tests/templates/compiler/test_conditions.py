import pytest

from templates.compiler.conditions import find_slot_conditions
from templates.compiler.dialects import parse_statement

SLOT = "__slot_x__"


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (f"FROM t WHERE (a = 1 AND b = {SLOT}) AND c = 2", [f"b = {SLOT}"]),
        (f"FROM t WHERE a = 1 AND (b = {SLOT} OR c = 2)", [f"b = {SLOT} OR c = 2"]),
        (f"FROM t JOIN u ON u.a = t.a AND u.b > {SLOT}", [f"u.b > {SLOT}"]),
        ("FROM t GROUP BY a HAVING __call_x__default(COUNT(*))", ["__call_x__default(COUNT(*))"]),
        (f"FROM t WHERE a IN (SELECT a FROM u WHERE b = {SLOT})", [f"b = {SLOT}"]),
        (
            f"FROM t WHERE NOT EXISTS(SELECT 1 FROM u WHERE b = {SLOT})",
            [f"NOT EXISTS(SELECT 1 FROM u WHERE b = {SLOT})"],
        ),
        ("FROM t WHERE position <= __call_x__default()", []),
        (f"FROM (SELECT a > {SLOT} FROM t) WHERE c = 2", []),
        (f"FROM t WHERE (a, b) = (__slot_patient__, {SLOT})", []),
        (f"FROM t WHERE __call_either__way(EXISTS(SELECT 1 FROM u WHERE b = {SLOT}), 1)", []),
    ],
)
def test_find_slot_conditions(sql, expected):
    conditions = find_slot_conditions(parse_statement(f"SELECT 1 {sql}"), "x")
    assert [condition.sql(normalize_functions=False) for condition in conditions] == expected
