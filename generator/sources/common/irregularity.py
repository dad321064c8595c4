"""How a source or a check declares rows that are incomplete, doubtful or contradicted.

A source drops a row itself only if the row is certainly not an event, such as a cancelled order or
an exact repeat. For any other row that it cannot trust, it declares an `Irregularity`. The build
records those rows, and generation drops every candidate whose answer they could change.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Irregularity:
    """One way in which some rows of a table cannot be trusted.

    The `*_sql` attributes are DuckDB expressions on one row, with unshifted times. They can read
    the table's internal columns, and a subquery can refer to the row as `r`.

    Attributes:
        reason: What is wrong, for the build's summary. It must contain no patient data.
        condition_sql: True for the irregular rows.
        columns: The published columns whose values are uncertain. If there are none, it is
            uncertain whether the row should count at all.
        action: What is published: the row with `columns` set to NULL ("clear"), the row as it is
            ("keep"), or no row ("drop"). A dropped row affects every question that would have read
            it, whatever the columns.
        time_range_sql: The earliest and the latest true value of the times in `columns`. Without
            it, or where a bound is NULL, they could be any time.
        possible_values_sql: For a column in `columns` that is not a time, a list of the values that
            it could have. Without it, or where the list is NULL or empty, it could have any value.
        until_sql: A time, such as when a result was reported. If it is given, a row is irregular
            only if that time is later than "now".
    """

    reason: str
    condition_sql: str
    columns: tuple[str, ...] = ()
    action: Literal["clear", "keep", "drop"] = "clear"
    time_range_sql: tuple[str, str] = ("NULL", "NULL")
    possible_values_sql: Mapping[str, str] = field(default_factory=dict)
    until_sql: str | None = None


@dataclass(frozen=True)
class RecordGap:
    """Rows that the source is known to lack, such as those of a hospital that sent no lab results.

    A gap rules out the single-patient questions that would read it, and the cohort questions that
    test for the absence of a row. Other cohort questions count what was recorded.

    Attributes:
        rows_sql: A query for placeholder rows, with any of the table's columns. They are added
            after all checks, and are never published.
        reason, columns, time_range_sql, possible_values_sql: As in `Irregularity`.
    """

    reason: str
    rows_sql: str
    columns: tuple[str, ...]
    time_range_sql: tuple[str, str] = ("NULL", "NULL")
    possible_values_sql: Mapping[str, str] = field(default_factory=dict)
