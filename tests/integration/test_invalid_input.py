"""`generate` rejects an invalid template or recipe with its file and line, and writes nothing."""

from itertools import pairwise

import pytest

import ehrqa
from generator.storage.records import read_records

VALID_TEMPLATE = """\
- id: mine
  witness: {e: lab}
  slots: {patient: e.patient, item: e.item}
  question: What was the highest {{ item }} of patient {{ patient }}?
  answer: number
  sql: SELECT MAX(e.value) FROM kind.lab AS e WHERE
    e.patient = {{ patient }} AND e.item = {{ item }}
"""


def generate_from_text(clinic, tmp_path, text, **options):
    (tmp_path / "mine.yaml").write_text(text)
    return clinic.generate(tmp_path / "out", templates=tmp_path / "mine.yaml", n=40, **options)


@pytest.mark.parametrize(
    ("old_text", "new_text", "message"),
    [
        ("answer:", "anser:", r"mine.yaml:5: unknown key 'anser'. Did you mean 'answer'"),
        ("number", "numbr", r"mine.yaml:5: unknown answer 'numbr'"),
        ("number", "boolean", r"mine.yaml:1: .* but answer is 'boolean'"),
        ("highest {{ item }}", "highest {{ itme }}", r"mine.yaml:4: 'itme' is not a slot"),
        (
            " AND e.item = {{ item }}",
            "",
            r"mine.yaml:6: .*'item' is in the question but not the SQL",
        ),
        (
            "highest {{ item }}",
            "highest",
            r"mine.yaml:6: .*'item' is in the SQL but not the question",
        ),
        ("= {{ item }}", "= '{{ item }}'", r"mine.yaml:6: a slot stands inside quotes"),
        ("question: What", "question: {{ item }}", r"mine.yaml:4: .*quote"),
        ("WHERE", "WHERE WHERE", r"mine.yaml:6: the SQL does not parse"),
        ("MAX(e.value)", "MAX(nope)", r"mine.yaml:1: the SQL of 'mine' fails.*nope"),
        ("MAX(e.value)", "ANY_VALUE(e.value)", r"depends on the order of rows"),
        ("MAX(e.value)", "MAX(e.value) + RANDOM()", r"changes between runs"),
        ("MAX(e.value)", "MAX(e.time - e.time)", r"SQLite cannot add or subtract times"),
        ("MAX(e.value)", "PRODUCT(e.value)", r"a published query of 'mine' fails on sqlite"),
        ("MAX(e.value)", "MAX(e.unit)", r"no role 'unit'"),
        ("AS e WHERE", "AS e, read_csv('labs.csv') WHERE", r"may read tables only"),
        ("AS e WHERE", "AS e, 'labs.csv' WHERE", r"may read tables only"),
        ("sql: SELECT", "sql: DELETE FROM labs; SELECT", r"one statement"),
        ("What was", "X {{ item.__class__.__mro__ }}", r"mine.yaml:4: Jinja cannot render"),
        ("What was", "X {{ 'x' * 10**9 }}", r"too large"),
        (
            "What was",
            "X {% for a in range(9999) %}{% for b in range(9999) %}x{% endfor %}{% endfor %}",
            r"too many steps",
        ),
        ("witness: {e: lab}", "witness: " + "[" * 100 + "]" * 100, r"nested more than"),
        ("  answer:", "  id: again\n  answer:", r"mine.yaml:5: 'id' is given twice"),
    ],
)
def test_generate_rejects_invalid_template(clinic, tmp_path, old_text, new_text, message):
    with pytest.raises(ehrqa.EhrqaError, match=message):
        generate_from_text(clinic, tmp_path, VALID_TEMPLATE.replace(old_text, new_text))
    assert [path.name for path in tmp_path.iterdir()] == ["mine.yaml"]


def test_generate_accepts_byte_order_mark_and_crlf(clinic, tmp_path):
    expected = list(read_records(generate_from_text(clinic, tmp_path, VALID_TEMPLATE).folder))
    dataset = generate_from_text(
        clinic, tmp_path, "\ufeff---\r\n" + VALID_TEMPLATE.replace("\n", "\r\n")
    )
    assert list(read_records(dataset.folder)) == expected


def test_generate_drops_limit_that_depends_on_ties(clinic, tmp_path):
    text = """\
- id: mine
  witness: {e: lab}
  slots: {patient: e.patient}
  question: In the first year, what test did patient {{ patient }} have?
  answer: text
  sql: SELECT e.item FROM kind.lab AS e WHERE e.patient = {{ patient }}
    ORDER BY YEAR(e.time) LIMIT 1
"""
    dataset = generate_from_text(clinic, tmp_path, text)
    assert dataset.manifest.templates["mine"].dropped["a tie decides it"] > 10
    records = list(read_records(dataset.folder))
    for record in records:
        rows = [row for row in clinic.rows if row.person == record["value"]["patient_id"]]
        first_year = min(row.taken.year for row in rows)
        assert {row.test for row in rows if row.taken.year == first_year} == set(record["answer"])
    assert records


def test_generate_reports_query_timeout_and_keeps_earlier_output(clinic, tmp_path):
    train_path = generate_from_text(clinic, tmp_path, VALID_TEMPLATE).folder / "train.jsonl"
    original_bytes = train_path.read_bytes()
    slow_template = VALID_TEMPLATE.replace(
        "MAX(e.value) FROM",
        "MAX(e.value + a.result * b.result * c.result * d.result) "
        "FROM labs a, labs b, labs c, labs d,",
    )
    with pytest.raises(
        ehrqa.EhrqaError, match=r"mine.yaml:1: .*even for one question, it ran for over"
    ):
        generate_from_text(clinic, tmp_path, slow_template, timeout=0.5)
    assert train_path.read_bytes() == original_bytes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n: 100\nsead: 1\n", r"recipe.yaml:2: unknown key 'sead'. Did you mean 'seed'"),
        ("n: many\n", r"recipe.yaml:1: n: .*integer"),
        ("unanswerable: 20\n", r"recipe.yaml:1: .*less than or equal to 1"),
        ("db: x\nsource: omop\n", r"Give one of them"),
        ("templates: lab.nth_valu\n", r"No template id matches"),
        ("n: 5\n\tseed: 1\n", r"recipe.yaml:2: not valid YAML"),
        (
            "a: &a [x, x, x, x, x, x, x, x, x]\n"
            + "".join(
                f"{name}: &{name} [{f'*{previous}, ' * 9}]\n"
                for previous, name in pairwise("abcdefgh")
            ),
            r"more than 500,000 values",
        ),
    ],
)
def test_generate_rejects_invalid_recipe(tmp_path, text, message):
    (tmp_path / "recipe.yaml").write_text(text)
    with pytest.raises(ehrqa.EhrqaError, match=message):
        ehrqa.generate(tmp_path / "recipe.yaml", out=tmp_path / "out", progress=False)
