"""Choose the rows of each placement: a few of its own, and new ones for the named items.

A new row has the values of a real row of its item, and the time and stay of a real row of the
placement's episode, which is its host.
"""

from collections import defaultdict
from datetime import timedelta
from itertools import count
from random import Random

from sqlglot import exp

from generator.evaluate.suite.variants.model import (
    Event,
    History,
    NamedId,
    Placement,
    SourceRow,
    Subject,
    Target,
)
from generator.evaluate.suite.variants.sample import Sample
from generator.evaluate.suite.variants.slots import Slot, SlotChooser
from generator.sources.common.kind_queries import parse_expression

COMMON_ITEM_COUNT = 8
MAX_ROWS_PER_OCCURRENCE = 2
MAX_KEPT_ROWS = 4
MAX_KEPT_ROWS_OF_UNREAD_TABLE = 1
EMPTY_TABLE_PROBABILITY = 0.1
_MEMBER_COUNTS = (1, 1, 2, 3)  # with every member of a long list, each answer would be yes


class EventChooser:
    """Chooses the events of one variant."""

    def __init__(self, sample: Sample, random: Random) -> None:
        self._sample = sample
        self._random = random
        self._copy_numbers = count(1)
        layout = sample.layout
        self._note_tables = {n for n, t in layout.tables.items() if t.list_id_columns("note")}
        self._drug_table = layout.kinds["drug"].table if "drug" in layout.kinds else None
        subjects_by_kind = defaultdict(list)
        for subject in sample.rows_by_subject:
            subjects_by_kind[subject.kind].append(subject)
        # A question that names no item gets these, so that items repeat and counts differ.
        self._common_subjects_by_kind = {
            kind: random.sample(subjects, min(len(subjects), COMMON_ITEM_COUNT))
            for kind, subjects in subjects_by_kind.items()
        }
        self._filter_texts_by_kind = {
            name: {
                literal.name
                for literal in parse_expression(kind.where or "true").find_all(exp.Literal)
                if literal.is_string
            }
            for name, kind in layout.kinds.items()
        }

    def choose_events(self, history: History) -> dict[Placement, list[Event]]:
        """Return the events of each placement of `history`."""
        slots_by_table = self._list_slots(history)
        chooser = SlotChooser(history, self._sample.layout, self._random)
        events_by_placement: dict[Placement, list[Event]] = {p: [] for p in history.placements}
        replaced_subjects: set[Subject] = set()
        for target in history.targets:
            first_slots: list[Slot] | None = None
            for subject in self._list_subjects(target):
                if subject in replaced_subjects:
                    continue
                replaced_subjects.add(subject)
                candidates = slots_by_table[self._sample.layout.kinds[subject.kind].table]
                slots = chooser.choose_slots(target, candidates, first_slots)
                first_slots = slots if first_slots is None else first_slots
                if subject.kind in self._sample.once_per_visit_kinds:
                    slots = list({slot.placement: slot for slot in reversed(slots)}.values())
                for slot in slots:
                    events_by_placement[slot.placement] += self._create_events(
                        target, subject, slot
                    )

        replaced_subjects.update(
            Subject(kind, name)
            for target in history.targets
            for group in target.item_groups
            for name in group
            for table in target.tables
            for kind in self._sample.layout.tables[table].kinds
        )
        read_tables = {table for target in history.targets for table in target.tables}
        for placement, events in events_by_placement.items():
            for table, rows in placement.episode.rows_by_table.items():
                if self._is_copied_whole(placement, table):
                    events += (Event(row, row) for row in rows)
                elif any(slot.placement is placement for slot in slots_by_table[table]):
                    limit = MAX_KEPT_ROWS if table in read_tables else MAX_KEPT_ROWS_OF_UNREAD_TABLE
                    events += (
                        Event(row, row)
                        for row in self._choose_kept_rows(placement, rows, limit)
                        if replaced_subjects.isdisjoint(row.subjects)
                    )
                self._keep_named_studies(placement, table, events)
        return events_by_placement

    def _keep_named_studies(self, placement: Placement, table: str, events: list[Event]) -> None:
        """Make each row of `table` with a named study or image the only event at its time."""
        role_by_column = self._sample.layout.tables[table].id_role_by_column
        for row in (
            placement.episode.rows_by_table[table] if placement.named_id_by_source_id else ()
        ):
            if any(
                NamedId(role, str(row.values[column])) in placement.named_id_by_source_id
                for column, role in role_by_column.items()
                if role in ("study", "image")
            ):
                events[:] = (e for e in events if e.host is not row or e.offset)
                events.append(Event(row, row))

    def _is_copied_whole(self, placement: Placement, table: str) -> bool:
        # The annotations record which drugs of the note's visit were prescribed.
        if placement.has_notes and (table in self._note_tables or table == self._drug_table):
            return True
        return self._sample.layout.tables[table].is_structural

    def _list_slots(self, history: History) -> dict[str, list[Slot]]:
        """Return, by table, a slot for each time at which a placement has a row.

        Some tables stay empty in a placement, or in a period, so that "any" can be false.
        """
        random = self._random
        slots_by_table: dict[str, list[Slot]] = defaultdict(list)
        for placement in history.placements:
            for table, rows in placement.episode.rows_by_table.items():
                if table in self._note_tables or self._is_copied_whole(placement, table):
                    continue
                is_anchor_table = placement.anchor and placement.anchor.table == table
                if is_anchor_table or random.random() > EMPTY_TABLE_PROBABILITY:
                    slots_by_table[table] += (
                        Slot(placement, row, timedelta(), time and time + placement.shift)
                        for time, row in {row.time: row for row in rows}.items()
                    )
        for target in history.targets[:2]:
            if len(target.tables) == 1 and random.random() < EMPTY_TABLE_PROBABILITY * 2:
                slots = slots_by_table[target.tables[0]]
                emptied = {slot.placement for slot in slots if slot.is_in_window(target)}
                slots[:] = (slot for slot in slots if slot.placement not in emptied)
        return slots_by_table

    def _list_subjects(self, target: Target) -> list[Subject]:
        """Return the items that `target` names, and then some common ones for its tables."""
        named_subjects: list[Subject] = []
        common_subjects: list[Subject] = []
        for table in target.tables:
            kinds = self._sample.layout.tables[table].kinds
            table_subjects = [
                subject
                for text in target.texts
                for kind in kinds
                if (subject := Subject(kind, text)) in self._sample.rows_by_subject
            ]
            named_subjects += self._sample_group_members(target, table_subjects)
            for kind in kinds:
                if self._filter_texts_by_kind[kind] <= set(target.texts):
                    common_subjects += (
                        subject
                        for rank, subject in enumerate(self._common_subjects_by_kind.get(kind, ()))
                        if self._random.random() < (0.1 if table_subjects else 1) / (1 + rank)
                    )
        return named_subjects + common_subjects

    def _sample_group_members(self, target: Target, subjects: list[Subject]) -> list[Subject]:
        """Return `subjects`, with only a few of those in each of the item groups of `target`."""
        omitted: set[Subject] = set()
        chosen: set[Subject] = set()
        for group in map(set, target.item_groups):
            if len(members := [subject for subject in subjects if subject.item in group]) > 1:
                member_count = min(len(members), self._random.choice(_MEMBER_COUNTS))
                chosen.update(self._random.sample(members, member_count))
                omitted.update(members)
        return [subject for subject in subjects if subject in chosen or subject not in omitted]

    def _create_events(self, target: Target, subject: Subject, slot: Slot) -> list[Event]:
        """Return the rows of one random occurrence of `subject`, at `slot`."""
        donors = self._sample.rows_by_subject[subject]
        content = self._random.choice(donors)
        copy_number = next(self._copy_numbers)
        rows = dict.fromkeys([content, *content.occurrence[:MAX_ROWS_PER_OCCURRENCE]])
        value = None
        column = self._sample.layout.kinds[subject.kind].roles.get("value", "")
        # Only a plain measurement can be changed, because a dose is also recorded as text.
        is_measured = isinstance(content.values.get(column), float)
        if target.thresholds and is_measured and subject.kind != "drug":
            numbers = [row.values[column] for row in donors if row.values[column] is not None]
            value = self._random.choice([None, min(numbers), max(numbers), *target.thresholds * 2])
        return [Event(row, slot.host, copy_number, slot.offset, value) for row in rows]

    def _choose_kept_rows(
        self, placement: Placement, rows: list[SourceRow], limit: int
    ) -> list[SourceRow]:
        chosen = self._random.sample(rows, min(len(rows), self._random.randint(1, limit)))
        if placement.anchor in rows:
            chosen.append(placement.anchor)
        return list(dict.fromkeys(chosen))
