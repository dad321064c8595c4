"""`min_support` on users' templates, from the option to the published records."""

import sqlite3
from contextlib import closing

import pytest

import ehrqa
from templates.common.errors import EhrqaError

TEMPLATE = """
    id: my.mean
    witness: {{e: lab}}
    slots: {{item: e.item}}
    question: What is the mean {{{{ item }}}} result?
    answer: number
    sql: {sql}
    {extra_key}
"""
MEAN_SQL = "SELECT AVG(e.value) FROM kind.lab AS e WHERE e.item = {{ item }}"
UNTRACEABLE_SQL = (
    "SELECT AVG(v) FROM (SELECT DISTINCT e.value AS v FROM kind.lab AS e WHERE e.item = {{ item }})"
)
SUPPORT_KEY = (
    "support: SELECT COUNT(DISTINCT e.patient) FROM kind.lab AS e "
    "WHERE e.item = {{ item }} AND e.value IS NOT NULL"
)


@pytest.fixture(scope="module")
def patient_count_by_item(sample_database):
    with closing(sqlite3.connect(sample_database.get_sqlite_path("train"))) as connection:
        rows = connection.execute("""
            SELECT label, COUNT(DISTINCT subject_id) FROM labevents JOIN d_labitems USING (itemid)
            WHERE valuenum IS NOT NULL GROUP BY label""")
        return dict(rows)


@pytest.mark.parametrize(
    ("sql", "extra_key", "min_support", "has_rare_items"),
    [
        (MEAN_SQL, "", 20, False),
        (MEAN_SQL, "", 1, True),
        (MEAN_SQL, "support: none", 20, True),
        (UNTRACEABLE_SQL, SUPPORT_KEY, 20, False),
    ],
)
def test_preview_asks_only_about_items_with_enough_patients(
    sample_database, write_yaml, patient_count_by_item, sql, extra_key, min_support, has_rare_items
):
    path = write_yaml(TEMPLATE.format(sql=sql, extra_key=extra_key))
    records = ehrqa.preview_template(
        path, db=sample_database, n=15, min_support=min_support
    ).records
    items = [text.split("label = '")[1].split("'")[0] for text in records["query"]]
    assert len(items) >= 5
    assert any(patient_count_by_item[item] < 20 for item in items) == has_rare_items


def test_generate_names_statistic_without_support(sample_database, write_yaml, tmp_path):
    path = write_yaml(TEMPLATE.format(sql=UNTRACEABLE_SQL, extra_key=""))
    dataset = ehrqa.generate(out=tmp_path / "out", db=sample_database, templates=path, n=10)
    assert "--min-support does not apply to 'my.mean'" in dataset.summary()


def test_manifest_records_min_support(sample_database, write_yaml, tmp_path):
    path = write_yaml(TEMPLATE.format(sql=MEAN_SQL, extra_key=""))
    default, custom = (
        ehrqa.generate(
            out=tmp_path / name, db=sample_database, templates=path, n=10, **options
        ).manifest
        for name, options in (("default", {}), ("custom", {"min_support": 3}))
    )
    assert (default.recipe["min_support"], custom.recipe["min_support"]) == (5, 3)
    assert default.fingerprints["templates"] != custom.fingerprints["templates"]


@pytest.mark.parametrize("min_support", [0, -1, 2.5, "five", True])
def test_invalid_min_support_is_rejected(tmp_path, min_support):
    with pytest.raises(EhrqaError, match="min_support"):
        ehrqa.generate(out=tmp_path / "out", min_support=min_support)
    with pytest.raises(EhrqaError, match="min_support"):
        ehrqa.preview_template("cohort.lab.top", min_support=min_support)
