"""A small user-defined source whose values need careful quoting, with four templates."""

import csv
import random
from datetime import datetime, timedelta
from typing import NamedTuple

import pytest

import ehrqa

PATIENT_COUNT = 40
# Names that break careless quoting in SQL, JSON, Jinja, regular expressions and format strings.
LAB_NAMES = [
    "sodium",
    "o'brien's index",
    'the "b" test',
    "50% \\ $1 {item}",
    "'); DROP TABLE labs; --",
    "µ ß 中",
]

MAP_YAML = """
name: clinic
kinds:
  lab: {table: labs, patient: person, time: taken, item: test, value: result,
        some_dates_only: false}
"""

TEMPLATES_YAML = """
- id: had
  witness: {e: lab}
  slots: {patient: e.patient, item: e.item, window: {window: e}}
  question:
    - Did patient {{ patient }} have a test of {{ item }} {{ window }}?
    - "{{ window }}, was patient {{ patient }} tested for {{ item }}?"
    - Was {{ item }} measured in patient {{ patient }}, {{ window }}, at all?
  answer: boolean
  sql: SELECT COUNT(*) > 0 FROM kind.lab AS e
    WHERE {{ window }} AND e.patient = {{ patient }} AND e.item = {{ item }}
- id: value
  witness: {e: lab}
  slots: {patient: e.patient, item: e.item, agg: agg_function, window: {window: e}}
  question:
    - What was the {{ agg }} {{ item }} of patient {{ patient }} {{ window }}?
    - Give patient {{ patient }}'s {{ agg }} {{ item }} {{ window }}.
  answer: number
  sql: SELECT {{ agg("e.value") }} FROM kind.lab AS e
    WHERE e.patient = {{ patient }} AND e.item = {{ item }} AND {{ window }}
- id: total
  witness: {e: lab}
  slots: {patient: e.patient}
  question: How many tests has patient {{ patient }} had?
  answer: count
  sql: SELECT COUNT(*) FROM kind.lab AS e WHERE e.patient = {{ patient }}
- id: cohort
  witness: {e: lab}
  slots: {item: e.item, window: {window: e}}
  question: How many patients had a test of {{ item }} {{ window }}?
  answer: count
  sql: SELECT COUNT(DISTINCT e.patient) FROM kind.lab AS e
    WHERE e.item = {{ item }} AND {{ window }}
"""


class LabRow(NamedTuple):
    """A row of labs.csv. The field names are its header."""

    person: str
    taken: datetime
    test: str
    result: float


def generate_lab_rows():
    rng = random.Random(1)
    rows = []
    for i in range(PATIENT_COUNT):
        for _ in range(20 + i):
            day = datetime(2023, 12, 31) - timedelta(days=rng.randrange(800))
            taken = day + timedelta(hours=rng.choice([0, 9]))
            lab_name = rng.choice(LAB_NAMES[i % 3 :])
            rows.append(LabRow(f"p'{i}", taken, lab_name, rng.randrange(-50, 900) / 10))
    return rows


class Clinic:
    """The lab results as a CSV file, with a schema map, a template file and a built database."""

    def __init__(self, directory):
        self.rows = generate_lab_rows()
        self.data = directory / "data"
        self.data.mkdir()
        with (self.data / "labs.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([LabRow._fields, *self.rows])
        self.templates = directory / "templates.yaml"
        self.templates.write_text(TEMPLATES_YAML)
        self.map = directory / "map.yaml"
        self.map.write_text(MAP_YAML)
        self.db = directory / "db"
        ehrqa.build(str(self.map), self.data, self.db, progress=False)

    def generate(self, out, **options):
        """Call `ehrqa.generate` on the database, by default for 1,000 questions."""
        options = {"templates": self.templates, "n": 1000, **options}
        return ehrqa.generate(db=self.db, out=out, progress=False, **options)


@pytest.fixture(scope="session")
def clinic(tmp_path_factory):
    return Clinic(tmp_path_factory.mktemp("clinic"))


@pytest.fixture(scope="session")
def clinic_dataset(clinic, tmp_path_factory):
    return clinic.generate(tmp_path_factory.mktemp("clinic_dataset") / "out", n=3000)
