"""Read the questions to score or answer, from a data set or from an entry file."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from generator.evaluate.entry_files import EXPECTED_FORMAT_HINT, QUERY_FIELDS, Entries, read_entries
from generator.evaluate.predictions import is_null, parse_answer_prediction, parse_prediction
from generator.storage.manifest import MANIFEST_FILENAME, Manifest, read_manifest
from generator.storage.records import Record, get_split_path, read_record_file, read_records
from stages.common.splits import SPLITS, Split
from templates.common.errors import EhrqaError

EHRSQL_LABEL_FILENAME = "label.json"  # EHRSQL 2024 stores a split's queries in this file

# Records are trimmed to save memory. Running a query needs a tenth of a record, and no score reads
# the wording.
_QUERY_RUN_FIELDS = ("id", "split", "query", "is_impossible", "template_id")
_WORDING_FIELDS = {"question", "template", "tag", "q_tag", "o_tag", "v_tag"}


@dataclass(frozen=True)
class GoldSet:
    """The reference questions. Each record has `id`, `split`, `query` and `is_impossible`."""

    path: Path
    records: list[Record]
    dataset_directory: Path | None = None
    manifest: Manifest | None = None

    @property
    def now(self) -> datetime | None:
        """The data set's current time, if it has a manifest."""
        return self.manifest.now if self.manifest else None

    @property
    def uses_ehrsql_conventions(self) -> bool:
        """Whether the questions follow EHRSQL's conventions instead of ehrqa's."""
        return self.manifest is None and "template_id" not in self.records[0]


def read_gold_set(
    path: Path,
    split: Split | None,
    all_splits: bool = False,
    select_queries: Callable[[Entries], Entries] | None = None,
) -> GoldSet:
    """Read a data set directory, one of its split files, or an entry file.

    If `split` is None, read a directory's test split, or every split if `all_splits` is true.
    With `all_splits`, a data set's records keep only the fields needed to run their queries.
    `select_queries` converts the entries of an entry file before they are parsed.
    Raise `EhrqaError` if there are no records.
    """
    trim_record = _select_query_fields if all_splits else _drop_wording_fields
    if (path / EHRSQL_LABEL_FILENAME).is_file():
        path /= EHRSQL_LABEL_FILENAME
    if path.is_dir():
        default_splits: tuple[Split, ...] = SPLITS if all_splits else ("test",)
        splits = (split,) if split else default_splits
        manifest = _read_optional_manifest(path, splits[0])
        records = read_records(path, splits, require_answers=False)
        gold = GoldSet(path, list(map(trim_record, records)), path, manifest)
    elif _is_dataset_split_file(path):
        if split and split != path.stem:
            raise EhrqaError(
                f"--split {split}: {path} has the {path.stem} split. Omit --split, or pass the "
                "data set's directory."
            )
        records = read_record_file(path, require_answers=False)
        gold = GoldSet(
            path, list(map(trim_record, records)), path.parent, read_manifest(path.parent)
        )
    else:
        default_split = split or _infer_split(path)
        entries = read_entries(path)
        parsed_records = [
            _parse_gold_record(path, question_id, entry, default_split)
            for question_id, entry in (
                select_queries(entries) if select_queries else entries
            ).items()
        ]
        gold = GoldSet(path, parsed_records)
    if not gold.records:
        raise EhrqaError(
            f"{path}: the {split or 'test'} split has no records. Select another with --split."
        )
    return gold


def get_gold_program(record: Record) -> str:
    """Return the query that computes the gold answer without a vision model.

    EHRXQA's `_gold_program` is the plain SQL equivalent of a NeuralSQL query, over a label table.
    """
    return str(record.get("_gold_program") or record["query"])


def _read_optional_manifest(directory: Path, split: Split) -> Manifest | None:
    # Records that were converted from another collection have split files but no manifest.
    if get_split_path(directory, split).exists() and not (directory / MANIFEST_FILENAME).exists():
        return None
    return read_manifest(directory)


def _is_dataset_split_file(path: Path) -> bool:
    return (
        path.suffix == ".jsonl"
        and path.stem in SPLITS
        and path.with_name(MANIFEST_FILENAME).is_file()
    )


def _infer_split(path: Path) -> Split:
    """Return the split that the file or its directory is named after, or else "test"."""
    for name in (path.stem, path.parent.name):
        for split in SPLITS:
            if split == name.lstrip("_"):
                return split
    return "test"


def _select_query_fields(record: Record) -> Record:
    return {field: record[field] for field in _QUERY_RUN_FIELDS}


def _drop_wording_fields(record: Record) -> Record:
    return {field: value for field, value in record.items() if field not in _WORDING_FIELDS}


def _parse_gold_record(path: Path, question_id: str, entry: Any, default_split: Split) -> Record:
    if not isinstance(entry, dict):
        query = parse_prediction(entry).query
        entry = {"query": query} if query else {"answer": entry}
    if entry.keys().isdisjoint((*QUERY_FIELDS, "answer", "is_impossible")):
        raise EhrqaError(
            f"{path}: entry {question_id} has no query and no answer. {EXPECTED_FORMAT_HINT}"
        )
    query = next((entry[field] for field in QUERY_FIELDS if field in entry), None)
    answer_rows = parse_answer_prediction(entry.get("answer")).answer
    is_declared_impossible = entry.get("is_impossible") is True
    if is_null(query) or query == "" or is_declared_impossible:
        query = None
    elif not isinstance(query, str):
        raise EhrqaError(
            f"{path}: the query of entry {question_id} is not a string. {EXPECTED_FORMAT_HINT}"
        )
    record: Record = {field: value for field, value in entry.items() if field != "answer"}
    if answer_rows is not None:
        record["answer"] = [row[0] if len(row) == 1 else list(row) for row in answer_rows]
    return record | {
        "id": question_id,
        "split": entry["split"] if entry.get("split") in SPLITS else default_split,
        "query": query,
        "is_impossible": is_declared_impossible or (query is None and answer_rows is None),
    }
