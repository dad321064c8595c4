"""Write and read `notes.jsonl`, the note texts to which a data set's evidence offsets refer."""

from pathlib import Path

import duckdb
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from generator.storage.database import Database
from stages.common.splits import PARTITIONS
from templates.common.errors import EhrqaError

NOTES_FILE_NAME = "notes.jsonl"
FETCH_ROW_COUNT = 1000


class _NoteJsonLine(BaseModel):
    note_id: str
    text: str


def write_notes(database: Database, dataset_directory: Path) -> None:
    """Write the notes of both partitions to `notes.jsonl`. Do nothing if there is no note kind."""
    if "note" not in database.description.schema_map.kinds:
        return
    with (dataset_directory / NOTES_FILE_NAME).open("wb") as file:
        for partition in PARTITIONS:
            with duckdb.connect(database.get_duckdb_path(partition), read_only=True) as db:
                cursor = db.execute("SELECT note_id, text FROM notes ORDER BY note_id")
                while rows := cursor.fetchmany(FETCH_ROW_COUNT):
                    for note_id, text in rows:
                        file.write(to_json({"note_id": note_id, "text": text}) + b"\n")


def read_notes(dataset_directory: Path) -> dict[str, str]:
    """Return each note's text by note id. Raise EhrqaError if the file is missing or invalid."""
    path = dataset_directory / NOTES_FILE_NAME
    if not path.is_file():
        raise EhrqaError(
            f"{dataset_directory}: has no {NOTES_FILE_NAME}. `ehrqa generate` writes it with "
            "`--modality note` or `--modality table+note`."
        )
    text_by_note_id = {}
    with path.open("rb") as file:
        for line_number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                note = _NoteJsonLine.model_validate_json(line.decode("utf-8-sig"))
            except ValidationError, UnicodeDecodeError:
                raise EhrqaError(
                    f"{path}:{line_number}: not a JSON object with note_id and text. "
                    "Generate the data set again."
                ) from None
            text_by_note_id[note.note_id] = note.text
    return text_by_note_id
