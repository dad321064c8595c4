"""Pair i2b2 2009, 2010 and 2011 annotation files with their notes.

Those releases store notes and annotations in separate directories, so files are paired by name.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from generator.sources.notes.annotations import Note, create_unread_file_entry
from generator.sources.notes.gold_selection import GoldSelector
from generator.sources.notes.i2b2_tokens import read_medication_note, read_relation_note
from generator.sources.text_files import read_text_file
from templates.common.errors import EhrqaError

RELATION_FORMAT_SUFFIXES = (".con", ".ast", ".rel")
# A 2009 annotation file has no fixed suffix. It starts with `m="`, after any byte order mark.
MEDICATION_HEADER_PATTERN = re.compile(rb'(?:\xef\xbb\xbf)?\s*m="')
HEADER_BYTE_COUNT = 64
# A 2009 file with another suffix is an annotation file only if a note has its id.
MEDICATION_SUFFIXES = (".m", ".entries")
DOCUMENTATION_NAME_PATTERN = re.compile(r"read.?me|examples?\b|guidelines?\b", re.IGNORECASE)

NoteReader = Callable[[], Note]


def iter_token_note_readers(paths: list[Path], gold_selector: GoldSelector) -> Iterator[NoteReader]:
    """Yield a function that reads each annotated note in `paths`. Other files are ignored."""
    medication_paths, relation_paths = [], []
    text_paths_by_id: dict[str, list[Path]] = defaultdict(list)
    for path in paths:
        suffix = path.suffix.lower()
        if suffix in RELATION_FORMAT_SUFFIXES:
            relation_paths.append(path)
        elif _is_medication_file(path):
            medication_paths.append(path)
        elif suffix in ("", ".txt"):
            text_paths_by_id[path.stem].append(path)
    yield from _iter_medication_readers(medication_paths, text_paths_by_id, gold_selector)
    yield from _iter_relation_readers(relation_paths, text_paths_by_id, gold_selector)


def _iter_medication_readers(
    paths: list[Path], text_paths_by_id: Mapping[str, list[Path]], gold_selector: GoldSelector
) -> Iterator[NoteReader]:
    annotation_paths = []
    for path in paths:
        has_note = _get_medication_note_id(path) in text_paths_by_id
        if DOCUMENTATION_NAME_PATTERN.search(path.name) or not (
            has_note or path.suffix.lower() in MEDICATION_SUFFIXES
        ):
            yield partial(create_unread_file_entry, path, "it is not named after a note")
        else:
            annotation_paths.append(path)
    paths_by_id: dict[str, list[Path]] = defaultdict(list)
    for path in gold_selector.select_paths(
        annotation_paths, _get_medication_note_id, _get_medication_name_marker
    ):
        paths_by_id[_get_medication_note_id(path)].append(path)
    for note_id, note_paths in paths_by_id.items():
        path = _select_identical_file(note_paths)
        text_path = _select_text_path(note_id, text_paths_by_id.get(note_id, []), path)
        is_official = gold_selector.is_official(path, _get_medication_name_marker(path))
        yield partial(read_medication_note, note_id, text_path, path, is_official)


def _iter_relation_readers(
    paths: list[Path], text_paths_by_id: Mapping[str, list[Path]], gold_selector: GoldSelector
) -> Iterator[NoteReader]:
    paths_by_name: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for path in gold_selector.select_paths(paths, lambda path: (path.stem, path.suffix.lower())):
        paths_by_name[path.stem][path.suffix.lower()].append(path)
    # 2011 names its files `ID.txt.con`. It has 2010's notes and concepts, but no assertions.
    has_2010_files = any(not name.lower().endswith(".txt") for name in paths_by_name)
    for name, paths_by_suffix in paths_by_name.items():
        is_2011 = name.lower().endswith(".txt")
        if is_2011 and has_2010_files:
            for path in paths_by_suffix.get(".con", []):
                yield partial(create_unread_file_entry, path, "i2b2 2011 repeats i2b2 2010's notes")
            continue
        path_by_suffix = {
            suffix: _select_identical_file(suffix_paths)
            for suffix, suffix_paths in paths_by_suffix.items()
        }
        if ".con" not in path_by_suffix:
            raise EhrqaError(f"{min(path_by_suffix.values())}: {name}.con is missing. Add it.")
        note_id = name[: -len(".txt")] if is_2011 else name
        text_paths = text_paths_by_id.get(note_id, [])
        text_path = _select_text_path(note_id, text_paths, path_by_suffix[".con"])
        yield partial(read_relation_note, note_id, text_path, path_by_suffix, is_2011)


def _get_medication_note_id(path: Path) -> str:
    return re.split(r"[._]", path.name)[0]


def _get_medication_name_marker(path: Path) -> str:
    return path.name.removeprefix(_get_medication_note_id(path))


def _select_identical_file(paths: list[Path]) -> Path:
    """Return the first of `paths`. Raise EhrqaError unless all have the same annotations."""

    def read_lines(path: Path) -> set[str]:
        return {line.strip() for line in read_text_file(path).split("\n")} - {""}

    first_path, *other_paths = paths
    for path in other_paths:
        if read_lines(path) != read_lines(first_path):
            raise EhrqaError(
                f"{path}: {first_path} annotates the same note differently. Keep one of them, or "
                "move the gold files to a directory named `gold`."
            )
    return first_path


def _select_text_path(note_id: str, text_paths: list[Path], annotation_path: Path) -> Path:
    """Return the one of `text_paths` that shares the most parents with `annotation_path`."""
    if not text_paths:
        raise EhrqaError(f"{annotation_path}: the note file {note_id}.txt is missing. Add it.")
    if len(text_paths) == 1:
        return text_paths[0]
    annotation_parents = set(annotation_path.parents)
    return max(text_paths, key=lambda path: len(annotation_parents.intersection(path.parents)))


def _is_medication_file(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(MEDICATION_HEADER_PATTERN.match(file.read(HEADER_BYTE_COUNT)))
    except OSError as error:
        raise EhrqaError(f"{path}: {error.strerror}.") from None
