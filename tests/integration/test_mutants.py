"""A user's templates get mutants and alternative readings, checked here on the raw rows."""

import csv
import random
import re
import statistics
from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple

import pytest

import ehrqa
from generator.storage.records import read_records

MAP_YAML = """
now: 2023-12-31 23:59:00
kinds:
  admission: {table: stays, patient: patient, visit: visit, time: start, end_time: stop}
  lab: {table: labs, patient: patient, visit: visit, time: time, item: item, value: value,
        unit: "'u'"}
"""
TEMPLATES_YAML = """
shared:
  slots: &slots
    patient: e.patient
    item: e.item
    order: {operation: order, only: [first, last]}
    agg: agg_function
    comparison: comparison
    limit: b.value
    window: {window: e, filters: [none, abs-year-in, rel-hosp-first]}
macros: |
  {% macro labs() %}
    kind.lab AS e WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND {{ window }}
  {% endmacro %}
families:
- id: nth
  witness: &witness {e: lab, b: {kind: lab, same: [item]}}
  slots: *slots
  question: What was the {{ order }} {{ item }} of {{ patient }} {{ window }}?
  answer: number
  sql: SELECT value FROM (SELECT e.value, {{ order.rank("e.time") }} AS i FROM {{ labs() }})
    WHERE i = {{ order.n }}
- id: aggregate
  witness: *witness
  slots: *slots
  question: What was the {{ agg }} {{ item }} of {{ patient }} {{ window }}?
  answer: number
  sql: SELECT {{ agg("e.value") }} FROM {{ labs() }}
- id: crossed
  witness: *witness
  slots: *slots
  question: How often was {{ item }} {{ comparison }} {{ limit }} for {{ patient }} {{ window }}?
  answer: count
  sql: SELECT COUNT(*) FROM {{ labs() }} AND {{ comparison("e.value", limit) }}
- id: had
  witness: {e: lab}
  slots:
    patient: e.patient
    item: e.item
    window: {window: e, filters: [abs-year-in, rel-hosp-first]}
  question: Did {{ patient }} have {{ item }} {{ window }}?
  answer: boolean
  sql: SELECT COUNT(*) > 0 FROM {{ labs() }}
- id: recent
  witness: {e: lab}
  slots: {patient: e.patient, window: {window: e, filters: rel-month-since}}
  question: How many tests did {{ patient }} have {{ window }}?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS e WHERE e.patient = {{ patient }} AND {{ window }}
- id: followers
  witness: {a: lab, b: lab}
  slots: {patient: a.patient, item: a.item, within: {within: [a, b], filters: [2_days]}}
  question: How many tests of {{ patient }} were {{ within }} {{ item }}?
  answer: count
  near_miss: []
  sql: SELECT COUNT(DISTINCT b.time) FROM kind.lab AS a JOIN kind.lab AS b ON b.patient = a.patient
    WHERE a.patient = {{ patient }} AND a.item = {{ item }} AND {{ within }}
- id: cohort
  witness: {e: lab}
  slots: {item: e.item, window: {window: e, filters: [abs-day-in]}}
  question: How many patients had {{ item }} {{ window }}?
  answer: count
  sql: SELECT COUNT(DISTINCT e.patient) FROM kind.lab AS e
    WHERE e.item = {{ item }} AND {{ window }}
"""
CONSTANT_TEMPLATE_YAML = """
- id: constant
  witness: {e: lab}
  slots: {patient: e.patient, order: {operation: order, only: [first, last]}}
  question: Who had the {{ order }} test of patient {{ patient }}?
  answer: number
  sql: SELECT patient FROM (SELECT e.patient, {{ order.rank("e.time") }} AS i FROM kind.lab AS e
    WHERE e.patient = {{ patient }}) WHERE i = {{ order.n }}
"""
AGGREGATES = {"minimum": min, "maximum": max, "mean": statistics.mean}
TWO_DAYS = timedelta(days=2)


class Lab(NamedTuple):
    patient: int
    visit: int
    time: datetime
    item: str
    value: int


def generate_rows():
    """Each patient has one to three stays, with tests at 6-hour intervals and with few values."""
    rng, stays, labs = random.Random(0), [], []
    for patient in range(1, 81):
        first_days = sorted(rng.sample(range(0, 1000, 20), rng.randint(1, 3)))
        for index, day in enumerate(first_days):
            start, visit = datetime(2021, 3, 1, 1) + timedelta(days=day), 10 * patient + index
            stays.append((patient, visit, start, start + timedelta(days=8)))
            for step in sorted(rng.sample(range(32), 9)):
                time = start + timedelta(hours=6 * step)
                labs.append(Lab(patient, visit, time, rng.choice("aabbcdefgh"), rng.randrange(6)))
    return stays, labs


STAYS, LABS = generate_rows()


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    directory = tmp_path_factory.mktemp("mutants")
    headers = {"stays": ("patient", "visit", "start", "stop"), "labs": Lab._fields}
    for table, rows in (("stays", STAYS), ("labs", LABS)):
        with (directory / f"{table}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([headers[table], *rows])
    (directory / "map.yaml").write_text(MAP_YAML)
    return ehrqa.build(directory / "map.yaml", directory, directory / "db", progress=False)


@pytest.fixture(scope="module")
def dataset(database):
    path = database.folder.with_name("templates.yaml")
    path.write_text(TEMPLATES_YAML)
    out = path.with_name("out")
    return ehrqa.generate(db=database, templates=path, n=700, out=out, progress=False)


def list_records(dataset, template_id):
    records = [row for row in read_records(dataset.folder) if row["template_id"] == template_id]
    assert len(records) >= 15
    return records


def select_labs(record, without=None):
    """Return the rows that the question selects, optionally without its item or its window."""
    patient, tag = record["value"]["patient_id"], record["t_tag"][0]
    labs = [lab for lab in LABS if lab.patient == patient]
    if without != "item" and "item" in record["value"]:
        labs = [lab for lab in labs if lab.item == record["value"]["item"]]
    if without != "window" and tag == "abs-year-in":
        labs = [lab for lab in labs if record["template"].endswith(f"in {lab.time.year}?")]
    if without != "window" and tag == "rel-hosp-first":
        labs = [lab for lab in labs if lab.visit == 10 * patient]
    return labs


def list_relaxed_selections(record):
    parts = ["item", "window"] if record["t_tag"][0] else ["item"]
    return [select_labs(record, without=part) for part in parts]


def test_first_and_last_value_differ_from_every_mutant(dataset):
    records = list_records(dataset, "nth")
    for record in records:
        index = 0 if "the first " in record["template"] else -1
        [answer], labs = record["answer"], select_labs(record)
        assert answer == labs[index].value != labs[-1 - index].value
        assert all(answer != other[index].value for other in list_relaxed_selections(record))
    assert {record["t_tag"][0] for record in records} == {"", "abs-year-in", "rel-hosp-first"}


def test_aggregate_differs_from_every_mutant(dataset):
    for record in list_records(dataset, "aggregate"):
        aggregate = AGGREGATES[record["template"].split()[3]]
        values = [lab.value for lab in select_labs(record)]
        assert min(values) < max(values)
        for labs in list_relaxed_selections(record):
            assert aggregate(lab.value for lab in labs) != aggregate(values)


def test_comparison_has_no_value_on_its_boundary_and_differs_from_its_opposite(dataset):
    for record in list_records(dataset, "crossed"):
        limit, values = record["value"]["limit"], [lab.value for lab in select_labs(record)]
        assert limit not in values
        assert 2 * record["answer"][0] != len(values)


def test_every_no_becomes_yes_without_its_window_and_without_its_item(dataset):
    records = list_records(dataset, "had")
    assert Counter(record["answer"][0] for record in records)[0] == len(records) / 2
    assert all(all(list_relaxed_selections(record)) for record in records)
    stay_count = sum(record["t_tag"][0] == "rel-hosp-first" for record in records)
    survival = dataset.manifest.mutant_survival["no stay filter"]
    assert (survival.yes_no_mutants, survival.yes_no_survivors) == (stay_count, stay_count / 2)
    assert survival.open_mutants > survival.open_survivors == 0


def test_months_ago_has_no_event_where_readings_disagree(dataset):
    for record in list_records(dataset, "recent"):
        month_count = int(re.search(r"past (\d*) ?month", record["template"])[1] or 1)
        year, month = divmod(2023 * 12 + 11 - month_count, 12)
        # 31 December minus the months: the month's last day, or its "31st", which may overflow.
        overflow_day = datetime(year, month + 1, 1) + timedelta(days=30)
        last_day = overflow_day - timedelta(days=overflow_day.day % 31)
        days = [lab.time.date() for lab in select_labs(record)]
        assert not any(last_day.date() <= day <= overflow_day.date() for day in days)
        assert min(days) < last_day.date()


def test_within_filter_matters_and_no_event_depends_on_its_last_moment(dataset):
    for record in list_records(dataset, "followers"):
        anchors, labs = select_labs(record), select_labs(record, without="item")
        gaps = [
            min(lab.time - anchor.time for anchor in anchors if anchor.time < lab.time)
            for lab in labs
            if lab.time > anchors[0].time
        ]
        assert record["answer"] == [sum(gap < TWO_DAYS for gap in gaps)]
        assert TWO_DAYS not in gaps and max(gaps) > TWO_DAYS


def test_at_most_a_quarter_of_cohort_counts_are_below_two(dataset):
    counts = [record["answer"][0] for record in list_records(dataset, "cohort")]
    assert 0 < sum(count < 2 for count in counts) <= len(counts) / 4


def test_inseparable_template_keeps_its_questions_and_is_reported(database, write_yaml, tmp_path):
    path = write_yaml(CONSTANT_TEMPLATE_YAML)
    dataset = ehrqa.generate(db=database, templates=path, n=50, out=tmp_path / "o", progress=False)

    assert dataset.manifest.kept == 50
    assert dataset.manifest.inseparable_templates["constant"]["test"] == ["another order"]
    assert "1 template(s) keep questions that a mutant also answers" in dataset.summary()
    assert "another order: 100% of open ones do" in ehrqa.report(dataset.folder).read_text()
    preview = ehrqa.preview_template(path, db=database.folder)
    assert preview.survival.rows() == [("constant", "another order", 5, 5)]
    assert "in these questions: another order: 5 of 5 open." in preview.text
    messages = ehrqa.lint_templates(path, db=database.folder)["message"]
    assert messages.str.starts_with("the slot 'order' never matters").sum() == 1


def test_mutant_that_fails_does_not_stop_generation(database, write_yaml):
    # Without the condition on the moment, the scalar subquery has several rows.
    path = write_yaml("""
        id: scalar
        witness: {e: lab}
        slots: {patient: e.patient, moment: {at: e}}
        question: What was measured in {{ patient }} at {{ moment }}?
        answer: text
        sql: SELECT (SELECT e.item FROM kind.lab AS e
          WHERE e.patient = {{ patient }} AND e.time = {{ moment }})""")
    assert len(ehrqa.preview_template(path, db=database.folder).records) == 5


def test_reading_that_fails_drops_only_its_candidates(database, write_yaml):
    # The reading has the query's answer for an even patient id, and fails for an odd one.
    path = write_yaml("""
        id: failing_reading
        witness: {e: lab}
        slots:
          patient: e.patient
          total:
            choices:
              sum:
                words: sum
                sql: "SUM({0})"
                readings: ["SUM({0} * CAST(CASE WHEN {1} % 2 = 0 THEN '1' ELSE 'x' END AS INT))"]
        question: What is the {{ total }} of the values of patient {{ patient }}?
        answer: number
        sql: SELECT {{ total("e.value", "e.patient") }} FROM kind.lab AS e
          WHERE e.patient = {{ patient }}""")
    records = ehrqa.preview_template(path, db=database.folder).records
    patient_ids = [int(re.search(r"\d+", question)[0]) for question in records["question"]]
    assert [patient_id % 2 for patient_id in patient_ids] == [0] * 5
