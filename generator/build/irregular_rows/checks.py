"""The checks that every source gets. They are defined on kinds and roles."""

from generator.build.irregular_rows import (
    event_extents,
    impossible_values,
    incomplete_rows,
    life_spans,
    placeholder_dates,
    stay_events,
    stay_times,
)
from generator.build.irregular_rows.kind_rows import Findings, list_checked_kinds
from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout


def iter_standard_irregularities(context: BuildContext, layout: SourceLayout) -> Findings:
    """Yield each table with an irregularity to look for. Each is applied before the next.

    The order matters. Two times contradict each other only if their possible ranges do, so a row
    that an earlier check explains casts no doubt on other rows.
    """
    kinds = list_checked_kinds(context, layout)
    placeholder_columns = placeholder_dates.clear_placeholder_dates(context, layout, kinds)
    event_extents.create_extent_table(context, kinds)
    for rows in kinds.values():
        yield from incomplete_rows.find_dates_without_hour(rows)
        yield from stay_times.find_reversed_times(context, rows)
    stay_times.create_stay_ranges(context, kinds)
    yield from placeholder_dates.find_cleared_dates(context, kinds, placeholder_columns)
    yield from incomplete_rows.find_missing_cells(context, kinds)
    yield from life_spans.find_repeated_deaths(context, kinds)
    yield from stay_times.find_unclosed_stays(context, layout, kinds)
    yield from stay_times.find_overlapping_stays(context, kinds)
    stay_times.create_stay_ranges(context, kinds)
    yield from stay_events.find_stay_conflicts(context, kinds)
    yield from life_spans.find_life_span_conflicts(context, layout, kinds)
    yield from impossible_values.find_impossible_values(context, kinds)
