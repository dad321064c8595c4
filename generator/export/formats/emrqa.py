"""Export note questions in emrQA's layout."""

import csv
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from generator.export.hints_file import write_hints_file
from generator.export.json_writer import open_json_array
from generator.export.note_records import NoteRecordReader
from generator.notes.evidence import EvidenceSpan, find_answer_spans, has_span_answer
from generator.storage.records import Record
from stages.common.splits import SPLITS

RISK_SUBSET_TITLE = "risk-dataset"
TITLE_BY_SUBSET = {"risk": RISK_SUBSET_TITLE}
# In these subsets, the context is one string instead of a list of lines, and there is no evidence.
CLASSIFICATION_SUBSETS = ("smoking", "obesity")
EMPTY_EVIDENCE_FIELDS = {"answer_start": "", "evidence": "", "evidence_start": ""}
# In a logical form, a value follows an opening parenthesis or an operator.
_VALUE_PREFIX_PATTERN = re.compile(r"\(|[=>] ")
_LINE_PATTERN = re.compile(r".*\n|.+")

# The JSON text of each question, by (split, note id).
_EntriesByNote = dict[tuple[str, str], list[bytes]]


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write `data.json` (questions by subset and note) and `data-ql.csv` (logical forms)."""
    reader = NoteRecordReader(dataset_directory, "note")
    output_directory.mkdir(parents=True, exist_ok=True)
    entries_by_title: dict[str, _EntriesByNote] = defaultdict(lambda: defaultdict(list))
    with (output_directory / "data-ql.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(["Question", "Logical Form", "QTemplate", "LTemplate"])
        for split in SPLITS:
            for record in reader.iter_records(split):
                subset = str(record.get("subset", "other"))
                title = TITLE_BY_SUBSET.get(subset, subset)
                logical_form = record.get("logical_form", "")
                masked_form = _mask_logical_form(logical_form, record["value"])
                writer.writerow([record["question"], logical_form, record["q_tag"], masked_form])
                note_text = reader.note_text_by_id[record["note_id"]]
                entry = {
                    "question": [record["question"]],
                    "id": [[[record["question"], record["q_tag"]]], masked_form],
                    "answers": _build_answers(record, note_text, title),
                    "record_id": record["id"],
                }
                entries_by_title[title][split, record["note_id"]].append(to_json(entry))
    _write_data_file(output_directory / "data.json", entries_by_title, reader.note_text_by_id)
    write_hints_file(dataset_directory, output_directory, ["note"])
    return reader.format_notices()


def _write_data_file(
    path: Path, entries_by_title: Mapping[str, _EntriesByNote], note_text_by_id: Mapping[str, str]
) -> None:
    with path.open("wb") as file:
        file.write(b'{"data":')
        with open_json_array(file) as start_subset:
            for title, entries_by_note in sorted(entries_by_title.items()):
                start_subset(b'{"title":%b,"paragraphs":' % to_json(title))
                with open_json_array(file, closing=b"]") as append_paragraph:
                    for (split, note_id), entries in sorted(entries_by_note.items()):
                        context = _build_context(note_text_by_id[note_id], title)
                        append_paragraph(_encode_paragraph(note_id, split, context, entries))
                file.write(b"}")
        file.write(b"}\n")


def _build_context(note_text: str, title: str) -> str | list[str]:
    return note_text if title in CLASSIFICATION_SUBSETS else _LINE_PATTERN.findall(note_text)


def _encode_paragraph(
    note_id: str, split: str, context: str | list[str], entries: list[bytes]
) -> bytes:
    members = (to_json(note_id), to_json(split), to_json(context), b",".join(entries))
    return b'{"note_id":%b,"split":%b,"context":%b,"qas":[%b]}' % members


def _mask_logical_form(logical_form: str, value_by_slot: dict[str, Any]) -> str:
    """Replace the first occurrence of each slot's value with the placeholder `{slot}`."""
    for slot, value in value_by_slot.items():
        literal = " ".join(str(value).split())
        for prefix in _VALUE_PREFIX_PATTERN.finditer(logical_form):
            start = prefix.end()
            end = start + len(literal)
            if logical_form.startswith(literal, start) and logical_form[end : end + 1] in ("", ")"):
                logical_form = f"{logical_form[:start]}{{{slot}}}{logical_form[end:]}"
                break
    return logical_form


def _build_answers(record: Record, note_text: str, title: str) -> list[dict[str, Any]]:
    if has_span_answer(record):
        return _build_span_answers(record, note_text, title)
    return _build_label_answers(record, note_text, title)


def _build_label_answers(record: Record, note_text: str, title: str) -> list[dict[str, Any]]:
    """Return an answer that does not quote the note, such as "yes", once per evidence span."""
    label = record["answer"][0]
    if record["answer_type"] == "boolean":
        label = ("no", "yes")[label]
    if title in CLASSIFICATION_SUBSETS:
        return [{"text": label} | EMPTY_EVIDENCE_FIELDS]
    evidence_fields = [
        _build_evidence_fields(span, note_text, title) | {"answer_start": ""}
        for span in record["evidence"]
    ]
    return [
        fields | {"text": label, "answer_entity_type": "empty"}
        for fields in evidence_fields or [EMPTY_EVIDENCE_FIELDS]
    ]


def _build_span_answers(record: Record, note_text: str, title: str) -> list[dict[str, Any]]:
    """Return a "complex" answer per discontinuous annotation, and a "single" one per other span."""
    evidence: list[EvidenceSpan] = record["evidence"]
    answer_spans = (find_answer_spans(cell, evidence) for cell in record["answer"])
    span_groups = [spans for spans in answer_spans if spans and len(spans) > 1]
    answers = [
        _build_evidence_fields(span, note_text, title) | {"answer_entity_type": "single"}
        for span in evidence
        if not any(span in spans for spans in span_groups)
    ]
    for spans in span_groups:
        span_fields = [_build_evidence_fields(span, note_text, title) for span in spans]
        values_by_key = {key: [fields[key] for fields in span_fields] for key in span_fields[0]}
        answers.append(values_by_key | {"answer_entity_type": "complex"})
    return answers


def _build_evidence_fields(span: EvidenceSpan, note_text: str, title: str) -> dict[str, Any]:
    """Return the text and position of `span` and of the lines that contain it.

    The risk subset uses character offsets. The others count lines from 1 and tokens from 0.
    """
    line_start = note_text.rfind("\n", 0, span["start"]) + 1
    line_end = note_text.find("\n", span["end"])
    token_index = len(note_text[line_start : span["start"] + 1].split()) - 1
    uses_offsets = title == RISK_SUBSET_TITLE
    return {
        "text": span["text"],
        "answer_start": span["start"] if uses_offsets else [span["line"], token_index],
        "evidence": note_text[line_start : line_end if line_end >= 0 else None],
        "evidence_start": line_start if uses_offsets else span["line"],
    }
