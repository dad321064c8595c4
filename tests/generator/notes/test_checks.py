import re

import pytest

from generator.notes.checks import create_note_checker

DOSE_TEMPLATE = "note.medication.dose"
REASON_TEMPLATE = "table_note.reason"


def shift_evidence_start(record):
    record["evidence"][0]["start"] += 1


@pytest.mark.parametrize(
    ("template_id", "corrupt_record", "expected_message"),
    [
        (DOSE_TEMPLATE, shift_evidence_start, r"note\[\d+:\d+\] is"),
        (DOSE_TEMPLATE, lambda record: record["evidence"][0].update(line=999), "not 999"),
        (DOSE_TEMPLATE, lambda record: record.update(evidence=[]), "no evidence quotes"),
        (DOSE_TEMPLATE, lambda record: record.update(evidence=[{"text": 1}]), "is not a list of"),
        (DOSE_TEMPLATE, lambda record: record.update(note_id="unknown"), "is not in notes.jsonl"),
        (REASON_TEMPLATE, lambda record: record.update(agreement="agree"), "agreement is 'agree'"),
        (REASON_TEMPLATE, lambda record: record["note_answer"].append("x"), "not the merge"),
    ],
)
def test_note_checker_reports_corrupted_record(
    sample_note_dataset, read_raw_records, template_id, corrupt_record, expected_message
):
    records = read_raw_records(sample_note_dataset)
    record = next(record for record in records if record["template_id"] == template_id)
    check_record = create_note_checker(sample_note_dataset)
    assert not list(check_record(record))
    corrupt_record(record)
    assert re.search(expected_message, " ".join(check_record(record)))
