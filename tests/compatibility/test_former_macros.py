"""A user's template that imports the built-in macros of release 0.2.0 still works."""

import ehrqa
from generator.storage.records import read_records

# Each pack calls a macro that the current macro files lack, or reads an alias that they renamed.
TABLE_PACK = """
macros: '{% extends "table/patient.j2" %}'
families:
  - id: "mine.{{ kind }}.first_time"
    for_each: {kind: [lab]}
    witness: {e: "{{ kind }}"}
    slots:
      patient: e.patient
      item: e.item
      window: {window: e, without: "{{ telling_filters() }}"}
    question: "{{ when() }} was {{ item }} first tested for patient {{ patient }} {{ window }}?"
    answer: time
    sql: SELECT MIN(e.time) FROM {{ named_events() }}
"""
IMAGE_PACK = """
macros: '{% import "image/shared.j2" as shared with context %}{% set x = shared %}'
families:
  - id: mine.nth_study
    modality: image
    witness: {e: study}
    slots: {patient: e.patient, order: order}
    question: Which is the {{ order }} study of patient {{ patient }}{{ x.place() }}?
    answer: number
    sql: SELECT s.study FROM {{ x.ranked(order) }} AS s WHERE s.place = {{ order.n }}
"""


def generate_records(sample_database, write_yaml, tmp_path, pack):
    dataset = ehrqa.generate(
        db=sample_database,
        templates=[write_yaml(pack)],
        n=20,
        out=tmp_path / "out",
        progress=False,
    )
    return list(read_records(dataset.folder))


def test_generate_accepts_former_table_macros(sample_database, write_yaml, tmp_path):
    records = generate_records(sample_database, write_yaml, tmp_path, TABLE_PACK)
    assert records
    assert all(record["question"].startswith("When was ") for record in records)


def test_generate_accepts_former_image_macros(sample_database, write_yaml, tmp_path):
    records = generate_records(sample_database, write_yaml, tmp_path, IMAGE_PACK)
    assert {record["template_id"] for record in records} == {"mine.nth_study"}
