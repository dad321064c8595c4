"""The form of each record's query, for a user's templates on rows with ties and ends of months."""

import calendar
import csv
import random
from datetime import datetime, timedelta

import pytest

import ehrqa
from generator.storage.records import read_records

MAP_YAML = """
now: 2023-12-31 23:59:00
kinds:
  lab: {table: labs, patient: patient, time: time, item: item, value: value}
"""
TEMPLATES_YAML = """
macros: |
  {% macro ranked() %}
    (SELECT e.item, e.time, {{ order.rank("e.time") }} AS rnk FROM kind.lab AS e
     WHERE e.patient = {{ patient }}) AS r
  {% endmacro %}
families:
- id: items
  witness: {e: lab}
  slots: &slots {patient: e.patient, order: {operation: order, only: [first, last]}}
  question: What were the {{ order }} tests of {{ patient }}?
  answer: list
  sql: SELECT DISTINCT item FROM {{ ranked() }} WHERE rnk = {{ order.n }}
- id: repeats
  witness: {e: lab}
  slots: *slots
  question: How often did {{ patient }} have the {{ order }} tests?
  answer: count
  sql: SELECT COUNT(*) FROM {{ ranked() }} JOIN kind.lab AS b ON b.item = r.item
    WHERE rnk = {{ order.n }} AND b.patient = {{ patient }}
- id: followers
  witness: {a: lab, b: lab}
  slots: {patient: a.patient, item: a.item, within: {within: [a, b], filters: [2_months]}}
  question: How many tests of {{ patient }} were {{ within }} {{ item }}?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS a JOIN kind.lab AS b ON b.patient = a.patient
    WHERE a.patient = {{ patient }} AND a.item = {{ item }} AND {{ within }}
- id: due
  witness: {e: lab}
  slots: {patient: e.patient}
  question: When is a month after the last test of {{ patient }}?
  answer: time
  sql: SELECT MAX(e.time) + INTERVAL 1 MONTH FROM kind.lab AS e WHERE e.patient = {{ patient }}
"""
# Two months after 31 July is 30 September, which SQLite overflows to 1 October.
TIMES = [
    datetime(2022, 7, 31, 12) + timedelta(days=days) for days in (0, 20, 40, 61.75, 80, 123, 184)
]


def generate_labs():
    rng = random.Random(0)
    return {
        patient: [(rng.choice(TIMES), rng.choice("abc")) for _ in range(6)]
        for patient in range(1, 61)
    }


LABS_BY_PATIENT = generate_labs()


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    directory = tmp_path_factory.mktemp("published")
    rows = [(patient, *lab) for patient, labs in LABS_BY_PATIENT.items() for lab in labs]
    with (directory / "labs.csv").open("w", newline="") as file:
        # Each row has its own value, because a build removes repeated rows.
        csv.writer(file).writerow(("value", "patient", "time", "item"))
        csv.writer(file).writerows((value, *row) for value, row in enumerate(rows))
    (directory / "map.yaml").write_text(MAP_YAML)
    (directory / "templates.yaml").write_text(TEMPLATES_YAML)
    database = ehrqa.build(directory / "map.yaml", directory, directory / "db", progress=False)
    templates, out = directory / "templates.yaml", directory / "out"
    return ehrqa.generate(db=database, templates=templates, n=200, out=out, progress=False)


def iter_records(dataset, template_id):
    """Yield each record of the template with its patient's times and items."""
    records = [row for row in read_records(dataset.folder) if row["template_id"] == template_id]
    assert len(records) >= 15
    return ((record, LABS_BY_PATIENT[record["value"]["patient_id"]]) for record in records)


def list_picked_items(record, labs):
    pick_time = min if record["t_tag"][3] == "exact-first" else max
    return [item for time, item in labs if time == pick_time(time for time, _ in labs)]


def add_months(time, month_count):
    year, month_index = divmod(time.year * 12 + time.month - 1 + month_count, 12)
    day = min(time.day, calendar.monthrange(year, month_index + 1)[1])
    return time.replace(year=year, month=month_index + 1, day=day)


def test_queries_give_their_answers_in_another_row_order(dataset):
    assert ehrqa.verify(dataset.folder, jobs=1, progress=False).ok


def test_rank_stays_only_where_tied_rows_differ(dataset):
    has_ties = set()
    for record, labs in iter_records(dataset, "items"):
        items = sorted(set(list_picked_items(record, labs)))
        assert record["answer"] == items
        assert ("RANK()" in record["query"]) == (len(items) > 1) != ("LIMIT 1" in record["query"])
        has_ties.add(len(items) > 1)
    assert has_ties == {True, False}


def test_rank_stays_in_joined_subquery_where_any_rows_tie(dataset):
    has_ties = set()
    for record, labs in iter_records(dataset, "repeats"):
        items = list_picked_items(record, labs)
        assert record["answer"] == [sum(items.count(item) for _, item in labs)]
        assert ("RANK()" in record["query"]) == (len(items) > 1)
        has_ties.add(len(items) > 1)
    assert has_ties == {True, False}


def test_within_filter_has_plain_months_and_no_event_in_their_overflow(dataset):
    for record, labs in iter_records(dataset, "followers"):
        starts = [time for time, item in labs if item == record["value"]["item"]]
        pairs = [(start, time) for start in starts for time, _ in labs]
        assert record["answer"] == [sum(a < b <= add_months(a, 2) for a, b in pairs)]
        assert (TIMES[0], TIMES[3]) not in pairs
        assert record["query"].endswith("""<= DATETIME(l1."time", '+2 months')""")


def test_months_in_template_sql_stay_exact(dataset):
    answers = set()
    for record, labs in iter_records(dataset, "due"):
        assert record["answer"] == [str(add_months(max(labs)[0], 1))]
        answers |= set(record["answer"])
    assert "2023-02-28 12:00:00" in answers  # a month after 31 January
