"""The data that the steps of building a variant exchange."""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

type Values = dict[str, Any]


class Subject(NamedTuple):
    """What a row records: a kind, and an item if the kind has items."""

    kind: str
    item: str | None


class NamedId(NamedTuple):
    """An id that a query states, with its role. `value` is its text."""

    role: str
    value: str


@dataclass(frozen=True)
class Target:
    """The rows that decide a question's answer, as far as its gold query shows them.

    Attributes:
        ids: The patients, stays, notes and studies that the query names.
        tables: The tables of patient data that it reads, in order of appearance.
        texts: Its string literals, and the names of the items that it selects by code.
        item_groups: The names in each list of alternatives, such as the members of a concept.
        windows: The first and last day of each calendar filter. None is an open start.
        exact_times: The times that it tests for equality.
        period_days: The approximate length of a period that starts at an event.
        thresholds: The numbers that it compares a column with.
        needs_ongoing_stay: Whether it selects a stay that has not ended.
    """

    ids: tuple[NamedId, ...]
    tables: tuple[str, ...]
    texts: tuple[str, ...]
    item_groups: tuple[tuple[str, ...], ...] = ()
    windows: tuple[tuple[date | None, date], ...] = ()
    exact_times: tuple[datetime, ...] = ()
    period_days: int | None = None
    thresholds: tuple[float, ...] = ()
    needs_ongoing_stay: bool = False

    def list_edge_days(self) -> list[date]:
        """Return the days on both sides of each boundary of `windows`."""
        starts = [first for first, _ in self.windows if first]
        starts += (last + timedelta(1) for _, last in self.windows)
        return [start - timedelta(offset) for start in starts for offset in (0, 1)]

    def list_anniversaries(self) -> list[date]:
        """Return the first day of each window within one month, a year earlier and a year later."""
        return [
            first.replace(year=first.year + offset)
            for first, last in self.windows
            if first and first.replace(day=1) == last.replace(day=1)
            if (first.month, first.day) != (2, 29)
            for offset in (-1, 1)
        ]


@dataclass(eq=False, slots=True)
class SourceRow:
    """A row of the partition.

    Attributes:
        children: The table and values of each row that belongs to this one, such as its charge.
        occurrence: The rows that record the same occurrence, such as a specimen, including this.
    """

    table: str
    values: Values
    time: datetime | None
    subjects: tuple[Subject, ...]
    children: list[tuple[str, Values]] = field(default_factory=list)
    occurrence: list[SourceRow] = field(default_factory=list)


@dataclass(eq=False)
class Episode:
    """Rows that move together: a visit, a day outside any visit, or a note outside any visit.

    Attributes:
        start: The earliest of all times in the rows. None if they have no time.
        admission_time: The start of the hospital stay, if the episode is one.
        is_final: Whether the episode is ongoing or ends in death, so that nothing may follow it.
        ids: The shared ids in the rows, in order.
    """

    patient: str
    rows_by_table: dict[str, list[SourceRow]] = field(default_factory=dict)
    start: datetime | None = None
    end: datetime | None = None
    admission_time: datetime | None = None
    is_ongoing: bool = False
    is_final: bool = False
    ids: dict[NamedId, None] = field(default_factory=dict)

    @property
    def has_notes(self) -> bool:
        """Whether the episode includes an annotated note."""
        return any(named_id.role == "note" for named_id in self.ids)


@dataclass(eq=False)
class Patient:
    """A patient of the partition.

    Attributes:
        id: The value of the patient's id column.
        record: The rows that have neither a time nor a visit, such as the row with the sex.
        birth: The date of birth, or an estimate from `age`.
        age: The age at the first admission.
    """

    id: Any
    record: Episode
    episodes: list[Episode] = field(default_factory=list)
    sex: str | None = None
    birth: datetime | None = None
    death: datetime | None = None
    age: int | None = None


@dataclass(eq=False)
class Placement:
    """A copy of `episode` in a variant, moved by `shift`, which is a whole number of days.

    Attributes:
        is_moved: Whether the copy is placed independently of the base patient's episodes.
        anchor: A row that the shift puts in or near a question's window.
        has_notes: Whether the copy includes the episode's notes, and therefore all of its drugs.
        named_id_by_source_id: The ids that the copy must have. It gets new values for all others.
    """

    episode: Episode
    shift: timedelta = timedelta()
    is_moved: bool = False
    anchor: SourceRow | None = None
    has_notes: bool = False
    named_id_by_source_id: dict[NamedId, str] = field(default_factory=dict)


@dataclass
class History:
    """One patient of a variant, who has the sex, birth and death of `base`.

    Attributes:
        patient_id: The id, or None for a patient who gets a new one.
        placement_by_target: The placement that was made for each target that has one.
    """

    patient_id: Any
    base: Patient
    targets: list[Target]
    placements: list[Placement] = field(default_factory=list)
    placement_by_target: dict[Target, Placement] = field(default_factory=dict)


class Event(NamedTuple):
    """A row of a variant: the values of `content`, at the time and in the stay of `host`.

    The rows of one occurrence have the same `copy_number`, and so keep a common key. `offset` is
    added to the times of `host`. `value` replaces that of `content`, unless it is None.
    """

    content: SourceRow
    host: SourceRow
    copy_number: int = 0
    offset: timedelta = timedelta()
    value: float | None = None


def to_datetime(value: date) -> datetime:
    """Return a date as its midnight, and a datetime unchanged."""
    return value if isinstance(value, datetime) else datetime.combine(value, time())
