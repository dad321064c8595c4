"""Stream JSON to files, either from Polars frames or from entries that are already encoded."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from pydantic_core import to_json
lazy import polars as pl

from generator.storage.records import JSON_FIELDS
lazy from stages.common.json_encoding import encode_json_expression


class EntryDelimiters(NamedTuple):
    """The text before, between and after the entries of a file."""

    prefix: str
    separator: str
    suffix: str


JSON_ARRAY_DELIMITERS = EntryDelimiters("[\n", ",\n", "\n]\n")
JSON_OBJECT_DELIMITERS = EntryDelimiters("{\n", ",\n", "\n}\n")
LINE_DELIMITERS = EntryDelimiters("", "\n", "\n")


def encode_json_columns(*names: str) -> dict[str, pl.Expr]:
    """Return an expression for the JSON text of each column. `JSON_FIELDS` are already encoded."""
    return {
        name: pl.col(name) if name in JSON_FIELDS else encode_json_expression(pl.col(name))
        for name in names
    }


def build_json_object(members: Mapping[str, pl.Expr]) -> pl.Expr:
    """Return an expression for a JSON object. Each member is JSON text, or null to omit it."""
    pairs = (pl.lit(f"{json.dumps(name)}:") + value for name, value in members.items())
    return "{" + pl.concat_str(pairs, separator=",", ignore_nulls=True) + "}"


def build_id_keyed_member(value: pl.Expr) -> pl.Expr:
    """Return an expression for the object member `"<record id>": <value>`, encoding `value`."""
    return encode_json_expression(pl.col("id")) + ": " + encode_json_expression(value)


@contextmanager
def open_entry_writer(
    path: Path, delimiters: EntryDelimiters, entry: pl.Expr
) -> Iterator[Callable[[pl.DataFrame], None]]:
    """Create `path`, and yield a function that appends the text `entry` for each row of a frame."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(delimiters.prefix.encode())
        first_entry_offset = file.tell()

        def append_batch(batch: pl.DataFrame) -> None:
            if batch.is_empty():
                return
            if file.tell() > first_entry_offset:
                file.write(delimiters.separator.encode())
            file.write(batch.select(entry.str.join(delimiters.separator).cast(pl.Binary)).item())

        yield append_batch
        if file.tell():  # a file of zero lines stays empty
            file.write(delimiters.suffix.encode())


@contextmanager
def open_json_array(file: BinaryIO, closing: bytes = b"\n]") -> Iterator[Callable[[bytes], None]]:
    """Write an array to `file`, and yield a function that starts an element on a new line.

    The function takes JSON text. To nest arrays, pass it the start of an element and write the
    rest to `file`.
    """
    separator = b"\n"

    def append_element(json_text: bytes) -> None:
        nonlocal separator
        file.write(separator + json_text)
        separator = b",\n"

    file.write(b"[")
    yield append_element
    file.write(closing)


def write_json_array(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    """Stream `rows` to `path` as a JSON array with one row per line."""
    with path.open("wb") as file, open_json_array(file, closing=b"\n]\n") as append_element:
        for row in rows:
            append_element(to_json(row))
