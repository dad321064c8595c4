"""Read and validate the records of a data set, one at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict

from pydantic import ConfigDict, JsonValue, TypeAdapter, ValidationError, with_config
from pydantic_core import to_json
lazy import polars as pl

from stages.common.splits import SPLITS, Split
from templates.common.errors import EhrqaError

# Frames store these fields as JSON text, because their structure varies between records.
JSON_FIELDS = ("value", "o_tag", "v_tag", "answer")
ROWS_PER_BATCH = 20_000

Record = dict[str, Any]


@with_config(ConfigDict(extra="allow", strict=True))
class _RecordSchema(TypedDict):
    db_id: str
    split: Split
    id: str
    question: str
    template: str
    query: str | None
    value: dict[str, Any]
    q_tag: str
    t_tag: list[str]
    o_tag: dict[str, dict[str, Any]]
    v_tag: dict[str, Any]
    tag: str
    para_type: Literal["template", "variant", "machine", "human"]
    is_impossible: bool
    answer: NotRequired[list[JsonValue]]
    template_id: str
    modality: str
    scope: Literal["none", "single", "group"]
    answer_type: str | None


RECORD_FIELD_NAMES = tuple(_RecordSchema.__annotations__)
# A record of an older data set lacks these, and a template can give them values of any type.
OPTIONAL_FIELD_NAMES = ("hint", "difficulty")


def get_hint(record: Record) -> str:
    """Return the record's hint as text, which is empty if it has none."""
    return _format_optional_field(record, "hint") or ""


def get_split_path(dataset_directory: Path, split: Split) -> Path:
    """Return the path of the JSON Lines file that contains the records of `split`."""
    return dataset_directory / f"{split}.jsonl"


def read_records(
    dataset_directory: Path, splits: Iterable[Split] = SPLITS, require_answers: bool = True
) -> Iterator[Record]:
    """Yield the records of each of `splits`, validated as in `read_record_file`."""
    for split in splits:
        yield from read_record_file(get_split_path(dataset_directory, split), require_answers)


def read_record_file(path: Path, require_answers: bool = True) -> Iterator[Record]:
    """Yield the records of a JSON Lines file.

    Raises `EhrqaError` with the line number if a record is invalid, or if it has no `answer` and
    `require_answers` is true.
    """
    for line_number, line in read_numbered_lines(path):
        try:
            yield parse_record(line, require_answers)
        except EhrqaError as error:
            raise EhrqaError(f"{path}:{line_number}: {error}") from None


def read_numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield the 1-based line number and the text of each non-blank line of a UTF-8 file."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            for line_number, line in enumerate(file, 1):
                if line.strip():
                    yield line_number, line
    except UnicodeDecodeError:
        raise EhrqaError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise EhrqaError(f"{path}: {error.strerror}.") from None


def parse_record(line: str | bytes, require_answers: bool = True) -> Record:
    """Parse and validate one JSON record. Raise `EhrqaError`, with no location, if it fails."""
    try:
        record: Record = _get_record_adapter().validate_json(line)
    except ValidationError as error:
        first_error = error.errors()[0]
        field_prefix = f"{first_error['loc'][0]}: " if first_error["loc"] else ""
        raise EhrqaError(
            f"not a whole record ({field_prefix}{first_error['msg']}). The file was truncated or "
            "edited; generate it again."
        ) from None
    if require_answers and "answer" not in record:
        raise EhrqaError(
            "the record has no answer. Restore a release's answers with `ehrqa answer`."
        )
    return record


def build_records_frame(records: Sequence[Record]) -> pl.DataFrame:
    """Convert `records` to a frame with the same columns and types as `load` returns."""
    schema = dict.fromkeys((*RECORD_FIELD_NAMES, *OPTIONAL_FIELD_NAMES), pl.String()) | {
        "t_tag": pl.List(pl.String),
        "is_impossible": pl.Boolean(),
    }
    columns = {field: [record[field] for record in records] for field in RECORD_FIELD_NAMES}
    for field in JSON_FIELDS:
        columns[field] = [to_json(value).decode() for value in columns[field]]
    columns["hint"] = list(map(get_hint, records))
    columns["difficulty"] = [_format_optional_field(record, "difficulty") for record in records]
    return pl.DataFrame(columns, schema)


def _format_optional_field(record: Record, field: str) -> str | None:
    value = record.get(field)
    return value if value is None or isinstance(value, str) else to_json(value).decode()


@cache
def _get_record_adapter() -> TypeAdapter[Any]:
    return TypeAdapter(_RecordSchema)
