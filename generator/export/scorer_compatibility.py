"""Adapt queries and answers to the official scorers of EHRSQL and EHRXQA."""

import re
from collections.abc import Iterable, Iterator, Sequence

import polars as pl
from pydantic_core import from_json, to_json

from generator.export.record_reader import ExportSource
from generator.runner.answer_values import DECIMAL_PLACES, Cell, is_same_answer
from generator.runner.connection_configs import build_connection_configs
from generator.runner.query_runner import QueryFailure, QueryRunner
from stages.common.splits import Split
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_identifier

# The scorers represent an unanswerable question by the query "null".
QUERY_OR_NULL = pl.col("query").fill_null("null")
_QUOTED_SQL_PATTERN = re.compile(r"""'(?:[^']|'')*'|"[^"]*\"""")
_JSON_STRING_PATTERN = r'"(\\.|[^"\\])*"'


def iter_rounded_batches(
    source: ExportSource, split: Split, runner: QueryRunner
) -> Iterator[pl.DataFrame]:
    """Yield the records of `split`, with floats rounded as the scorers round them.

    The scorers round SQLite's result in Python and compare text. A mean of 2.0625 is 2.063 in a
    record but 2.062 in a scorer. That needs the unrounded value, so these queries run again.

    Raises:
        EhrqaError: A query fails or does not return its record's answer.
    """
    connection_config = build_connection_configs(source.database, "sqlite")[split]
    has_float = pl.col("answer").str.replace_all(_JSON_STRING_PATTERN, "").str.contains(r"\.")
    for batch in source.iter_batches(split):
        float_records = batch.with_row_index().filter(has_float, pl.col("query").is_not_null())
        results = runner.run_queries((connection_config, query) for query in float_records["query"])
        ids_and_answers = float_records["id", "answer"].rows()
        rounded_answers = []
        for (record_id, answer_json), result in zip(ids_and_answers, results, strict=True):
            if isinstance(result, QueryFailure) or not is_same_answer(
                from_json(answer_json), result
            ):
                raise EhrqaError(
                    f"{source.dataset_directory}: the query of record {record_id} does not return "
                    f"its answer. Run `ehrqa verify {source.dataset_directory}` for details."
                )
            rounded_answers.append(_encode_rounded_answer(result))
        yield batch.with_columns(batch["answer"].scatter(float_records["index"], rounded_answers))


def _encode_rounded_answer(rows: Iterable[Sequence[Cell]]) -> str:
    """Return `rows` as a record's answer in JSON, in which a row of one cell is that cell."""
    rounded_rows = [list(map(_round_cell, row)) for row in sorted(rows, key=repr)]
    return to_json([row[0] if len(row) == 1 else row for row in rounded_rows]).decode()


def _round_cell(cell: Cell) -> Cell:
    return round(cell, DECIMAL_PLACES) if isinstance(cell, float) else cell


def requote_escaped_apostrophes(batch: pl.DataFrame) -> pl.DataFrame:
    """Return `batch` with double quotes around the string literals that contain `''`.

    The scorers of EHRSQL and EHRXQA replace `''` with `'`, which breaks such a literal. SQLite
    accepts a string in double quotes.
    """
    row_indices = batch["query"].str.contains("''", literal=True).arg_true()
    queries = [
        _QUOTED_SQL_PATTERN.sub(_requote_literal, query)
        for query in batch["query"].gather(row_indices)
    ]
    return batch.with_columns(batch["query"].scatter(row_indices, queries))


def _requote_literal(match: re.Match[str]) -> str:
    quoted_text = match[0]
    content = quoted_text[1:-1]
    if quoted_text.startswith('"') or "''" not in content:
        return quoted_text
    return quote_identifier(content.replace("''", "'"))
