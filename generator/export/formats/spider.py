"""Export in Spider's layout, in which each partition has its own `db_id`."""

import re
from pathlib import Path

import polars as pl

from generator.export.hints_file import write_hints_file
from generator.export.json_writer import (
    JSON_ARRAY_DELIMITERS,
    LINE_DELIMITERS,
    build_json_object,
    encode_json_columns,
    open_entry_writer,
)
from generator.export.record_reader import ExportSource
from generator.export.tables_json import write_tables_json
from stages.common.splits import PARTITION_BY_SPLIT, PARTITIONS, Split

# (records file, gold query file)
FILENAMES_BY_SPLIT: dict[Split, tuple[str, str]] = {
    "train": ("train_spider.json", "train_gold.sql"),
    "valid": ("dev.json", "dev_gold.sql"),
    "test": ("test.json", "test_gold.sql"),
}
RECORD_FIELDS = (
    *("db_id", "query", "query_toks", "query_toks_no_value"),
    *("question", "question_toks", "id"),
)
_STRING_LITERAL_PATTERN = r"'(?:[^']|'')*'"
_LITERAL_PATTERN = rf"{_STRING_LITERAL_PATTERN}|\b\d+(?:\.\d+)?\b"
_SQL_TOKEN_PATTERN = rf'{_STRING_LITERAL_PATTERN}|"[^"]*"|[\w.]+|[<>!]=|<>|\|\||\S'
_QUESTION_TOKEN_PATTERN = r"\w+(?:[-./:]\w+)*|\S"
# Tabs and line breaks delimit a gold file. A query has them only inside string literals, where
# they can be replaced by a concatenation with char().
_SQL_BY_DELIMITER = {character: f"' || char({ord(character)}) || '" for character in "\t\n\r"}


def write_export(dataset_directory: Path, output_directory: Path) -> list[str]:
    """Write the answerable table questions, their gold files, `tables.json` and the databases."""
    source = ExportSource(dataset_directory, ["table"])
    source.require_sqlite()
    db_id_prefix = re.sub(r"\W", "_", source.db_id)  # a db_id is also a directory name
    db_id_by_partition = {partition: f"{db_id_prefix}_{partition}" for partition in PARTITIONS}
    record_json = build_json_object(encode_json_columns(*RECORD_FIELDS))
    gold_line = pl.col("query") + "\t" + pl.col("db_id")
    unanswerable_count = 0
    for split, filenames in FILENAMES_BY_SPLIT.items():
        records_path, gold_path = (output_directory / filename for filename in filenames)
        db_id = db_id_by_partition[PARTITION_BY_SPLIT[split]]
        with (
            open_entry_writer(records_path, JSON_ARRAY_DELIMITERS, record_json) as append_records,
            open_entry_writer(gold_path, LINE_DELIMITERS, gold_line) as append_gold_lines,
        ):
            for batch in source.iter_batches(split):
                unanswerable_count += batch["query"].null_count()
                tokenized_batch = _tokenize_batch(batch.drop_nulls("query"), db_id)
                append_records(tokenized_batch)
                append_gold_lines(tokenized_batch)
    write_tables_json(source.database, db_id_by_partition.values(), output_directory)
    for partition, db_id in db_id_by_partition.items():
        database_path = output_directory / "database" / db_id / f"{db_id}.sqlite"
        source.copy_sqlite_database(partition, database_path)
    notices = source.build_exclusion_notices()
    if unanswerable_count:
        notices.append(
            f"Left out {unanswerable_count:,} unanswerable questions; Spider has no form for them."
        )
    write_hints_file(dataset_directory, output_directory, ["table"])
    return notices


def _tokenize_batch(batch: pl.DataFrame, db_id: str) -> pl.DataFrame:
    query = pl.col("query").str.replace_many(_SQL_BY_DELIMITER)
    masked_query = query.str.replace_all(_LITERAL_PATTERN, "value").str.to_lowercase()
    return batch.with_columns(
        db_id=pl.lit(db_id),
        query=query,
        query_toks=query.str.extract_all(_SQL_TOKEN_PATTERN),
        query_toks_no_value=masked_query.str.extract_all(r"\w+|\S"),
        question_toks=pl.col("question").str.extract_all(_QUESTION_TOKEN_PATTERN),
    )
