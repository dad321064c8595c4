from collections import Counter

import duckdb
import pytest

from generator.sources.common.build_context import BuildContext, BuildOptions
from generator.sources.notes import corpus
from generator.sources.notes.discovery import read_note_directory
from generator.sources.notes.resolved_note import ResolvedNote
from tests.support.notes import build_brat_files

MACCROBAT_LABEL_BY_ALIAS = {
    "problem": "Sign_symptom",
    "drug": "Medication",
    "test": "Diagnostic_procedure",
    "site": "Biological_structure",
    "value": "Lab_value",
    "dose": "Dosage",
    "reference": "Coreference",
}


@pytest.fixture
def load_note_tables(write_note_files, tmp_path):
    """A function that reads files into note tables, and returns a function that queries them."""

    def load_tables(content_by_name, source="notes"):
        db = duckdb.connect()
        options = BuildOptions(source, write_note_files(content_by_name), show_progress=False)
        corpus.read_source(BuildContext(db, options, tmp_path))
        return lambda sql: sorted(db.sql(sql).fetchall(), key=repr)

    return load_tables


@pytest.fixture
def resolve_note(write_note_files):
    """A function that resolves a MACCROBAT note, given as markup such as `[drug|senna]`."""

    def resolve_markup(markup, *extra_lines):
        for alias, label in MACCROBAT_LABEL_BY_ALIAS.items():
            markup = markup.replace(f"[{alias}|", f"[{label}|")
        directory = write_note_files(build_brat_files(markup, *extra_lines))
        (note,), _ = read_note_directory(directory, "maccrobat")
        return ResolvedNote(note, Counter())

    return resolve_markup
