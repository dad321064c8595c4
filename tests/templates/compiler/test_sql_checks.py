"""The SQL of an untrusted template only reads tables, and cannot unquote a slot value."""

import pytest

from templates.common.errors import EhrqaError

FAMILY_WITHOUT_SQL = """
- id: t
  witness: {e: lab}
  slots: {item: e.item}
  question: Which {{ item }}?
  answer: text
"""


@pytest.mark.parametrize(
    ("sql", "expected_message"),
    [
        ("SELECT {{ item }} FROM read_csv('a.csv')", "tables only"),
        ("SELECT {{ item }} FROM 'a.csv'", "tables only"),
        ("SELECT {{ item }} FROM patients, LATERAL read_text('a.csv')", "tables only"),
        ("SELECT {{ either(item, 'readfile(' ~ item ~ ')') }}", "tables only"),
        ("SELECT {{ item }}; DROP TABLE patients", "one statement"),
        ("DELETE FROM patients WHERE gender = {{ item }}", "one SELECT"),
        ("SELECT '{{ item }}'", "inside quotes"),
        ('SELECT "{{ item }}"', "inside quotes"),
        ("SELECT $${{ item }}$$", "inside quotes"),
        ("SELECT {{ either(item, item.text) }}", "inside a string"),
        ("SELECT {{ either(item, '$$' ~ item.text ~ '$$') }}", "inside a string"),
    ],
)
def test_compile_template_rejects_unsafe_query(compile_yaml, sql, expected_message):
    with pytest.raises(EhrqaError, match=rf"my\.yaml:6: .*{expected_message}"):
        compile_yaml(f"{FAMILY_WITHOUT_SQL}  sql: |\n    {sql}")


@pytest.mark.parametrize("sql", ["(SELECT 1 FROM read_csv('a.csv'))", "1); SELECT (1", "1 -- x"])
def test_compile_template_rejects_unsafe_choice_sql(compile_yaml, sql):
    text = f"""
        id: t
        slots: {{c: {{choices: {{a: {{words: a, sql: "{sql}"}}}}}}}}
        question: Q {{{{ c }}}}
        answer: count
        sql: SELECT {{{{ c }}}}"""
    with pytest.raises(EhrqaError, match=r"my\.yaml:2: the SQL"):
        compile_yaml(text)
