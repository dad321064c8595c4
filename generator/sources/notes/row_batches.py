"""Convert a batch of notes to table rows in Parquet files. These jobs run in worker processes.

A note's patient and prescriptions are not known when it is read. Rows therefore identify their
note by `batch_index` and `note_index`, and drug annotations are saved for a second pass.
"""

import pickle
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from generator.sources.notes.annotations import Entity, Note, RiskIndicator
from generator.sources.notes.drug_matching import (
    DrugAnnotations,
    Prescriptions,
    extract_drug_annotations,
    match_drugs,
)
from generator.sources.notes.resolved_note import NoteFact, ResolvedNote

# Each column is NAME or NAME:TYPE. The default type is text.
ANNOTATION_TABLE_SCHEMAS = {
    "note_spans": "entity_id:int, text, start_offset:int, end_offset:int, line:int",
    "note_entities": "entity_id:int, type, name, text, assertion, "
    "unanimous:int, askable:int, listable:int",
    "note_relations": "relation, head_id:int, head_type, head, head_text, head_askable:int, "
    "tail_id:int, tail_type, tail, tail_text, tail_askable:int",
    "note_labels": "type, name, status",
    "note_risks": "factor, indicator, record:int, record_date, date_id:int, "
    "text, entity_id:int, reading:float",
}
DRUG_TABLE_SCHEMAS = {
    "drug_names": "drug, in_table:int, in_note:int, askable:int",
    "note_drugs": "drug, attribute, value, entity_id:int, askable:int",
}
POLARS_TYPE_BY_NAME = {"": pl.String, "int": pl.Int32, "float": pl.Float64}
DRUG_ANNOTATIONS_FILE_PREFIX = "drug_annotations"

# These ranges distinguish a measurement from the other numbers in its evidence span.
PLAUSIBLE_RANGE_BY_INDICATOR = {
    "a1c": (4, 20),
    "glucose": (40, 2000),
    "cholesterol": (80, 1500),
    "ldl": (30, 900),
    "bmi": (15, 100),
    "blood pressure": (70, 300),
}
NUMBER_PATTERN = re.compile(r"(?<![\w./-])\d+(?:\.\d+)?(?![\d/-]|\.\d)")
SYSTOLIC_PATTERN = re.compile(r"(?<![\d/-])\d{2,3}(?=\s*/\s*\d{2,3}(?![\d/]))")

RowsByTable = dict[str, list[tuple[Any, ...]]]


@dataclass(frozen=True)
class NoteBatchFiles:
    """The intermediate files of one batch of notes."""

    directory: Path
    batch_index: int

    def get_path(self, prefix: str) -> Path:
        """Return the path of this batch's file for `prefix`, which is usually a table name."""
        return self.directory / f"{prefix}-{self.batch_index}"

    def write_tables(self, schema_by_table: Mapping[str, str], rows_by_table: RowsByTable) -> None:
        """Write one Parquet file per table. Each row must start with its `note_index`."""
        for table, schema_text in schema_by_table.items():
            schema = {}
            for declaration in f"note_index:int, {schema_text}".split(", "):
                column, _, type_name = declaration.partition(":")
                schema[column] = POLARS_TYPE_BY_NAME[type_name]
            # A table without rows gives an empty list, from which Polars builds an empty frame.
            columns = list(zip(*rows_by_table[table], strict=True))
            frame = pl.DataFrame(columns, schema, orient="col")
            frame = frame.with_columns(batch_index=self.batch_index)
            with self.get_path(table).open("wb") as file:
                frame.write_parquet(file, compression="lz4")


def write_annotation_rows(
    batch: NoteBatchFiles, read_notes: Callable[[], Iterable[Note]], should_save_drugs: bool
) -> list[tuple[Note, Counter[str]]]:
    """Read and resolve one batch of notes, and write their rows of the annotation tables.

    Return each note without its annotations, paired with its counts of excluded links by reason.
    `should_save_drugs` also saves the annotations that `write_drug_match_rows` needs.
    """
    rows_by_table: RowsByTable = {table: [] for table in ANNOTATION_TABLE_SCHEMAS}
    results = []
    drug_annotations_by_index = {}
    for note_index, note in enumerate(read_notes()):
        exclusion_counts: Counter[str] = Counter()
        is_usable = not (note.errors or note.skip_reason)
        resolved_note = ResolvedNote(note, exclusion_counts) if is_usable else None
        stripped_note = replace(note, entities=[], links=[], labels=[], risks=[])
        results.append((stripped_note, exclusion_counts))
        if not resolved_note:
            continue
        facts = list(resolved_note.iter_facts())
        entities = sorted(note.entities, key=lambda entity: (entity.spans, entity.type))
        id_by_entity: dict[Entity | None, int] = {
            entity: entity_id for entity_id, entity in enumerate(entities, 1)
        }
        _append_note_rows(rows_by_table, note_index, resolved_note, entities, id_by_entity, facts)
        if should_save_drugs and "drug" in note.complete_types:
            drug_annotations_by_index[note_index] = extract_drug_annotations(
                resolved_note, facts, id_by_entity
            )
    batch.write_tables(ANNOTATION_TABLE_SCHEMAS, rows_by_table)
    drug_annotations_path = batch.get_path(DRUG_ANNOTATIONS_FILE_PREFIX)
    drug_annotations_path.write_bytes(pickle.dumps(drug_annotations_by_index))
    return results


def write_drug_match_rows(
    batch: NoteBatchFiles, prescriptions_by_index: Mapping[int, Prescriptions]
) -> None:
    """Match notes with their admissions' prescriptions, and write their rows of the drug tables.

    The keys of `prescriptions_by_index` are the indices of the notes in `batch`.
    """
    annotations_by_index: dict[int, DrugAnnotations] = pickle.loads(
        batch.get_path(DRUG_ANNOTATIONS_FILE_PREFIX).read_bytes()
    )
    rows_by_table: RowsByTable = {table: [] for table in DRUG_TABLE_SCHEMAS}
    for note_index, prescriptions in prescriptions_by_index.items():
        name_rows, value_rows = match_drugs(annotations_by_index[note_index], prescriptions)
        rows_by_table["drug_names"] += [(note_index, *row) for row in name_rows]
        rows_by_table["note_drugs"] += [(note_index, *row) for row in value_rows]
    batch.write_tables(DRUG_TABLE_SCHEMAS, rows_by_table)


def _append_note_rows(
    rows_by_table: RowsByTable,
    note_index: int,
    resolved_note: ResolvedNote,
    entities: list[Entity],
    id_by_entity: dict[Entity | None, int],
    facts: list[NoteFact],
) -> None:
    """Append the rows of one note, with values in the order of `ANNOTATION_TABLE_SCHEMAS`."""
    note = resolved_note.note
    text_by_entity: dict[Entity | None, str] = {
        entity: entity.get_text(note.text) for entity in entities
    }
    unanimous_entities = resolved_note.find_unanimous_entities()
    listable_types = resolved_note.find_listable_types()
    newline_offsets = [match.start() for match in re.finditer("\n", note.text)]
    for entity in entities:
        entity_id, name = id_by_entity[entity], resolved_note.names[entity]
        for start, end in entity.spans:
            line_number = bisect_right(newline_offsets, start) + 1
            rows_by_table["note_spans"].append(
                (note_index, entity_id, note.text[start:end], start, end, line_number)
            )
        rows_by_table["note_entities"].append((
            note_index, entity_id, entity.type, name.text, text_by_entity[entity], entity.assertion,
            int(entity in unanimous_entities), int(name.is_askable),
            int(entity.type in listable_types),
        ))  # fmt: skip
    for relation, head, head_name, tail, tail_name in facts:
        rows_by_table["note_relations"].append((
            note_index, relation,
            id_by_entity[head], head.type, head_name.text, text_by_entity[head],
            int(head_name.is_askable),
            id_by_entity[tail], tail.type, tail_name.text, text_by_entity[tail],
            int(tail_name.is_askable),
        ))  # fmt: skip
    rows_by_table["note_labels"] += [(note_index, *label) for label in note.labels]
    for risk in note.risks:
        rows_by_table["note_risks"].append((
            note_index, risk.factor, risk.indicator, risk.record_number,
            text_by_entity.get(risk.date), id_by_entity.get(risk.date),
            text_by_entity.get(risk.evidence), id_by_entity.get(risk.evidence),
            _parse_measurement(risk, note.text),
        ))  # fmt: skip


def _parse_measurement(risk: RiskIndicator, note_text: str) -> float | None:
    """Return the number in the evidence of `risk`, or None unless exactly one is plausible.

    For a blood pressure, the number is the systolic value.
    """
    if not risk.evidence or risk.indicator not in PLAUSIBLE_RANGE_BY_INDICATOR:
        return None
    low, high = PLAUSIBLE_RANGE_BY_INDICATOR[risk.indicator]
    pattern = SYSTOLIC_PATTERN if risk.indicator == "blood pressure" else NUMBER_PATTERN
    numbers = map(float, pattern.findall(risk.evidence.get_text(note_text)))
    plausible_numbers = [number for number in numbers if low <= number <= high]
    return plausible_numbers[0] if len(plausible_numbers) == 1 else None
