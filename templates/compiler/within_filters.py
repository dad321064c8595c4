"""The filters of `within` slots: how soon one event follows another, at their common precision.

In the SQL patterns, {0} and {1} are the times of the earlier and the later event, and {2} and {3}
are their visits.
"""

from dataclasses import dataclass, replace

from templates.compiler.time_phrases import format_within_hint, format_within_phrases
from templates.language.model import Choice
from templates.language.schema_map import Precision

SECONDS_PER_DAY = 86_400
_MAX_STAY_SECONDS = 365 * SECONDS_PER_DAY  # limits only the search for a witness

_EARLIER_DAY_SQL, _LATER_DAY_SQL = "DATE_TRUNC('day', {0})", "DATE_TRUNC('day', {1})"
_SAME_VISIT_SQL = "{3} = {2}"
_SAME_DAY_SQL = f"{_LATER_DAY_SQL} = {_EARLIER_DAY_SQL}"
_SAME_MONTH_SQL = "DATE_TRUNC('month', {1}) = DATE_TRUNC('month', {0})"
_MIN_TIMESTAMP_SQL, _MAX_TIMESTAMP_SQL = "TIMESTAMP '-infinity'", "TIMESTAMP 'infinity'"
LATER_SQL_BY_PRECISION: dict[Precision, str] = {
    "second": "{1} > {0}",
    "day": f"{_LATER_DAY_SQL} > {_EARLIER_DAY_SQL}",
    "visit": "{3} <> {2} AND {1} > {0}",
}


@dataclass(frozen=True)
class WithinFilter:
    """One choice of a `within` slot, and the constraints for sampling its later witness."""

    choice: Choice
    mutant: Choice  # the filter without its limit: any later event, or else any event
    offset_range_seconds: tuple[int, int]  # where to search, relative to the earlier event
    requires_same_visit: bool = False
    requires_other_visit: bool = False
    readings: tuple[Choice, ...] = ()  # other conditions that the phrases could mean


def get_coarser_precision(first: Precision, second: Precision) -> Precision:
    """Return the less exact of two precisions."""
    return max(first, second, key=("second", "day", "visit").index)


def build_within_filters(precision: Precision) -> dict[str, WithinFilter]:
    """Return the filters that are meaningful at `precision`, by name."""
    if precision == "visit":
        same_stay_filter = _build_within_filter(
            precision,
            "hosp",
            _SAME_VISIT_SQL,
            (-_MAX_STAY_SECONDS, _MAX_STAY_SECONDS),
            requires_same_visit=True,
        )
        filters = {"hosp": same_stay_filter}
        intervals = [(30, "day"), (90, "day"), (2, "month"), (6, "month"), (12, "month")]
    else:
        filters = _build_same_day_filters(precision) | _build_rest_of_period_filters(precision)
        intervals = [(2, "day"), (7, "day"), (30, "day"), (2, "month"), (6, "month")]
    for count, unit in intervals:
        filters[f"{count}_{unit}s"] = _build_interval_filter(precision, count, unit)
    return filters


def build_within_batch_sql(precision: Precision) -> str:
    """Return the batch SQL of a `within` slot, over the forms `floor`, `limit` and `rest`.

    The lower and upper bounds are separate from the rest of the condition, so that a join computes
    them once for each earlier event.
    """
    _, later_operand = _get_comparison_operands(precision)
    return (
        f"(COALESCE({{1}}, {_MIN_TIMESTAMP_SQL}) >= {{floor}}"
        f" AND COALESCE({later_operand}, {_MIN_TIMESTAMP_SQL}) <= {{limit}}"
        " AND {rest})"
    )


def _build_same_day_filters(precision: Precision) -> dict[str, WithinFilter]:
    if precision == "day":
        offset_range = (1 - SECONDS_PER_DAY, SECONDS_PER_DAY)
        return {"day": _build_within_filter(precision, "day", _SAME_DAY_SQL, offset_range)}
    return {
        "day": _build_within_filter(
            precision,
            "day",
            f"{LATER_SQL_BY_PRECISION[precision]} AND {_SAME_DAY_SQL}",
            (1, SECONDS_PER_DAY // 2),
        ),
        "same": _build_within_filter(precision, "same", "{1} = {0}", (0, 1)),
    }


def _build_rest_of_period_filters(precision: Precision) -> dict[str, WithinFilter]:
    """Return the filters for the rest of the hospital stay and the rest of the calendar month."""
    is_later_sql = LATER_SQL_BY_PRECISION[precision]
    return {
        "hosp": _build_within_filter(
            precision,
            "hosp",
            f"{_SAME_VISIT_SQL} AND {is_later_sql}",
            (1, _MAX_STAY_SECONDS),
            requires_same_visit=True,
        ),
        "month": _build_within_filter(
            precision,
            "month",
            f"{is_later_sql} AND {_SAME_MONTH_SQL}",
            (1, 15 * SECONDS_PER_DAY),  # half a month remains, on average
        ),
    }


def _build_interval_filter(precision: Precision, count: int, unit: str) -> WithinFilter:
    """Return the filter for "within `count` days or months after"."""
    is_later_sql = LATER_SQL_BY_PRECISION[precision]
    offset_range = (1, count * SECONDS_PER_DAY * (30 if unit == "month" else 1))
    unbounded_filter = _build_within_filter(
        precision, f"n_{unit}", is_later_sql, offset_range, duration=f"{count} {unit}s"
    )
    earlier_operand, later_operand = _get_comparison_operands(precision)
    limit_sql = f"{earlier_operand} + INTERVAL {count} {unit}"
    sql_by_form = unbounded_filter.choice.sql | {
        "default": f"{is_later_sql} AND {later_operand} <= {limit_sql}",
        "limit": limit_sql,
    }
    # A phrase about days plainly includes the last one.
    reading_sqls = [] if precision == "day" else [f"{{1}} < {{0}} + INTERVAL {count} {unit}"]
    return replace(
        unbounded_filter,
        readings=tuple(_build_choice(f"{is_later_sql} AND {sql}", True) for sql in reading_sqls),
        choice=unbounded_filter.choice.model_copy(update={"sql": sql_by_form}),
        requires_other_visit=precision == "visit",
    )


def _get_comparison_operands(precision: Precision) -> tuple[str, str]:
    return ("{0}", "{1}") if precision == "second" else (_EARLIER_DAY_SQL, _LATER_DAY_SQL)


def _build_within_filter(
    precision: Precision,
    tag_suffix: str,
    sql: str,
    offset_range_seconds: tuple[int, int],
    *,
    duration: str = "",
    requires_same_visit: bool = False,
) -> WithinFilter:
    name = "interval" if duration else tag_suffix
    min_offset, _ = offset_range_seconds
    choice = _build_choice(sql, has_floor=min_offset >= 0).model_copy(
        update={
            "words": {"default": format_within_phrases(precision, name, duration)},
            "hint": format_within_hint(precision, name, duration),
            "tag": f"within-{tag_suffix}",
        }
    )
    is_ordered = min_offset > 0
    mutant = _build_choice(LATER_SQL_BY_PRECISION[precision] if is_ordered else "TRUE", is_ordered)
    return WithinFilter(choice, mutant, offset_range_seconds, requires_same_visit)


def _build_choice(sql: str, has_floor: bool) -> Choice:
    floor_sql = "{0}" if has_floor else _MIN_TIMESTAMP_SQL
    sql_by_form = {"default": sql, "floor": floor_sql, "limit": _MAX_TIMESTAMP_SQL, "rest": sql}
    return Choice(words={}, sql=sql_by_form)
