"""Read and write entry files, which hold a query, an answer or a record per question id.

An entry file is a JSON object, a JSON list, JSON Lines, CSV, TSV or Parquet.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

lazy import duckdb
lazy import polars as pl

from templates.common.errors import EhrqaError
lazy from generator.tabular.table_reader import TableReader

MAX_FILE_BYTES = 1_000_000_000
TABLE_SUFFIXES = (".csv", ".tsv", ".csv.gz", ".tsv.gz", ".parquet")
ID_FIELDS = ("id", "question_id")
PREDICTION_FIELDS = ("prediction", "predicted_sql", "pred")  # never the name of a gold field
QUERY_FIELDS = ("query", "sql", *PREDICTION_FIELDS)
EXPECTED_FORMAT_HINT = (
    'Expected {"id": "SELECT ...", ...}, or records with the fields id and query.'
)

type Entries = Mapping[str, Any]

_NON_WHITESPACE_PATTERN = re.compile(r"\S")


def read_entries(path: Path) -> dict[str, Any]:
    """Return the entries of `path` by question id. Each is a plain value, or a record as a dict.

    Raise `EhrqaError` if the file is unreadable, malformed or empty, or has a duplicate id.
    """
    entries: dict[str, Any] = {}
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise EhrqaError(
                f"{path}: exceeds the limit of {MAX_FILE_BYTES:,} bytes. Split it into several "
                "files."
            )
        is_table = path.name.lower().endswith(TABLE_SUFFIXES)
        documents = [_read_table_rows(path)] if is_table else _iter_json_documents(path)
        for document in documents:
            for question_id, entry in _iter_entries(document, path):
                if question_id in entries:
                    raise EhrqaError(f"{path}: duplicate id {question_id}. Remove one entry.")
                entries[question_id] = entry
    except OSError as error:
        raise EhrqaError(f"{path}: {error.strerror}.") from None
    if not entries:
        raise EhrqaError(f"{path}: contains no entries. {EXPECTED_FORMAT_HINT}")
    return entries


def write_entries(path: Path, entries: Mapping[str, Any]) -> None:
    """Write `entries` to `path` as a JSON object with one entry per line."""
    path.write_bytes(_serialize_entries(entries))


def is_generated_entry_file(path: Path, value_type: type) -> bool:
    """Return whether `write_entries` wrote `path`, with values of `value_type`.

    The exact formatting distinguishes such a file from one that a user wrote.
    """
    if path.stat().st_size > MAX_FILE_BYTES:
        return False
    try:
        content = path.read_bytes()
        entries = json.loads(content)
    except ValueError, RecursionError:
        return False
    return (
        isinstance(entries, dict)
        and all(isinstance(value, value_type) for value in entries.values())
        and content == _serialize_entries(entries)
    )


def _serialize_entries(entries: Mapping[str, Any]) -> bytes:
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _iter_entries(document: Any, path: Path) -> Iterator[tuple[str, Any]]:
    """Yield (id, entry) pairs from a mapping by id, a list of records, or a single record."""
    if isinstance(document, dict) and document.keys() - {"version"} == {"data"}:
        document = document["data"]  # EHRSQL 2024's wrapper
    if isinstance(document, dict) and document.keys().isdisjoint(ID_FIELDS):
        yield from ((question_id.strip(), entry) for question_id, entry in document.items())
        return
    records = document if isinstance(document, list) else [document]
    for entry_number, record in enumerate(records, 1):
        fields = record if isinstance(record, dict) else {}
        question_id = next((fields[field] for field in ID_FIELDS if field in fields), None)
        if type(question_id) not in (str, int):
            raise EhrqaError(
                f"{path}: entry {entry_number} has no id: {record!r:.60}. {EXPECTED_FORMAT_HINT}"
            )
        yield str(question_id).strip(), record


def _iter_json_documents(path: Path) -> Iterator[Any]:
    """Yield the consecutive JSON values in `path`, so that JSON Lines needs no special suffix."""

    def reject_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        json_object = dict(pairs)
        if len(json_object) < len(pairs):
            [(duplicate_key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise EhrqaError(f"{path}: duplicate key {duplicate_key}. Remove one occurrence.")
        return json_object

    decoder = json.JSONDecoder(object_pairs_hook=reject_duplicate_keys, strict=False)
    try:
        text = path.read_text(encoding="utf-8-sig")
        position = 0
        while match := _NON_WHITESPACE_PATTERN.search(text, position):
            document, position = decoder.raw_decode(text, match.start())
            yield document
    except UnicodeDecodeError:
        raise EhrqaError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise EhrqaError(
            f"{path}:{error.lineno}:{error.colno}: not valid JSON ({error.msg}). "
            "Write it with json.dump, or as CSV with the suffix .csv."
        ) from None
    except RecursionError, ValueError:
        raise EhrqaError(
            f"{path}: the JSON is nested too deeply, or a number has too many digits. "
            f"{EXPECTED_FORMAT_HINT}"
        ) from None


def _read_table_rows(path: Path) -> list[dict[str, Any]]:
    """Return every column of a table file, by its name in snake case."""
    with duckdb.connect() as connection:
        reader = TableReader(connection, path)
        (table,) = reader.list_tables()
        headers = reader.read_headers(table, (*ID_FIELDS, *QUERY_FIELDS, "answer"))
        column_types = {column: "ID" if column in ID_FIELDS else "VERBATIM" for column in headers}
        if set(column_types.values()) != {"ID", "VERBATIM"}:
            raise EhrqaError(f"{path}: expected a column id, and a column query or answer.")
        reader.load_table(table, column_types, target_table="entries")
        frame = connection.table("entries").pl()
    if path.suffix.lower() == ".parquet":
        # As text, a list would lose the quotes around its elements.
        stored_frame = pl.read_parquet(path, glob=False)
        frame = frame.with_columns(
            pl.struct(cells=pl.lit(stored_frame[header]))
            .struct.json_encode()
            .str.extract(r'(?s)^\{"cells":(\[.*)\}$')
            .alias(column)
            for column, header in headers.items()
            if isinstance(stored_frame.schema.get(header), pl.List | pl.Array)
        )
    # An empty cell must stay a missing prediction; None would be read as an abstention.
    rows: list[dict[str, Any]] = frame.fill_null("").to_dicts()
    return rows
