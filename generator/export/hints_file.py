"""Write `hints.json`, for the formats whose entries have a fixed set of fields."""

import glob
from collections.abc import Collection
from pathlib import Path

import duckdb
import polars as pl

from generator.export.json_writer import (
    JSON_OBJECT_DELIMITERS,
    build_id_keyed_member,
    open_entry_writer,
)
from generator.storage.records import ROWS_PER_BATCH, get_split_path
from stages.common.splits import SPLITS

HINTS_FILENAME = "hints.json"
_HINTS_SQL = """
    SELECT id, hint FROM read_ndjson(
        $paths, columns = {id: 'VARCHAR', modality: 'VARCHAR', hint: 'VARCHAR'},
        hive_partitioning = false)
    WHERE hint <> '' AND modality IN $modalities
"""


def write_hints_file(
    dataset_directory: Path, output_directory: Path, modalities: Collection[str]
) -> None:
    """Write the hint of each record of `modalities` that has one, by the record's id.

    Call it after the records have been read, which reports any invalid one.
    """
    directory = Path(glob.escape(str(dataset_directory.resolve())))
    paths = [str(get_split_path(directory, split)) for split in SPLITS]
    path, member = output_directory / HINTS_FILENAME, build_id_keyed_member(pl.col("hint"))
    with (
        duckdb.connect() as connection,
        open_entry_writer(path, JSON_OBJECT_DELIMITERS, member) as append_hints,
    ):
        connection.execute("SET enable_progress_bar = false")
        hints = connection.sql(_HINTS_SQL, params={"paths": paths, "modalities": list(modalities)})
        for batch in hints.to_arrow_reader(ROWS_PER_BATCH):
            append_hints(pl.DataFrame(batch))
