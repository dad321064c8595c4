"""Export in the layout of the EHRSQL 2024 shared task."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl
from pydantic_core import from_json

from generator.evaluate.ehrsql_conventions import MAX_COMPARED_ROWS
from generator.export.hints_file import write_hints_file
from generator.export.json_writer import (
    JSON_OBJECT_DELIMITERS,
    EntryDelimiters,
    build_id_keyed_member,
    build_json_object,
    encode_json_columns,
    open_entry_writer,
)
from generator.export.record_reader import ExportSource
from generator.export.scorer_compatibility import QUERY_OR_NULL, iter_rounded_batches
from generator.export.tables_json import write_tables_json
from generator.runner.answer_values import to_rows
from generator.runner.query_runner import QueryRunner
from stages.common.splits import SPLITS


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write one directory of table questions per split, with `tables.json` and the databases."""
    source = ExportSource(dataset_directory, ["table"])
    source.require_sqlite()
    ehrqa_version = source.manifest.versions.get("ehrqa", "0")
    with QueryRunner() as runner:
        for split in SPLITS:
            batches = iter_rounded_batches(source, split, runner)
            _write_split(batches, output_directory / split, version=f"{split}_v{ehrqa_version}")
    write_tables_json(source.database, [source.db_id], output_directory)
    source.copy_databases(output_directory)
    write_hints_file(dataset_directory, output_directory, ["table"])
    return source.build_exclusion_notices()


def _write_split(batches: Iterable[pl.DataFrame], directory: Path, version: str) -> None:
    """Write the questions to `data.json`, queries to `label.json` and answers to `answer.json`."""
    data_delimiters = EntryDelimiters(f'{{"version": "{version}", "data": [\n', ",\n", "\n]}\n")
    question_json = build_json_object(encode_json_columns("id", "question"))
    label_json = build_id_keyed_member(QUERY_OR_NULL)
    answer_json = build_id_keyed_member(pl.col("answer_literal"))
    with (
        open_entry_writer(
            directory / "data.json", data_delimiters, question_json
        ) as append_questions,
        open_entry_writer(
            directory / "label.json", JSON_OBJECT_DELIMITERS, label_json
        ) as append_labels,
        open_entry_writer(
            directory / "answer.json", JSON_OBJECT_DELIMITERS, answer_json
        ) as append_answers,
    ):
        for batch in batches:
            append_questions(batch)
            append_labels(batch)
            literal_by_answer = {
                answer: _format_answer_literal(answer) for answer in batch["answer"].unique()
            }
            append_answers(
                batch.with_columns(answer_literal=pl.col("answer").replace(literal_by_answer))
            )


def _format_answer_literal(answer_json: str) -> str:
    """Return the Python literal of the sorted rows as strings, or "null" if unanswerable."""
    rows = sorted([str(cell) for cell in row] for row in to_rows(from_json(answer_json)))
    # Only an unanswerable question has no rows.
    return str(rows[:MAX_COMPARED_ROWS]) if rows else "null"
