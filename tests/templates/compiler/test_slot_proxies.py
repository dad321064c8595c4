import pytest

from templates.common.errors import EhrqaError


def format_template(slot_yaml):
    return f"""
        id: t
        slots: {{top: {slot_yaml}}}
        question: Q {{{{ top }}}}
        answer: count
        sql: SELECT {{{{ top }}}} AS chosen, {{{{ top.max_value }}}} AS bound"""


@pytest.mark.parametrize(
    ("slot_yaml", "expected_sql"),
    [
        ("n_rank", "5"),
        ("{operation: n_rank, only: [3, 4]}", "4"),
        ("{choices: {a: {words: a, sql: 10}, b: {words: b, sql: 9.5}}}", "10"),
        ("{choices: {a: {words: a, sql: {default: 1, max_value: 7}}}}", "(7)"),
    ],
    ids=["builtin", "restricted", "numeric_order", "user_defined_form"],
)
def test_max_value_is_largest_choice(compile_yaml, slot_yaml, expected_sql):
    compiled = compile_yaml(format_template(slot_yaml))
    assert compiled.query.batch_sql.endswith(f", {expected_sql} AS bound")


def test_max_value_requires_numeric_choices(compile_yaml):
    with pytest.raises(EhrqaError, match="'top' has no form 'max_value'"):
        compile_yaml(format_template("{choices: {a: {words: a, sql: 1 + 1}}}"))
