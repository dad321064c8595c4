"""A clause: one criterion of a composed template, with its quantifier and its timing."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

type Quantifier = Literal["", "no", "repeated"]

REPEAT_COUNTS = (2, 3)
AFTER = "after"  # the timing that relates an event to that of another criterion, its anchor


class Timing(NamedTuple):
    """A limit on the time of an event `e`, in its admission `v` or after the event `a`."""

    hour_counts: tuple[int, ...]
    sql: str
    phrase: str
    hint: str
    quantifiers: tuple[Quantifier, ...]
    admission_role: str = ""  # the admission's time that `sql` reads


TIMINGS = {
    "early": Timing(
        (24, 48),
        "{e} <= v.time + INTERVAL {hours} HOUR",
        "in the first {hours} hours",
        '"In the first {hours} hours" means at most {hours} hours after the admission time, and '
        "includes the admission's events before that time.",
        ("", "no", "repeated"),
        "time",
    ),
    # With "no", it would be unclear whether an ongoing admission counts.
    "late": Timing(
        (24, 48),
        "{e} BETWEEN v.end_time - INTERVAL {hours} HOUR AND v.end_time",
        "in the {hours} hours before discharge",
        '"In the {hours} hours before discharge" includes both ends of that period, and needs an '
        "admission that has ended, even by death.",
        ("",),
        "end_time",
    ),
    AFTER: Timing(
        (6, 24),
        "{e} > {a} AND {e} <= {a} + INTERVAL {hours} HOUR",
        "within {hours} hours after {anchor}",
        '"Within {hours} hours after" means strictly later than any one such event of the '
        "admission, by at most {hours} hours.",
        ("",),
    ),
}


@dataclass(frozen=True, order=True)
class Clause:
    """The structure of one condition. Its `str` is its part of the template's id."""

    criterion_id: str
    quantifier: Quantifier = ""
    timing: str = ""  # a key of `TIMINGS`
    anchor_id: str = ""  # the criterion of the earlier event, if the timing is `AFTER`

    def __str__(self) -> str:
        parts = (self.quantifier, self.criterion_id, self.timing, self.anchor_id)
        return "-".join(filter(None, parts))

    @property
    def criterion_ids(self) -> tuple[str, ...]:
        """The clause's criterion and its anchor, if it has one."""
        return tuple(filter(None, (self.criterion_id, self.anchor_id)))

    @property
    def repeat_counts(self) -> tuple[int, ...]:
        """The minimum numbers of events that the clause can ask for."""
        return REPEAT_COUNTS if self.quantifier == "repeated" else (1,)

    @property
    def hour_counts(self) -> tuple[int, ...]:
        """The lengths that its period can have. Without a timing, the only one is 0."""
        return TIMINGS[self.timing].hour_counts if self.timing else (0,)
