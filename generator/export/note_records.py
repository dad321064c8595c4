"""Read the records of note questions, with their notes, for the note export formats."""

from collections.abc import Iterator
from pathlib import Path

from generator.export.modality_check import require_modality
from generator.notes.evidence import is_evidence_list
from generator.notes.notes_file import NOTES_FILE_NAME, read_notes
from generator.storage.records import Record, read_records
from stages.common.splits import Split
from templates.common.errors import EhrqaError


class NoteRecordReader:
    """Reads a data set's notes, and its records of one modality that have evidence in a note."""

    def __init__(self, dataset_directory: Path, modality: str) -> None:
        require_modality(dataset_directory, modality)
        self._dataset_directory = dataset_directory
        self._modality = modality
        self._unanswerable_count = 0  # of the records that `iter_records` has skipped
        self.note_text_by_id = read_notes(dataset_directory)

    def iter_records(self, split: Split, *, with_unanswerable: bool = False) -> Iterator[Record]:
        """Yield the records of `split`. Raise `EhrqaError` if evidence does not match its note.

        `with_unanswerable` adds the unanswerable records that name a note, with empty evidence.
        """
        for record in read_records(self._dataset_directory, [split]):
            if record["modality"] != self._modality:
                continue
            if record["is_impossible"]:
                if not (with_unanswerable and "note_id" in record):
                    self._unanswerable_count += 1
                    continue
                record["evidence"] = []
            if "evidence" not in record:
                continue
            if not self._has_valid_evidence(record):
                raise EhrqaError(
                    f"{self._dataset_directory}: the evidence of record {record['id']} does not "
                    f"match {NOTES_FILE_NAME}. Generate the data set again."
                )
            yield record

    def format_notices(self) -> list[str]:
        """Return a notice of the unanswerable records that were skipped, if there were any."""
        if not self._unanswerable_count:
            return []
        return [
            f"Left out {self._unanswerable_count:,} unanswerable questions; "
            "the format has no form for them."
        ]

    def _has_valid_evidence(self, record: Record) -> bool:
        note_text = self.note_text_by_id.get(str(record.get("note_id")))
        spans = record["evidence"]
        if note_text is None or not is_evidence_list(spans):
            return False
        return all(note_text[span["start"] : span["end"]] == span["text"] for span in spans)
