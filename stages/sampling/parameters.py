"""The parameter table, which passes the slot values of many candidates to one batch query.

The table has one row per candidate, and these columns:

- `key`: the question key.
- `p_<slot>`: a value from the data, or the index of an operation's choice or of a window.
- `p_<window>_from` and `p_<window>_to`: the window's bounds, [from, to).
- `p_<window>_visit` and `p_<window>_stay`: the id of the stay that the window names, or NULL.
  Each exists only if the slot allows a filter on that kind of stay.

A composed template also has the columns of `Cohorts.build_parameter_columns`.
"""

from collections.abc import Mapping

import numpy as np
import polars as pl

from stages.common.arrays import HashArray, IntArray
from stages.sampling.calendar import to_datetime_series
from stages.sampling.context import SamplingContext
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.slots import WindowSlot


def build_parameter_table(
    template: CompiledTemplate,
    context: SamplingContext,
    question_keys: HashArray,
    slot_values: Mapping[str, pl.Series | IntArray],
    patient_hashes: HashArray | None,
) -> pl.DataFrame:
    """Build the parameter table of some candidates.

    `slot_values` has a series for each value slot, and an array of indices for each other slot.
    Every patient in `patient_hashes` must have the stay that the candidate's windows name.
    """
    columns = [pl.Series("key", question_keys)]
    for name, values in slot_values.items():
        series = values if isinstance(values, pl.Series) else pl.Series(values.astype(np.int32))
        columns.append(series.alias(f"p_{name}"))
    for name, slot in template.window_slots.items():
        windows = np.asarray(slot_values[name])
        columns.append(to_datetime_series(f"p_{name}_from", context.calendar.start[windows]))
        columns.append(to_datetime_series(f"p_{name}_to", context.calendar.end[windows]))
        for role, stay_ids in _find_stay_ids(context, slot, windows, patient_hashes).items():
            columns.append(stay_ids.alias(f"p_{name}_{role}"))
    return pl.DataFrame(columns)


def _find_stay_ids(
    context: SamplingContext, slot: WindowSlot, windows: IntArray, patient_hashes: HashArray | None
) -> dict[str, pl.Series]:
    """Return, for each id role, the id of the stay that each candidate's window names, or NULL."""
    stay_ids_by_role = {}
    for kind in slot.visit_kinds:
        # Any filter on this kind of stay gives the data type for a column of NULLs.
        time_filter = next(option for option in slot.filters if option.unit == kind)
        stays = context.get_stays(time_filter)
        stay_ids_by_role[stays.id_role] = stays.stay_ids.clear(len(windows))
    for stays, rows, stay_indices in context.iter_filter_stays(slot, windows, patient_hashes):
        stay_ids_by_role[stays.id_role].scatter(rows, stays.stay_ids.gather(stay_indices))
    return stay_ids_by_role
