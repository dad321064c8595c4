"""Find the annotated notes in a directory, and read each with the parser for its format."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import batched
from operator import attrgetter, call
from pathlib import Path

from generator.sources.notes.annotations import Note, create_unread_file_entry
from generator.sources.notes.brat import detect_label_map, read_brat_notes
from generator.sources.notes.gold_selection import GoldSelector
from generator.sources.notes.i2b2_token_files import iter_token_note_readers
from generator.sources.notes.i2b2_xml import read_xml_notes
from generator.sources.notes.label_map import (
    LABEL_MAP_FILENAME,
    LabelMap,
    load_builtin_label_map,
    read_label_map,
)
from templates.common.errors import EhrqaError

MAX_REPORTED_ERRORS = 8
NOTE_BATCH_SIZE = 250
NOT_GOLD_REASON = "its path marks a system's or an annotator's file, or other files are the gold"

# Reads one batch of notes. It is picklable, so it can run in a worker process.
NoteReadTask = Callable[[], Iterable[Note]]


def _run_read_tasks_serially(tasks: list[NoteReadTask]) -> list[Note]:
    return [note for task in tasks for note in task()]


def read_note_directory(
    directory: Path,
    builtin_map_name: str | None = None,
    run_read_tasks: Callable[[list[NoteReadTask]], list[Note]] = _run_read_tasks_serially,
) -> tuple[list[Note], list[Note]]:
    """Read all notes under `directory`, and return the valid notes and the skipped notes.

    brat files use the directory's label map if it defines entities, or else the built-in map
    `builtin_map_name`, or else the built-in map that matches them best. An invalid annotation
    raises EhrqaError, unless the directory's map sets `skip_faulty_notes` and some note is valid.
    The skipped notes include an entry for each annotation file that is not used.
    """
    if not directory.is_dir():
        raise EhrqaError(f"{directory}: not a directory. Pass the directory that has the notes.")
    label_map_path = directory / LABEL_MAP_FILENAME
    user_label_map = read_label_map(label_map_path) if label_map_path.exists() else LabelMap()
    notes = run_read_tasks(_create_read_tasks(directory, user_label_map, builtin_map_name))
    skipped_notes = [note for note in notes if note.skip_reason]
    notes = [note for note in notes if not note.skip_reason]
    _make_ids_unique(notes)
    valid_notes = [note for note in notes if not note.errors]
    invalid_notes = [note for note in notes if note.errors]
    if not valid_notes:
        invalid_notes += [note for note in skipped_notes if note.errors]
    if invalid_notes and not (user_label_map.skip_faulty_notes and valid_notes):
        raise EhrqaError(_format_error_report(invalid_notes, label_map_path))
    if not valid_notes:
        raise _create_no_notes_error(directory, skipped_notes)
    return valid_notes, invalid_notes + skipped_notes


def _create_no_notes_error(directory: Path, skipped_notes: list[Note]) -> EhrqaError:
    lines = [
        f"{directory}: no annotated notes were found. Expected brat (.txt and .ann), "
        'i2b2 2009 (m="..." lines), 2010 (.txt and .con), or the XML of 2006, 2008 or 2014.'
    ]
    path_by_reason = {note.skip_reason: note.path for note in reversed(skipped_notes)}
    lines += [f"{path} was not read: {reason}." for reason, path in path_by_reason.items()]
    return EhrqaError("\n".join(lines))


def _create_read_tasks(
    directory: Path, user_label_map: LabelMap, builtin_map_name: str | None
) -> list[NoteReadTask]:
    paths_by_suffix: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(_iter_visible_files(directory), key=str):
        paths_by_suffix[path.suffix.lower()].append(path)
    gold_selector = GoldSelector(directory)

    tasks: list[NoteReadTask] = []
    if brat_paths := gold_selector.select_paths(
        paths_by_suffix.pop(".ann", []), attrgetter("stem")
    ):
        label_map = _select_label_map(brat_paths, user_label_map, builtin_map_name)
        path_pairs, paths_by_suffix[".txt"] = _pair_brat_files(brat_paths, paths_by_suffix[".txt"])
        for batch in batched(path_pairs, NOTE_BATCH_SIZE, strict=False):
            tasks.append(partial(read_brat_notes, batch, label_map))
    # XML files of one name may belong to different tracks, so none is an alternative to another.
    if xml_paths := gold_selector.select_paths(paths_by_suffix.pop(".xml", []), get_key=str):
        # One task reads them all, because a file may annotate the notes of another file.
        tasks.append(partial(read_xml_notes, xml_paths))

    remaining_paths = [path for paths in paths_by_suffix.values() for path in paths]
    readers = list(iter_token_note_readers(remaining_paths, gold_selector))
    readers += [
        partial(create_unread_file_entry, path, NOT_GOLD_REASON)
        for path in gold_selector.rejected_paths
    ]
    for reader_batch in batched(readers, NOTE_BATCH_SIZE, strict=False):
        tasks.append(partial(map, call, reader_batch))
    return tasks


def _pair_brat_files(
    annotation_paths: list[Path], text_paths: list[Path]
) -> tuple[list[tuple[Path, Path]], list[Path]]:
    """Return each `.ann` file with its `.txt` file, and the remaining `text_paths`."""
    text_path_by_base = {str(path)[: -len(".txt")]: path for path in text_paths}
    path_pairs = []
    for path in annotation_paths:
        if not (text_path := text_path_by_base.get(str(path)[: -len(".ann")])):
            raise EhrqaError(
                f"{path}: the note file {path.stem}.txt is missing. Add it to the same directory."
            )
        path_pairs.append((path, text_path))
    paired_text_paths = {text_path for _, text_path in path_pairs}
    return path_pairs, [path for path in text_paths if path not in paired_text_paths]


def _select_label_map(
    brat_paths: list[Path], user_label_map: LabelMap, builtin_map_name: str | None
) -> LabelMap:
    if user_label_map.entities:
        return user_label_map
    if builtin_map_name:
        return load_builtin_label_map(builtin_map_name)
    return detect_label_map(brat_paths)


def _iter_visible_files(directory: Path) -> Iterator[Path]:
    with os.scandir(directory) as entries:
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _iter_visible_files(directory / entry.name)
            elif entry.is_file():
                yield directory / entry.name


def _make_ids_unique(notes: list[Note]) -> None:
    """Prefix an id with its format if two formats use it. Each i2b2 challenge numbers from 1."""
    note_by_format_and_id: dict[tuple[str, str], Note] = {}
    for note in notes:
        first_note = note_by_format_and_id.setdefault((note.format, note.id), note)
        if first_note is not note:
            raise EhrqaError(
                f"{note.path}: the note {note.id} is also in {first_note.path}. "
                "Remove or rename one of them."
            )
    id_counts = Counter(note.id for note in notes)
    for note in notes:
        if id_counts[note.id] > 1:
            note.id = f"{note.format}-{note.id}"


def _format_error_report(invalid_notes: list[Note], label_map_path: Path) -> str:
    errors = [error for note in invalid_notes for error in note.errors]
    lines = errors[:MAX_REPORTED_ERRORS]
    if len(errors) > MAX_REPORTED_ERRORS:
        lines.append(f"... and {len(errors) - MAX_REPORTED_ERRORS} more.")
    lines.append(
        "Correct the annotations, or skip these notes with `skip_faulty_notes: true` "
        f"in {label_map_path}."
    )
    return "\n".join(lines)
