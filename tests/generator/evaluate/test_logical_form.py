import pytest

from generator.evaluate.logical_form import is_same_logical_form, mask_literals

GOLD_SQL = (
    "WITH r AS (SELECT e.v, RANK() OVER (ORDER BY e.t) AS k FROM labs AS e JOIN d ON d.i = e.i "
    "WHERE e.p = 7 AND d.name = 'Na') SELECT v FROM r WHERE k = 1"
)


@pytest.mark.parametrize(
    ("replacements", "expected"),
    [
        ({"SELECT": "select\n", "labs": '"LABS"', "k = 1": "(k = 1); -- it's done"}, True),
        ({"e.": "x.", "AS e": "x", "r ": "ranked ", " k ": " position "}, True),
        ({"e.p = 7 AND d.name = 'Na'": "'Na' = d.name AND e.p = 7", "JOIN": "INNER JOIN"}, True),
        ({"e.": "labs.", " AS e": "", "SELECT v": "SELECT r.v AS result"}, True),
        ({"'Na'": "'na'"}, False),
        ({"= 7": "= 1", "k = 1": "k = 7"}, False),
        ({"e.t)": "e.t DESC)"}, False),
        ({"e.v,": "d.v,"}, False),
        ({"AND": "OR"}, False),
        ({"JOIN": "LEFT JOIN"}, False),
        ({"SELECT v": "SELECT k"}, False),
        ({"SELECT v": "SELECT DISTINCT v"}, False),
        ({"labs": "drugs"}, False),
        ({"k = 1": "k = " + "(" * 5000}, False),
    ],
)
def test_is_same_logical_form_ignores_only_cosmetic_changes(replacements, expected):
    predicted_sql = GOLD_SQL
    for old, new in replacements.items():
        predicted_sql = predicted_sql.replace(old, new)
    assert is_same_logical_form(GOLD_SQL, predicted_sql, "sqlite") == expected


def test_is_same_logical_form_respects_direction_precedence_and_vqa_questions():
    assert is_same_logical_form("SELECT a > b", "SELECT b < a", "sqlite")
    assert not is_same_logical_form("SELECT a > b", "SELECT b > a", "sqlite")
    assert not is_same_logical_form("SELECT (a OR b) AND c", "SELECT a OR b AND c", "sqlite")
    assert is_same_logical_form(
        'SELECT func_vqa("left?", 5)', "SELECT FUNC_VQA('left?', 5)", "sqlite"
    )
    assert not is_same_logical_form(
        'SELECT func_vqa("left?", 5)', 'SELECT func_vqa("right?", 5)', "sqlite"
    )


@pytest.mark.parametrize(
    ("sql_format", "expected"),
    [
        ("SELECT a > {}", True),
        ("SELECT a / b > {}", True),
        ("SELECT a * {} / b", False),
        ("SELECT a > {} / b", False),
    ],
)
def test_is_same_logical_form_ignores_number_type_except_in_division(sql_format, expected):
    integer_sql, float_sql = sql_format.format("10"), sql_format.format("10.0")
    assert is_same_logical_form(integer_sql, float_sql, "sqlite") == expected


def test_mask_literals_keeps_quoted_identifiers():
    sql = """SELECT "dose 1", func_vqa("left?", 5) WHERE a = 'x'"""
    assert mask_literals(sql) == 'SELECT "dose 1", func_vqa(?, ?) WHERE a = ?'


@pytest.mark.parametrize(
    ("gold_condition", "predicted_condition", "expected"),
    [
        ("n IN ('a', 'b')", "n IN ('b', 'a')", True),
        ("n IN ('a')", "'a' = n", True),
        ("n NOT IN ('a')", "n <> 'a'", True),
        ("n IN ('a', 'b')", "n IN ('a')", False),
        ("n IN ('a', 'b')", "n NOT IN ('a', 'b')", False),
        ("n NOT IN ('a')", "n = 'a'", False),
    ],
)
def test_is_same_logical_form_compares_lists_as_sets(gold_condition, predicted_condition, expected):
    queries = (f"SELECT 1 FROM t WHERE {c}" for c in (gold_condition, predicted_condition))
    assert is_same_logical_form(*queries, "sqlite") == expected
