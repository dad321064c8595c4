"""Assign notes to patients and admissions, from an index file or from the notes' ids."""

from pathlib import Path

from generator.sources.common.build_context import BuildContext
from generator.sources.notes.annotations import Note
from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError

NOTE_INDEX_FILENAME = "notes.csv"


def apply_note_index(context: BuildContext, directory: Path, notes: list[Note]) -> None:
    """Set each note's `patient_id` and `visit_id` from the index in `directory`, if it exists."""
    index_path = directory / NOTE_INDEX_FILENAME
    if not index_path.exists():
        return
    TableReader(context.db, index_path).load_table(
        "notes",
        {"note_id": "ID", "subject_id": "ID", "hadm_id": "ID"},
        target_table="_note_index",
        optional_columns=["subject_id", "hadm_id"],
        key_columns=["note_id"],
    )
    ids_by_note_id = {
        note_id: (patient_id, visit_id)
        for note_id, patient_id, visit_id in context.db.sql("FROM _note_index").fetchall()
    }
    if not any(patient_id or visit_id for patient_id, visit_id in ids_by_note_id.values()):
        raise EhrqaError(f"{index_path}: no row has a subject_id or a hadm_id. Add either column.")
    if not any(note.id in ids_by_note_id for note in notes):
        raise EhrqaError(
            f"{index_path}: no value of note_id matches a note in this directory. "
            f"Expected ids such as {notes[0].id}."
        )
    for note in notes:
        note.patient_id, note.visit_id = ids_by_note_id.get(note.id, (note.patient_id, None))


def assign_missing_patient_ids(notes: list[Note]) -> None:
    """Set `patient_id` on each note that lacks one.

    Notes with the same text or the same admission get the same patient, and therefore the same
    split. Any other note uses its own id as its patient id.
    """
    patient_by_key: dict[str, str] = {}
    # Notes with a known patient come first, so that their duplicates inherit it.
    for note in sorted(notes, key=lambda note: (note.patient_id is None, note.id)):
        keys = [" ".join(note.text.split())]
        if note.visit_id:
            keys.append(note.visit_id)
        if not note.patient_id:
            known_patients = (patient_by_key[key] for key in keys if key in patient_by_key)
            note.patient_id = next(known_patients, note.id)
        for key in keys:
            patient_by_key.setdefault(key, note.patient_id)


def infer_visit_id(note: Note) -> str | None:
    """Return the admission id of `note`, or None if it is unknown.

    n2c2 names each brat note after its admission. The ids of i2b2 notes look similar, but are not
    admission ids.
    """
    is_named_after_visit = note.format == "brat" and not note.patient_id
    return note.visit_id or (note.id if is_named_after_visit else None)
