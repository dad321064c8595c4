"""Export in DrugEHRQA's layout: questions with their table and note answers, and the notes."""

import csv
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from generator.export.hints_file import write_hints_file
from generator.export.note_records import NoteRecordReader
from generator.notes.evidence import to_answer_rows
from generator.notes.notes_file import NOTES_FILE_NAME
from generator.storage.records import Record
from stages.common.splits import SPLITS

ANSWER_FIELD_BY_COLUMN = {
    "Answer_Structured": "table_answer",
    "Answer_Unstructured": "note_answer",
    "Answer_Multimodal": "answer",
}
TEXT_FIELD_BY_COLUMN = {"Need": "need", "Agreement": "agreement", "Difficulty": "difficulty"}
CSV_HEADER = (
    *("ID", "HADM_ID", "NL_Question", "SQL_Query"),
    *ANSWER_FIELD_BY_COLUMN,
    *TEXT_FIELD_BY_COLUMN,
)


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write the `table+note` questions to `<split>.csv`, and their notes to `notes.jsonl`."""
    reader = NoteRecordReader(dataset_directory, "table+note")
    output_directory.mkdir(parents=True, exist_ok=True)
    visit_id_by_note_id = {}
    for split in SPLITS:
        with (output_directory / f"{split}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(CSV_HEADER)
            for record in reader.iter_records(split):
                visit_id = record["value"].get("visit_id")
                visit_id_by_note_id[record["note_id"]] = visit_id
                writer.writerow(_build_csv_row(record, visit_id))
    with (output_directory / NOTES_FILE_NAME).open("wb") as notes_file:
        for note_id, visit_id in sorted(visit_id_by_note_id.items()):
            note = {
                "note_id": note_id,
                "hadm_id": visit_id,
                "text": reader.note_text_by_id[note_id],
            }
            notes_file.write(to_json(note) + b"\n")
    write_hints_file(dataset_directory, output_directory, ["table+note"])
    return reader.format_notices()


def _build_csv_row(record: Record, visit_id: object) -> list[Any]:
    # Answers are JSON lists, so that a spreadsheet cannot interpret note text as a formula.
    answers = [
        to_json(to_answer_rows(record.get(field, []))).decode()
        for field in ANSWER_FIELD_BY_COLUMN.values()
    ]
    texts = [record.get(field) for field in TEXT_FIELD_BY_COLUMN.values()]
    return [record["id"], visit_id, record["question"], record["query"], *answers, *texts]
