"""Export VQA questions in VQA-RAD's layout, with each question followed by its rewording."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from generator.export.hints_file import write_hints_file
from generator.export.json_writer import write_json_array
from generator.export.vqa_triples import VqaTriple, VqaTripleReader, copy_image
from generator.storage.records import Record
from stages.common.splits import SPLITS

QUESTIONS_FILENAME = "VQA_RAD Dataset Public.json"
IMAGE_DIRECTORY_NAME = "VQA_RAD Image Folder"
NULL_TEXT = "NULL"
SEX_NAME_BY_CODE = {"f": "female", "m": "male"}


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write the questions of all splits to one file, and copy any synthetic images."""
    reader = VqaTripleReader(dataset_directory)
    rows = (
        row
        for split in SPLITS
        for triple in reader.iter_triples(split)
        for row in _iter_rows(triple)
    )
    numbered_rows = ({"qid": qid, **row} for qid, row in enumerate(rows))
    write_json_array(output_directory / QUESTIONS_FILENAME, numbered_rows)
    for source_path, _ in reader.iter_synthetic_images():
        copy_image(source_path, output_directory / IMAGE_DIRECTORY_NAME / source_path.name)
    write_hints_file(dataset_directory, output_directory, ["vqa"])
    return []


def _list_phrasings(record: Record) -> list[tuple[str, str, str | None]]:
    """Return (phrase type, question, rewording) for the record's first two distinct wordings."""
    wordings = (record["question"], record["template"], record.get("rewording"))
    question, *rewordings = dict.fromkeys(filter(None, wordings))
    if not rewordings:
        return [("freeform", question, None)]
    return [("freeform", question, rewordings[0]), ("para", rewordings[0], question)]


def _iter_rows(triple: VqaTriple) -> Iterator[dict[str, Any]]:
    record = triple.record
    for phrase_type, question, rewording in _list_phrasings(record):
        yield {
            "phrase_type": f"test_{phrase_type}" if record["split"] == "test" else phrase_type,
            "qid_linked_id": record["id"],
            # VQA-RAD identifies a patient by the URL of their case.
            "image_case_url": f"patient/{record['value']['patient_id']}",
            "image_name": triple.image_id + Path(triple.image_path).suffix,
            "image_organ": "CHEST",
            "evaluation": "not evaluated",
            "question": question,
            "question_rephrase": rewording or NULL_TEXT,
            "question_relation": "strict agreement" if rewording else NULL_TEXT,
            "question_frame": NULL_TEXT,
            "question_type": record["rad_type"],
            "answer": ", ".join(SEX_NAME_BY_CODE.get(cell, cell) for cell in triple.answer),
            "answer_type": "OPEN" if record["semantic_type"] == "query" else "CLOSED",
            "split": record["split"],
            "image_path": triple.image_path,
        }
