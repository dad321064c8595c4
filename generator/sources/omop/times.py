"""Combine OMOP's pairs of a date column and a datetime column."""

from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX


def build_time_columns_sql(prefix: str, is_known_sql: str = "true") -> str:
    """Return a select list for `{prefix}_datetime`, and for the date that contradicts it, if any.

    The CDM requires only the date, so that is published if the two disagree. Both columns are NULL
    where `is_known_sql` is false.
    """
    date, datetime = f"{prefix}_date", f"{prefix}_datetime"
    is_contradicted_sql = f"{datetime}::DATE <> {date}::DATE"
    return f"""
        CASE WHEN {is_known_sql} THEN
            if({is_contradicted_sql}, {date}, coalesce({datetime}, {date}))
        END AS {datetime},
        CASE WHEN {is_known_sql} AND {is_contradicted_sql} THEN {datetime}::DATE
        END AS {_format_other_date_column(prefix)}"""


def build_contradicted_time_irregularity(prefix: str) -> Irregularity:
    """Return the irregularity of the columns that `build_time_columns_sql` selects."""
    other_date = _format_other_date_column(prefix)
    dates_sql = f"{prefix}_datetime::DATE, {other_date}"
    return Irregularity(
        "a date and a datetime on different days",
        f"{other_date} IS NOT NULL",
        (f"{prefix}_datetime",),
        "keep",
        (f"least({dates_sql})", f"greatest({dates_sql}) + INTERVAL '23:59:59'"),
    )


def _format_other_date_column(prefix: str) -> str:
    return f"{INTERNAL_COLUMN_PREFIX}other_{prefix}_date"
