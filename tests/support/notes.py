"""Fixtures and helpers for tests of annotated notes."""

import json

import pytest

from generator.build.builder import build
from generator.generation.generate import generate_dataset
from generator.generation.recipe import build_recipe
from stages.common.splits import SPLITS


def build_brat_files(markup, *extra_lines, note_id="n"):
    """Return the contents of a brat note's `.txt` and `.ann` files, by file name.

    Each `[Label|text]` in `markup` becomes a span, numbered from T1. `extra_lines` follow the spans
    in the `.ann` file.
    """
    note_text, *segments = markup.replace("]", "[").split("[")
    span_lines = []
    for annotation, following_text in zip(segments[::2], segments[1::2], strict=True):
        label, text = annotation.split("|")
        start, end = len(note_text), len(note_text) + len(text)
        span_lines.append(f"T{len(span_lines) + 1}\t{label} {start} {end}\t{text}")
        note_text += text + following_text
    annotations = "\n".join([*span_lines, *extra_lines]) + "\n"
    return {f"{note_id}.txt": note_text, f"{note_id}.ann": annotations}


def build_modify_lines(*span_pairs):
    """Return a MACCROBAT `MODIFY` line for each (modifier, head) pair of span numbers."""
    return [
        f"R{relation_number}\tMODIFY Arg1:T{modifier} Arg2:T{head}"
        for relation_number, (modifier, head) in enumerate(span_pairs, 1)
    ]


def list_askable_facts(resolved_note, relation):
    """Return the sorted (head name, tail text) pairs of `relation` whose head is askable."""
    return sorted(
        (fact.head_name.text, fact.tail.get_text(resolved_note.note.text))
        for fact in resolved_note.iter_facts()
        if fact.relation == relation and fact.head_name.is_askable
    )


@pytest.fixture
def write_note_files(tmp_path):
    """A function that writes text or bytes by file name, and returns the notes directory."""
    directory = tmp_path / "notes"

    def write_files(content_by_name):
        for name, content in content_by_name.items():
            path = directory / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return directory

    return write_files


@pytest.fixture(scope="session")
def read_raw_records():
    """A function that returns the records of all splits of a data set, without validation."""

    def read_records(dataset_directory):
        paths = [dataset_directory / f"{split}.jsonl" for split in SPLITS]
        return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]

    return read_records


@pytest.fixture(scope="session")
def sample_note_dataset(tmp_path_factory):
    """The directory of a data set with both note modalities, from a small sample hospital."""
    directory = tmp_path_factory.mktemp("sample_notes")
    modalities = ["note", "table+note"]
    build("sample", None, directory / "db", patients=24, progress=False, modalities=modalities)
    recipe = build_recipe(db=directory / "db", modality=modalities, n=1800, jobs=1)
    generate_dataset(recipe, directory / "out", progress=False)
    return directory / "out"
