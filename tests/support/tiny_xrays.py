"""Five chest X-ray studies of two patients, few enough to check every answer by inspection."""

import sqlite3
from typing import NamedTuple

import duckdb

from generator.neuralsql.interpreter import NeuralSqlInterpreter


class LabeledStudy(NamedTuple):
    study_id: int
    patient_id: int
    order: int
    view: str
    heart_ratio: float | None
    findings_by_region: dict[str, list[str]]


STUDIES = [
    LabeledStudy(
        501, 1, 1, "ap", 0.6, {"left lung": ["pneumonia", "atelectasis"], "neck": ["ij line"]}
    ),
    LabeledStudy(
        502, 1, 2, "pa", 0.5, {"left lung": ["atelectasis"], "right lung": ["atelectasis", "mass"]}
    ),
    LabeledStudy(503, 1, 3, "ap", None, {"left lung": ["low lung volumes"]}),
    LabeledStudy(601, 2, 1, "pa", 0.4, {"right lung": ["pneumonia"]}),
    LabeledStudy(602, 2, 2, "pa", 0.4, {}),
]
SEX_BY_PATIENT = {1: "f", 2: "m", 3: "f"}
MEDIASTINUM_TO_HEART_RATIO = 0.6
CATEGORY_BY_FINDING = {
    "pneumonia": "disease",
    "atelectasis": "anatomicalfinding",
    "mass": "anatomicalfinding",
    "ij line": "tubesandlines",
    "low lung volumes": "technicalassessment",
}
REGION_FINDING_PAIRS = [("neck", "ij line")] + [
    (region, finding)
    for region in ("left lung", "right lung")
    for finding in CATEGORY_BY_FINDING
    if finding != "ij line"
]


def write_labels(path, verdicts=None):
    """Write a labels file to `path`, and return `path`.

    With `verdicts`, a list of (study id, finding, is present), the labels have no regions.
    """
    findings = [
        (study.study_id, region, finding)
        for study in STUDIES
        for region, region_findings in study.findings_by_region.items()
        for finding in region_findings
    ]
    studies = [
        (
            study.study_id,
            study.view,
            SEX_BY_PATIENT[study.patient_id],
            study.heart_ratio,
            study.heart_ratio and study.heart_ratio * MEDIASTINUM_TO_HEART_RATIO,
        )
        for study in STUDIES
    ]
    study_columns = "study_id INT, viewposition TEXT, gender TEXT, ct_ratio DOUBLE, mt_ratio DOUBLE"
    vocabulary = list(CATEGORY_BY_FINDING.items())
    pairs = [] if verdicts else REGION_FINDING_PAIRS
    with duckdb.connect(path) as connection:
        _create_table(connection, "studies", study_columns, studies)
        _create_table(connection, "findings", "study_id INT, region TEXT, finding TEXT", findings)
        _create_table(connection, "verdicts", "study_id INT, finding TEXT, present INT", verdicts)
        _create_table(connection, "vocabulary", "finding TEXT, category TEXT", vocabulary)
        _create_table(connection, "pairs", "region TEXT, finding TEXT", pairs)
    return path


def connect(dialect):
    """Return an in-memory database with the tables `tb_cxr`, `patients` and `drugs`."""
    connection = sqlite3.connect(":memory:") if dialect == "sqlite" else duckdb.connect()
    study_columns = "study_id INT, subject_id INT, studyorder INT, image_id TEXT, image_path TEXT"
    studies = [
        (study_id, patient_id, order, f"img-{study_id}", f"{study_id}.png")
        for study_id, patient_id, order, *_ in STUDIES
    ]
    patients = list(SEX_BY_PATIENT.items())
    drugs = [(1, "a"), (1, "a"), (2, "b's")]
    _create_table(connection, "tb_cxr", study_columns, studies)
    _create_table(connection, "patients", "subject_id INT, gender TEXT", patients)
    _create_table(connection, "drugs", "subject_id INT, drug TEXT", drugs)
    return connection


def create_query_function(dialect, answerer):
    """Return a function that runs NeuralSQL on a new database and returns the sorted rows."""
    connection = connect(dialect)
    interpreter = NeuralSqlInterpreter(connection, answerer)

    def run_query(query):
        return sorted(interpreter.run_query(query, lambda sql: connection.execute(sql).fetchall()))

    return run_query


def _create_table(connection, table, columns, rows):
    connection.execute(f"CREATE TABLE {table} ({columns})")
    if rows:
        placeholders = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
        values = [value for row in rows for value in row]
        connection.execute(f"INSERT INTO {table} VALUES {placeholders}", values)
