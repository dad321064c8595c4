"""The result of `verify`."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from generator.verify.check_names import DESCRIPTION_BY_CHECK, format_check_heading

MAX_STORED_FAILURES_PER_CHECK = 100_000  # further failures are only counted


class VerificationFailure(NamedTuple):
    """One row of `Verification.faults`."""

    id: str | None
    split: str | None
    check: str
    problem: str


@dataclass
class Verification:
    """The result of `verify`.

    Attributes:
        records: The number of records that were checked.
        queries: The number of queries that were run on each engine.
        engines: The names of the database engines that ran the queries.
        notes: Information that is not a failure, such as the manifest's figures on filters.
        counts: The number of failures of each check, by the values of `faults["check"]`.
    """

    records: int = 0
    queries: int = 0
    engines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    _failures: list[VerificationFailure] = field(default_factory=list, repr=False)

    @property
    def ok(self) -> bool:
        """Whether every check passed."""
        return not self.counts

    @property
    def faults(self) -> pl.DataFrame:
        """One row per failure, up to 100,000 per check.

        The columns are `id`, `split`, `check` and `problem`. `id` is null if the failure does not
        belong to one record. `check` is `file`, `database`, `manifest`, `record`, or a rule's
        number such as `rule 1`.
        """
        schema = dict.fromkeys(VerificationFailure._fields, pl.String)
        return pl.DataFrame(self._failures, schema, orient="row")

    def add_failure(
        self, check: str, problem: str, record_id: str | None = None, split: str | None = None
    ) -> None:
        """Record a failure. The checks call this while `verify` runs.

        Args:
            check: The check that failed.
            problem: The error message.
            record_id: The id of the record that failed, if there is one.
            split: The split in which the failure occurred, if there is one.
        """
        self.counts[check] += 1
        if self.counts[check] <= MAX_STORED_FAILURES_PER_CHECK:
            self._failures.append(VerificationFailure(record_id, split, check, problem))

    def summary(self, shown: int = 20) -> str:
        """Format the failures, the notes and the overall result.

        Args:
            shown: The maximum number of failures to list for each check.

        Returns:
            The text that `ehrqa verify` prints.
        """
        lines = []
        for check in DESCRIPTION_BY_CHECK:
            if self.counts[check]:
                lines += self._format_check_failures(check, shown)
        return "\n".join([*lines, *self.notes, self._format_status()])

    def _format_check_failures(self, check: str, limit: int) -> list[str]:
        count = self.counts[check]
        lines = [f"{format_check_heading(check)}: {count:,} failed"]
        failures = [failure for failure in self._failures if failure.check == check][:limit]
        for failure in failures:
            location = f"{failure.split} record {failure.id}: " if failure.id else ""
            lines.append(f"  {location}{failure.problem}")
        if count > len(failures):
            lines.append(f"  and {count - len(failures):,} more (see --show)")
        return lines

    def _format_status(self) -> str:
        total = self.counts.total()
        status = "OK" if self.ok else f"FAILED with {total:,} fault{'s' if total > 1 else ''}"
        queries = "no query run"
        if self.engines:
            queries = f"{self.queries:,} queries run one by one on {' and on '.join(self.engines)}"
        return f"{status}: {self.records:,} records, {queries}."
