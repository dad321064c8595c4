"""The time filters of window slots: their tags and SQL.

docs/reference/time-filters.md defines what each filter means.
"""

from dataclasses import dataclass
from typing import Literal

CalendarUnit = Literal["year", "month", "day"]
CALENDAR_UNITS: tuple[CalendarUnit, ...] = ("year", "month", "day")
ID_ROLE_BY_VISIT_KIND = {"admission": "visit", "icu_stay": "stay"}


@dataclass(frozen=True)
class TimeFilter:
    """A type of window, without its dates.

    The categories are "none", "abs" (in 2105), "rel" (last month), "mix" (in March last year) and
    "visit" (during the first hospital stay).
    """

    tag: str
    category: Literal["none", "abs", "rel", "mix", "visit"]
    unit: str = ""  # a calendar unit or, for a visit filter, the kind of stay
    relation: str = ""  # in, since, until, this, last, first or cur (current)
    outer_unit: str = ""  # the relative unit of a mixed filter: "year" in "in March last year"

    @property
    def is_calendar(self) -> bool:
        """Whether the filter is defined by dates."""
        return self.category in ("abs", "rel", "mix")

    @property
    def is_open_ended(self) -> bool:
        """Whether the filter has only a start or only an end."""
        return self.relation in ("since", "until")

    @property
    def has_vague_boundary(self) -> bool:
        """Whether the filter's words, such as "2 months ago", could name other moments too."""
        return self.category == "rel" and self.is_open_ended


TIME_FILTERS = (
    TimeFilter("none", "none"),
    *(
        TimeFilter(f"abs-{unit}-{relation}", "abs", unit, relation)
        for unit in CALENDAR_UNITS
        for relation in ("in", "since", "until")
    ),
    *(
        TimeFilter(f"rel-{unit}-{relation}", "rel", unit, relation)
        for unit in CALENDAR_UNITS
        for relation in ("this", "last", "since", "until")
    ),
    *(
        TimeFilter(f"mix-{unit}-{relation}_{outer_unit}", "mix", unit, relation, outer_unit)
        for unit, outer_unit in (("month", "year"), ("day", "year"), ("day", "month"))
        for relation in ("this", "last")
    ),
    *(
        TimeFilter(f"rel-{abbreviation}-{relation}", "visit", kind, relation)
        for abbreviation, kind in (("hosp", "admission"), ("icu", "icu_stay"))
        for relation in ("first", "last", "cur")
    ),
)
FILTER_INDEX_BY_TAG = {time_filter.tag: index for index, time_filter in enumerate(TIME_FILTERS)}


def build_time_filter_sql(time_filter: TimeFilter, units_ago: int) -> str:
    """Return the filter's condition as DuckDB SQL with `str.format` fields.

    {time}, {visit}, {stay}, {patient} and {now} are expressions. {start}, {end}, {month} and {day}
    are inside string literals, so that one translation to a dialect serves all dates. `units_ago`
    applies only to a relative "since" or "until" filter.
    """
    if time_filter.category == "visit":
        return _build_visit_filter_sql(time_filter)
    if time_filter.category == "abs":
        since_sql, until_sql = "{time} >= '{start}'", "{time} < '{end}'"
        return {
            "since": since_sql,
            "until": until_sql,
            "in": f"{since_sql} AND {until_sql}",
        }[time_filter.relation]
    if time_filter.is_open_ended:
        operator = ">=" if time_filter.relation == "since" else "<="
        return f"{{time}} {operator} {{now}} - INTERVAL {units_ago} {time_filter.unit}"
    period_unit = time_filter.outer_unit or time_filter.unit
    period_start = f"DATE_TRUNC('{period_unit}', {{now}})"
    # The current period needs no upper bound, because no event is later than now.
    sql = f"{{time}} >= {period_start}"
    if time_filter.relation == "last":
        sql += f" - INTERVAL 1 {period_unit} AND {{time}} < {period_start}"
    if time_filter.category == "mix":
        time_format, expected_value = {
            ("month", "year"): ("%m", "{month}"),
            ("day", "year"): ("%m-%d", "{month}-{day}"),
            ("day", "month"): ("%d", "{day}"),
        }[time_filter.unit, time_filter.outer_unit]
        sql += f" AND STRFTIME({{time}}, '{time_format}') = '{expected_value}'"
    return sql


def _build_visit_filter_sql(time_filter: TimeFilter) -> str:
    id_role = ID_ROLE_BY_VISIT_KIND[time_filter.unit]
    visits_sql = (
        f"SELECT v.{id_role} FROM kind.{time_filter.unit} AS v WHERE v.patient = {{patient}}"
    )
    selection_sql = {
        "first": "ORDER BY v.time LIMIT 1",
        "last": "AND v.end_time IS NOT NULL ORDER BY v.time DESC LIMIT 1",
        "cur": "AND v.end_time IS NULL",
    }[time_filter.relation]
    return f"{{{id_role}}} = ({visits_sql} {selection_sql})"
