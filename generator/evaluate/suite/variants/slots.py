"""Choose the times at which a patient has an item: inside or outside a question's filters."""

from datetime import date, datetime, time, timedelta
from random import Random
from typing import NamedTuple

from generator.evaluate.suite.variants.layout import DatabaseLayout
from generator.evaluate.suite.variants.model import History, Placement, SourceRow, Target

MAX_OFFSET_STEPS = 90
ABSENT_ITEM_PROBABILITY = 0.15  # without a window, only absence turns a yes into a no
_SLOT_COUNTS = (1, 1, 2, 3, 4, 5)


class Slot(NamedTuple):
    """A time and stay for a new row: those of `host` in `placement`, moved by `offset`."""

    placement: Placement
    host: SourceRow
    offset: timedelta
    time: datetime | None

    def is_in_window(self, target: Target) -> bool:
        """Return whether the slot is in a calendar window of `target`."""
        day = self.time.date() if self.time else date.min
        return any((first or date.min) <= day <= last for first, last in target.windows)


class SlotChooser:
    """Chooses the slots of the items of one patient."""

    def __init__(self, history: History, layout: DatabaseLayout, random: Random) -> None:
        self._layout = layout
        self._random = random
        self._stays = sorted(
            (placement for placement in history.placements if placement.episode.admission_time),
            key=lambda stay: (stay.episode.start or datetime.min) + stay.shift,
        )

    def choose_slots(
        self, target: Target, candidates: list[Slot], first_slots: list[Slot] | None
    ) -> list[Slot]:
        """Return some of `candidates`, with distinct times.

        `first_slots` are those of the first item of `target`, or None if this is the first.
        """
        random = self._random
        times = [slot.time for slot in first_slots or () if slot.time]
        if times and random.random() < 0.7:
            return self._choose_related_slots(target, candidates, times)
        inside, outside = self._split_slots(target, candidates)
        chosen = [slot for slot in candidates if slot.time in target.exact_times]
        edge_slots = [
            slot for day in target.list_edge_days() if (slot := self._find_slot(candidates, day))
        ]
        if edge_slots and random.random() < 0.6:
            chosen += random.sample(edge_slots, random.randint(1, len(edge_slots)))
            chosen += self._sample_slots(inside) if random.random() < 0.5 else ()
        elif target.windows or random.random() > ABSENT_ITEM_PROBABILITY:
            has_inside, has_outside = random.choice(((1, 1), (1, 1), (1, 0), (0, 1)))
            chosen += self._sample_slots(inside) if has_inside or not outside else ()
            chosen += self._sample_slots(outside) if has_outside else ()
        for day in target.list_anniversaries():
            if (slot := self._find_slot(candidates, day)) and random.random() < 0.7:
                chosen.append(slot)
        return list({slot.time or slot.placement: slot for slot in chosen}.values())

    def _split_slots(self, target: Target, slots: list[Slot]) -> tuple[list[Slot], list[Slot]]:
        """Return the slots in the window of `target`, or else in one stay, and the other slots."""
        if target.windows:
            is_inside = [slot.is_in_window(target) for slot in slots]
        else:
            # A stay filter selects the first stay, the last completed one or the current one.
            placements = {slot.placement for slot in slots}
            stays = [stay for stay in self._stays if stay in placements]
            if not target.needs_ongoing_stay:
                completed = [stay for stay in stays if not stay.episode.is_ongoing]
                stays = [*stays[:1], *completed[-1:]]
                stays = self._random.sample(stays, len(stays))
            is_inside = [not stays or slot.placement is stays[-1] for slot in slots]
        pairs = list(zip(slots, is_inside, strict=True))
        return [s for s, flag in pairs if flag], [s for s, flag in pairs if not flag]

    def _sample_slots(self, slots: list[Slot]) -> list[Slot]:
        """Return a few of `slots`. If there are too few, add slots shortly before them."""
        slot_count = self._random.choice(_SLOT_COUNTS)
        chosen = self._random.sample(slots, min(len(slots), slot_count))
        missing_count = slot_count - len(chosen) if chosen else 0
        return chosen + [
            self._move_earlier(s) for s in self._random.choices(chosen, k=missing_count)
        ]

    def _find_slot(self, slots: list[Slot], day: date) -> Slot | None:
        """Return a slot on `day`, if one of `slots` is on it or can be moved back to it."""
        later_slots = [slot for slot in slots if _get_time(slot).date() >= day]
        if slot := min(later_slots, key=_get_time, default=None):
            offset = day - _get_time(slot).date()
            if -offset <= self._get_max_offset(slot):
                return slot._replace(offset=offset, time=_get_time(slot) + offset)
        return None

    def _choose_related_slots(
        self, target: Target, candidates: list[Slot], times: list[datetime]
    ) -> list[Slot]:
        """Return slots near one of `times`, only before it, or only after all of them."""
        random = self._random
        pivot, latest = random.choice(times), max(times)
        if target.period_days and random.random() < 0.5:
            day_count = target.period_days * random.choice((0.8, 1.3)) + random.choice((0, 2))
            if slot := self._find_slot(candidates, latest.date() + timedelta(day_count)):
                return [slot]
        timed = sorted((slot for slot in candidates if slot.time), key=_get_time)
        earlier = [slot for slot in timed if _get_time(slot) < pivot]
        later = [slot for slot in timed if _get_time(slot) > latest]
        following = timed[len(earlier) :]
        nearest = sorted(timed, key=lambda slot: abs(_get_time(slot) - pivot))
        return random.choice(
            (
                nearest[:1],
                earlier[-2:] + following[:3],
                following[1:3],
                earlier[-1:],
                random.sample(later, min(len(later), 1)),
                later[:1],
                [s for s in later if (_get_time(s) - latest).days > (target.period_days or 0)][:1],
                later[-1:],
            )
        )

    def _move_earlier(self, slot: Slot) -> Slot:
        """Return a slot at a random time shortly before `slot`."""
        # A time of midnight may stand for a date.
        step = timedelta(days=1) if _get_time(slot).time() == time() else timedelta(minutes=1)
        step_count = min(self._get_max_offset(slot) // step, MAX_OFFSET_STEPS)
        offset = -step * self._random.randint(0, step_count)
        return slot._replace(offset=offset, time=slot.time and slot.time + offset)

    def _get_max_offset(self, slot: Slot) -> timedelta:
        """Return the time since the first row of the host's table in the host's stay."""
        host = slot.host
        if host.time is None:
            return timedelta()
        stay_columns = self._layout.tables[host.table].list_id_columns("stay")
        return host.time - min(
            row.time
            for row in slot.placement.episode.rows_by_table[host.table]
            if row.time and all(row.values[c] == host.values[c] for c in stay_columns)
        )


def _get_time(slot: Slot) -> datetime:
    return slot.time or datetime.min
