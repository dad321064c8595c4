"""Reduce each record to the columns that `check_dataset` needs, for `verify` and `report`.

A summary takes about a hundred bytes, so those of a million records fit in memory.
"""

import polars as pl

from generator.storage.record_frames import sort_answers

# The record fields that `summarize_records` reads.
SUMMARY_INPUT_FIELDS = (
    "id",
    "split",
    "template_id",
    "modality",
    "is_impossible",
    "answer_type",
    "t_tag",
    "query",
    "answer",
)

_YES_ANSWERS = ("[1]", "[1.0]", "[true]")  # the JSON texts that parse to a value equal to [1]


def summarize_records(batch: pl.DataFrame) -> pl.DataFrame:
    """Return one summary per record of `batch`.

    `is_yes` is null unless the record is an answerable yes/no question. `time_filter` holds the
    distinct tags, separated by spaces. `answer_hash` does not depend on the order of the rows.
    """
    is_answerable = ~pl.col("is_impossible")
    is_boolean = is_answerable & (pl.col("answer_type") == "boolean")
    return batch.select(
        "id",
        "split",
        pl.col("template_id", "modality").cast(pl.Categorical),
        is_answerable=is_answerable,
        is_yes=pl.when(is_boolean).then(pl.col("answer").is_in(_YES_ANSWERS)),
        time_filter=pl.col("t_tag").list.unique().list.join(" "),
        query_hash=hash_column("query"),
        answer_hash=sort_answers(batch["answer"]).hash(),
    )


def hash_column(column: str) -> pl.Expr:
    """Return an expression for the hash of `column` that leaves nulls null."""
    return pl.when(pl.col(column).is_not_null()).then(pl.col(column).hash())
