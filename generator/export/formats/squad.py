"""Export note questions as SQuAD 2.0: its nested files, and Hugging Face's flat `squad_v2`."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from generator.export.hints_file import write_hints_file
from generator.export.json_writer import open_json_array
from generator.export.note_records import NoteRecordReader
from generator.notes.evidence import has_span_answer
from generator.storage.records import Record
from stages.common.splits import SPLITS

NESTED_FILENAME_BY_SPLIT = {
    "train": "train-v2.0.json",
    "valid": "dev-v2.0.json",
    "test": "test-v2.0.json",
}
FLAT_FILENAME_BY_SPLIT = {"train": "train.jsonl", "valid": "validation.jsonl", "test": "test.jsonl"}
FLAT_DIRECTORY_NAME = "huggingface"


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write the extractive note questions of each split in both layouts."""
    reader = NoteRecordReader(dataset_directory, "note")
    flat_directory = output_directory / FLAT_DIRECTORY_NAME
    flat_directory.mkdir(parents=True, exist_ok=True)
    for split in SPLITS:
        entries_by_note_id: dict[str, list[bytes]] = defaultdict(list)
        flat_path = flat_directory / FLAT_FILENAME_BY_SPLIT[split]
        with flat_path.open("wb") as flat_file:
            records = reader.iter_records(split, with_unanswerable=True)
            for record in filter(_is_extractive, records):
                note_id = record["note_id"]
                entries_by_note_id[note_id].append(to_json(_build_nested_entry(record)))
                flat_row = _build_flat_row(record, reader.note_text_by_id[note_id])
                flat_file.write(to_json(flat_row) + b"\n")
        if not entries_by_note_id:
            flat_path.unlink()  # `load_dataset` rejects an empty split
        nested_path = output_directory / NESTED_FILENAME_BY_SPLIT[split]
        _write_nested_file(nested_path, entries_by_note_id, reader.note_text_by_id)
    write_hints_file(dataset_directory, output_directory, ["note"])
    return reader.format_notices()


def _write_nested_file(
    path: Path, entries_by_note_id: Mapping[str, list[bytes]], note_text_by_id: Mapping[str, str]
) -> None:
    """Write each note as an article of one paragraph. The entries are JSON text."""
    with path.open("wb") as file:
        file.write(b'{"version":"v2.0","data":')
        with open_json_array(file) as append_article:
            for note_id, entries in sorted(entries_by_note_id.items()):
                members = (to_json(note_id), to_json(note_text_by_id[note_id]), b",".join(entries))
                append_article(b'{"title":%b,"paragraphs":[{"context":%b,"qas":[%b]}]}' % members)
        file.write(b"}\n")


def _is_extractive(record: Record) -> bool:
    """Return whether SQuAD can represent the record's answer by its evidence spans.

    That holds for span answers, and for an `exists` question if it has evidence exactly when its
    answer is yes. Without evidence, it becomes one of SQuAD's impossible questions, as an
    unanswerable question does.
    """
    if record["is_impossible"]:
        return True
    if has_span_answer(record):
        span_texts = {span["text"] for span in record["evidence"]}
        return span_texts.issuperset(record["answer"])  # SQuAD has no discontinuous spans
    is_existence_question = str(record.get("logical_form")).startswith("exists(")
    return is_existence_question and record["answer"] == [int(bool(record["evidence"]))]


def _build_nested_entry(record: Record) -> dict[str, Any]:
    answers = [{"text": span["text"], "answer_start": span["start"]} for span in record["evidence"]]
    return {
        "id": record["id"],
        "question": record["question"],
        "answers": answers,
        "is_impossible": not answers,
    }


def _build_flat_row(record: Record, note_text: str) -> dict[str, Any]:
    return {
        "id": record["id"],
        "title": record["note_id"],
        "context": note_text,
        "question": record["question"],
        "answers": {
            "text": [span["text"] for span in record["evidence"]],
            "answer_start": [span["start"] for span in record["evidence"]],
        },
    }
