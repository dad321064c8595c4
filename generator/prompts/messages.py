"""Build the system and user messages that ask a language model a data set's questions."""

from pathlib import Path

import polars as pl

from generator.prompts.conventions import read_conventions
from generator.prompts.schema_description import describe_schema
from generator.prompts.vqa_description import describe_vqa_function
from generator.storage.database import open_database
from generator.storage.manifest import read_manifest
from templates.common.modalities import IMAGE_MODALITIES

DIALECT_DISPLAY_NAMES = {"sqlite": "SQLite", "duckdb": "DuckDB", "postgres": "PostgreSQL"}
QUERY_INSTRUCTION = (
    "Turn each question about a hospital's records into one {dialect} query that returns only "
    "what is asked for. Follow the conventions. A question's hint takes precedence over them.\n"
    "Reply with the query alone, or with the word null if the tables cannot answer the question, "
    "or if it is too vague to have one answer."
)
SQLITE_TIME_REMARK = "TIMESTAMP columns hold text of the form 'YYYY-MM-DD HH:MM:SS'."
NOTE_INSTRUCTION = (
    "Answer the question from the note. Follow the conventions, and the question's hint if it has "
    "one.\nReply with a JSON list of every answer, in the note's own words. Reply [1] for yes, [0] "
    "for no, or the word null if the note cannot tell."
)
HINT_PREFIX = "\nHint: "


def build_query_prompt(dataset_directory: Path) -> str:
    """Return the system message for questions that a query answers. All splits share it."""
    manifest, database = read_manifest(dataset_directory), open_database(dataset_directory)
    instruction = QUERY_INSTRUCTION.format(dialect=DIALECT_DISPLAY_NAMES[manifest.dialect])
    if manifest.dialect == "sqlite":
        instruction += f"\n{SQLITE_TIME_REMARK}"
    sections = [instruction, read_conventions(dataset_directory).strip(), describe_schema(database)]
    if any(map(manifest.has_modality, IMAGE_MODALITIES)):
        sections.append(describe_vqa_function(database))
    return "\n\n".join(sections)


def build_note_prompt(dataset_directory: Path) -> str:
    """Return the system message for questions that are given with the text of their note."""
    return f"{NOTE_INSTRUCTION}\n\n{read_conventions(dataset_directory).strip()}"


def format_user_message(question: str, hint: str) -> str:
    """Return `question`, followed by `hint` unless that is empty."""
    return f"{question}{HINT_PREFIX}{hint}" if hint else question


def build_user_message_expression() -> pl.Expr:
    """Return the equivalent of `format_user_message` for the columns `question` and `hint`."""
    hint = pl.when(pl.col("hint") != "").then("hint")
    return pl.concat_str("question", hint, separator=HINT_PREFIX, ignore_nulls=True)
