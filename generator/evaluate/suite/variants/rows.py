"""Assemble the tables of a variant, with new ids and times and consistent derived columns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from random import Random
from typing import Any

from generator.evaluate.suite.variants.events import EventChooser
from generator.evaluate.suite.variants.histories import compute_age, plan_histories
from generator.evaluate.suite.variants.layout import TableLayout
from generator.evaluate.suite.variants.model import (
    Event,
    History,
    NamedId,
    Placement,
    Subject,
    Target,
    Values,
)
from generator.evaluate.suite.variants.sample import Sample
from generator.sources.common.kind_queries import find_referenced_columns

_PATIENT_SUBJECT = Subject("patient", None)
_ADMISSION_SUBJECT = Subject("admission", None)


@dataclass
class Variant:
    """The rows of each table of patient data, and the sex of the patient of each imaging study."""

    rows_by_table: dict[str, list[Values]] = field(default_factory=lambda: defaultdict(list))
    sex_by_study: dict[Any, str | None] = field(default_factory=dict)


def build_variant(
    sample: Sample, targets: Sequence[Target], random: Random, max_targets_per_patient: int
) -> Variant:
    """Build a variant in which the rows that decide the answers of `targets` differ.

    Only a patient's first `max_targets_per_patient` targets get rows of their own.
    """
    builder = _VariantBuilder(sample, targets)
    chooser = EventChooser(sample, random)
    for history in plan_histories(sample, targets, random, max_targets_per_patient):
        builder.add_history(history, chooser.choose_events(history))
    if cost_kind := sample.layout.kinds.get("cost"):
        factor = random.choice((2, 3, 4))  # an integer keeps the type and the precision of prices
        for column in sample.layout.tables[cost_kind.table].list_role_columns("value"):
            for values in builder.variant.rows_by_table[cost_kind.table]:
                values[column] = values[column] and values[column] * factor
    for rows in builder.variant.rows_by_table.values():
        random.shuffle(rows)
    return builder.variant


class _VariantBuilder:
    def __init__(self, sample: Sample, targets: Sequence[Target]) -> None:
        self.variant = Variant()
        self._layout = sample.layout
        self._sample = sample
        named_values = {named_id.value for target in targets for named_id in target.ids}
        self._new_ids = (number for number in count(1) if str(number) not in named_values)
        self._new_id_by_key: dict[tuple[object, ...], Any] = {}

    def add_history(self, history: History, events: dict[Placement, list[Event]]) -> None:
        """Add the rows of one patient."""
        patient_id = history.patient_id
        if patient_id is None:
            patient_id = type(history.base.id)(next(self._new_ids))
        copies_by_table: dict[str, list[tuple[Event, Placement, Values]]] = defaultdict(list)
        for placement, placement_events in events.items():
            for event in placement_events:
                values = self._copy_event(event, placement, patient_id)
                copies_by_table[event.content.table].append((event, placement, values))
        for name, copies in copies_by_table.items():
            table = self._layout.tables[name]
            copies.sort(key=lambda copy: _get_event_time(copy[0], copy[1]))
            if "admission" in table.kinds:
                self._update_ages(table, history, copies)
            if "patient" in table.kinds and table.list_id_columns("visit"):
                self._update_demographics(table, history, copies)
            if "study" in table.kinds:
                self._update_studies(table, history, [values for _, _, values in copies])

    def _copy_event(self, event: Event, placement: Placement, patient_id: Any) -> Values:
        """Add the row of `event` and its child rows, and return the values of the former."""
        table = self._layout.tables[event.content.table]
        values = dict(event.content.values)
        if event.value is not None:
            values |= dict.fromkeys(table.list_role_columns("value"), event.value)
        for column in table.time_columns:
            host_time = event.host.values[column]
            values[column] = host_time and host_time + placement.shift + event.offset
        for column, role in table.id_role_by_column.items():
            if role == "patient":
                values[column] = patient_id
            elif role in ("visit", "stay"):
                values[column] = self._get_shared_id(placement, role, event.host.values[column])
            else:
                values[column] = self._get_shared_id(
                    placement, role, values[column], event.copy_number
                )
        for column in table.key_columns:
            key = (placement, event.copy_number, table.name, column)
            values[column] = self._get_new_id(key, values[column])
        self.variant.rows_by_table[table.name].append(values)

        shift = placement.shift + event.offset
        if event.host.time and event.content.time:
            shift += event.host.time - event.content.time
        for child_table, source_values in event.content.children:
            child, child_values = self._layout.tables[child_table], dict(source_values)
            for column in child.time_columns:
                child_values[column] = child_values[column] and child_values[column] + shift
            for column, role in child.id_role_by_column.items():
                parent_columns = table.list_id_columns(role)
                child_values[column] = (
                    values[parent_columns[0]]
                    if parent_columns
                    else self._get_host_id(event, placement, column, role, patient_id)
                )
            for column in child.key_columns:
                child_values[column] = self._create_id(child_values[column])
            for join in table.child_joins:
                if join.table == child_table:
                    for column, parent_column in join.parent_column_by_child_column.items():
                        child_values[column] = values[parent_column]
            self.variant.rows_by_table[child_table].append(child_values)
        return values

    def _get_host_id(
        self, event: Event, placement: Placement, column: str, role: str, patient_id: Any
    ) -> Any:
        """Return an id that only a child row holds, such as the visit of a result's order."""
        if role == "patient":
            return patient_id
        source_ids = (values[column] for _, values in event.host.children if column in values)
        return self._get_shared_id(placement, role, next(source_ids, None))

    def _get_shared_id(
        self, placement: Placement, role: str, source_id: Any, copy_number: int = 0
    ) -> Any:
        named_id = placement.named_id_by_source_id.get(NamedId(role, str(source_id)))
        if named_id is not None and not copy_number:
            return type(source_id)(named_id)
        return self._get_new_id((placement, copy_number, role), source_id)

    def _get_new_id(self, scope: tuple[object, ...], source_id: Any) -> Any:
        """Return the replacement of `source_id`, which is the same throughout `scope`."""
        key = (*scope, source_id)
        if key not in self._new_id_by_key:
            self._new_id_by_key[key] = self._create_id(source_id)
        return self._new_id_by_key[key]

    def _create_id(self, source_id: Any) -> Any:
        return None if source_id is None else type(source_id)(next(self._new_ids))

    def _update_ages(
        self, table: TableLayout, history: History, copies: list[tuple[Event, Placement, Values]]
    ) -> None:
        for column in table.list_role_columns("age"):
            for _, placement, values in copies:
                start = placement.episode.admission_time or placement.episode.start
                if (placement.is_moved or placement.shift) and start:
                    values[column] = compute_age(history.base, start + placement.shift)

    def _update_demographics(
        self, table: TableLayout, history: History, copies: list[tuple[Event, Placement, Values]]
    ) -> None:
        """In a table with a row for each stay, repeat the base's facts and flag the first row."""
        kind = table.kinds["patient"]
        base_rows = [
            row
            for episode in (history.base.record, *history.base.episodes)
            for row in episode.rows_by_table.get(table.name, ())
            if _PATIENT_SUBJECT in row.subjects
        ]
        flag_columns = [column for _, column in find_referenced_columns(kind, kind.where or "true")]
        fact_columns = [
            column
            for role, sql in kind.roles.items()
            for column_table, column in find_referenced_columns(kind, sql)
            if role != "patient" and column_table == table.name
        ]
        first_index = next(
            (i for i, copy in enumerate(copies) if _ADMISSION_SUBJECT in copy[0].content.subjects),
            0,
        )
        for index, (_, _, values) in enumerate(copies if base_rows else ()):
            values |= {column: base_rows[0].values[column] for column in fact_columns}
            for column in flag_columns:
                flag = base_rows[0].values[column]
                values[column] = flag if index == first_index else type(flag)()

    def _update_studies(self, table: TableLayout, history: History, rows: list[Values]) -> None:
        for position, values in enumerate(rows, start=1):
            values |= dict.fromkeys(table.list_role_columns("position"), position)
            for column in table.list_id_columns("study"):
                self.variant.sex_by_study[values[column]] = history.base.sex


def _get_event_time(event: Event, placement: Placement) -> datetime:
    return event.host.time + placement.shift + event.offset if event.host.time else datetime.max
