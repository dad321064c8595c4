"""Export in the layout of EHRSQL's 2022 release."""

from pathlib import Path

import polars as pl

from generator.export.hints_file import write_hints_file
from generator.export.json_writer import (
    JSON_ARRAY_DELIMITERS,
    build_json_object,
    encode_json_columns,
    open_entry_writer,
)
from generator.export.record_reader import ExportSource
from generator.export.scorer_compatibility import QUERY_OR_NULL, requote_escaped_apostrophes
from generator.export.tables_json import write_tables_json
from stages.common.splits import SPLITS

ANSWERABLE_FIELDS = (
    *("db_id", "question", "template", "query", "value", "q_tag", "t_tag", "o_tag", "tag"),
    *("department", "importance", "para_type", "is_impossible", "split", "id"),
)
UNANSWERABLE_FIELDS = ("db_id", "question", "query", "department", "is_impossible", "split", "id")
OPERATIONS_COLUMN_SQL = {"operations": "to_json(json_extract_string(o_tag, '$.*.nlq'))"}


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write the table questions to `<split>.json`, with `tables.json` and the databases."""
    source = ExportSource(dataset_directory, ["table"])
    source.require_sqlite()
    record_json = (
        pl.when("is_impossible")
        .then(build_json_object(encode_json_columns(*UNANSWERABLE_FIELDS)))
        .otherwise(build_json_object(encode_json_columns(*ANSWERABLE_FIELDS)))
    )
    uppercase_query_count = 0
    for split in SPLITS:
        path = output_directory / f"{split}.json"
        with open_entry_writer(path, JSON_ARRAY_DELIMITERS, record_json) as append_records:
            for batch in source.iter_batches(split, OPERATIONS_COLUMN_SQL):
                uppercase_query_count += batch.select(_has_uppercase_literal().sum()).item()
                append_records(_convert_batch(batch))
    write_tables_json(source.database, [source.db_id], output_directory)
    source.copy_databases(output_directory)
    notices = source.build_exclusion_notices()
    if uppercase_query_count:
        notices.append(
            f"{uppercase_query_count:,} queries have capitals in quotes, and EHRSQL's evaluate.py "
            "lowers them. Score with `ehrqa evaluate`."
        )
    write_hints_file(dataset_directory, output_directory, ["table"])
    return notices


def _convert_batch(batch: pl.DataFrame) -> pl.DataFrame:
    return requote_escaped_apostrophes(batch).with_columns(
        QUERY_OR_NULL,
        o_tag="operations",
        # EHRSQL takes these two from a poll of hospital staff. Generated questions have none.
        department=pl.lit("[]"),
        importance=pl.lit("n/a"),
    )


def _has_uppercase_literal() -> pl.Expr:
    """Match queries that the scorer breaks: it lowercases them, and restores only %Y and %J."""
    literals = pl.col("query").str.extract_all("'[^']*'").list.join("")
    return literals.str.replace_all("%[YJ]", "").str.contains(r"\p{Lu}")
