"""Read a data set's records as Polars frames, in batches of bounded size."""

import glob
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

import duckdb
import polars as pl

from generator.storage.manifest import Manifest
from generator.storage.records import (
    JSON_FIELDS,
    RECORD_FIELD_NAMES,
    ROWS_PER_BATCH,
    build_records_frame,
    get_split_path,
    read_record_file,
)
from stages.common.splits import SPLITS, Split
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_literal

# The `extra_columns` for the fields that a record can lack.
OPTIONAL_COLUMNS_SQL = {
    "hint": "coalesce(json ->> 'hint', '')",
    "difficulty": "json ->> 'difficulty'",
}

_SQL_TYPE_BY_FIELD = (
    dict.fromkeys(RECORD_FIELD_NAMES, "VARCHAR")
    | dict.fromkeys(JSON_FIELDS, "JSON")
    | {"t_tag": "VARCHAR[]", "is_impossible": "BOOLEAN"}
)
_NON_NULL_FIELDS = [field for field in RECORD_FIELD_NAMES if field not in ("query", "answer_type")]


def load(folder: Path | str, split: Split | None = None) -> pl.DataFrame:
    """Load the records of a data set into a data frame.

    Args:
        folder: A directory that `generate` wrote.
        split: The split to load. By default, all three.

    Returns:
        One row per record, with a column for each standard field. The columns `value`, `o_tag`,
        `v_tag` and `answer` are JSON text, because their structure varies between records. Parse
        a cell with `json.loads`.

    Raises:
        EhrqaError: A record file is missing or has an invalid record.
    """
    frames = [build_records_frame([])]  # supplies the schema if there are no records
    for split_name in [split] if split else SPLITS:
        frames += iter_record_batches(Path(folder), split_name, OPTIONAL_COLUMNS_SQL)
    return pl.concat(frames)


def iter_record_batches(
    dataset_directory: Path, split: Split, extra_columns: Mapping[str, str] | None = None
) -> Iterator[pl.DataFrame]:
    """Yield the records of `split` in file order, as frames of `RECORD_FIELD_NAMES`.

    `extra_columns` maps the name of each additional column to a DuckDB expression, which can
    refer to the record's fields and to `json`, the whole record.
    """
    path = get_split_path(dataset_directory, split)
    path_literal = quote_literal(glob.escape(str(path.resolve())))
    extra_sql = "".join(f", {sql} AS {name}" for name, sql in (extra_columns or {}).items())
    query = f"""
        SELECT * EXCLUDE (json){extra_sql} FROM (
            SELECT json, unnest(from_json_strict(json, '{json.dumps(_SQL_TYPE_BY_FIELD)}'))
            FROM read_ndjson_objects({path_literal}, hive_partitioning = false))
    """
    try:
        with duckdb.connect() as connection:
            connection.execute("SET enable_progress_bar = false")
            for batch in connection.sql(query).to_arrow_reader(ROWS_PER_BATCH):
                frame = pl.DataFrame(batch)
                if not frame.select(_is_valid_record().all()).item():
                    raise ValueError("a field is null or has the wrong JSON type")
                yield frame
    except (duckdb.Error, OSError, ValueError) as error:
        # Prefer the error of the slower line-by-line reader, which includes the line number.
        for _ in read_record_file(path):
            pass
        raise EhrqaError(f"{path}: {str(error).splitlines()[0]}. Generate it again.") from None


def build_extra_fields_sql(manifest: Manifest) -> str:
    """Return SQL for a JSON object of the fields in the record `json` that its template added."""
    # Patching a key with null removes it.
    patches = [quote_literal(json.dumps(dict.fromkeys(RECORD_FIELD_NAMES)))]
    for field, template_ids in manifest.overridden_fields.items():
        is_overridden = f"template_id IN [{', '.join(map(quote_literal, template_ids))}]"
        patches.append(f"if({is_overridden}, '{{}}', {quote_literal(json.dumps({field: None}))})")
    return f"json_merge_patch(json, {', '.join(patches)})"


def _is_valid_record() -> pl.Expr:
    return pl.all_horizontal(
        pl.col(_NON_NULL_FIELDS).is_not_null(),
        pl.col("answer").str.starts_with("["),
        pl.col("value", "o_tag", "v_tag").str.starts_with("{"),
    )
