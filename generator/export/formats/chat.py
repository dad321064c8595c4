"""Export conversations for fine-tuning, and prompts without replies for evaluation."""

from contextlib import ExitStack
from itertools import product
from pathlib import Path

import polars as pl
from pydantic_core import to_json

from generator.export.json_writer import (
    LINE_DELIMITERS,
    build_json_object,
    encode_json_columns,
    open_entry_writer,
)
from generator.export.record_reader import ExportSource
from generator.notes.notes_file import NOTES_FILE_NAME, read_notes
from generator.prompts.messages import (
    build_note_prompt,
    build_query_prompt,
    build_user_message_expression,
)
from generator.storage.record_batches import OPTIONAL_COLUMNS_SQL
from stages.common.splits import HELD_OUT_SPLITS, SPLITS
from templates.common.errors import EhrqaError
from templates.common.modalities import DEFAULT_MODALITIES, NOTE_MODALITIES

# `vqa` is excluded: its questions do not identify their image, so text alone cannot answer them.
SUPPORTED_MODALITIES = (*DEFAULT_MODALITIES, *NOTE_MODALITIES)
ROWS_PER_WRITE = 1000  # each row repeats the system message, which has about 10 kB
EXTRA_COLUMNS_SQL = {
    "hint": OPTIONAL_COLUMNS_SQL["hint"],
    "note_id": "CASE WHEN modality = 'note' THEN "
    "coalesce(json ->> 'note_id', value ->> 'note_id') END",
}


def write_export(
    dataset_directory: Path, output_directory: Path, *, include_hints: bool = True
) -> list[str]:
    """Write `<split>.jsonl` for every split, and `prompts/<split>.jsonl` for valid and test."""
    source = ExportSource(dataset_directory, SUPPORTED_MODALITIES)
    notes = _read_notes_frame(source)
    extra_columns = EXTRA_COLUMNS_SQL if include_hints else EXTRA_COLUMNS_SQL | {"hint": "''"}
    system_json = (
        pl.when("has_note")
        .then(_encode_system_message(build_note_prompt(dataset_directory)))
        .otherwise(_encode_system_message(build_query_prompt(dataset_directory)))
    )
    conversation_json = build_json_object(
        {"messages": _build_messages_json(system_json, "user", "assistant")}
    )
    prompt_json = build_json_object(
        encode_json_columns("id") | {"messages": _build_messages_json(system_json, "user")}
    )
    for split in SPLITS:
        entry_by_path = {output_directory / f"{split}.jsonl": conversation_json}
        if split in HELD_OUT_SPLITS:
            entry_by_path[output_directory / "prompts" / f"{split}.jsonl"] = prompt_json
        with ExitStack() as stack:
            append_functions = [
                stack.enter_context(open_entry_writer(path, LINE_DELIMITERS, entry))
                for path, entry in entry_by_path.items()
            ]
            for batch in source.iter_batches(split, extra_columns):
                turns = _build_turns(_join_notes(batch, notes, dataset_directory))
                for rows, append_rows in product(
                    turns.iter_slices(ROWS_PER_WRITE), append_functions
                ):
                    append_rows(rows)
    return source.build_exclusion_notices()


def _read_notes_frame(source: ExportSource) -> pl.DataFrame:
    has_notes = source.manifest.has_modality("note")
    text_by_id = read_notes(source.dataset_directory) if has_notes else {}
    return pl.DataFrame(
        {"note_id": list(text_by_id), "note": list(text_by_id.values())},
        {"note_id": pl.String, "note": pl.String},
    )


def _join_notes(batch: pl.DataFrame, notes: pl.DataFrame, dataset_directory: Path) -> pl.DataFrame:
    """Return `batch` with the column `note`, which is null for a record without a `note_id`."""
    joined = batch.join(notes, "note_id", "left", maintain_order="left")
    missing_ids = joined.filter(pl.col("note").is_null())["note_id"].drop_nulls()
    if len(missing_ids):
        raise EhrqaError(
            f"{dataset_directory / NOTES_FILE_NAME}: note {missing_ids[0]} is missing. "
            "Generate the data set again."
        )
    return joined


def _build_turns(batch: pl.DataFrame) -> pl.DataFrame:
    """Return the user's turn and the reply: a note question's answer, or else the query."""
    has_note = pl.col("note").is_not_null()
    reply = pl.when(has_note).then("answer").otherwise("query")
    return batch.select(
        "id",
        has_note=has_note,
        user=pl.concat_str(
            "note", build_user_message_expression(), separator="\n\n", ignore_nulls=True
        ),
        assistant=pl.when("is_impossible").then(pl.lit("null")).otherwise(reply),
    )


def _encode_system_message(content: str) -> pl.Expr:
    return pl.lit(to_json({"role": "system", "content": content}).decode())


def _build_messages_json(system_json: pl.Expr, *roles: str) -> pl.Expr:
    messages = (pl.struct(role=pl.lit(role), content=pl.col(role)) for role in roles)
    encoded_messages = (message.struct.json_encode() for message in messages)
    return "[" + pl.concat_str(system_json, *encoded_messages, separator=",") + "]"
