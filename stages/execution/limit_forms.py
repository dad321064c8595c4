"""Decide for which questions the published query can use LIMIT instead of RANK().

`templates.compiler.simplification.rank_filters` explains the conditions.
"""

import logging

import numpy as np
import polars as pl

from stages.common.arrays import BoolArray
from stages.execution.batch_engine import BatchQueryError
from stages.execution.batch_query import run_probe
from stages.execution.variants import build_overflow_bounds
from stages.sampling.context import SamplingContext
from templates.compiler.compiled_template import CompiledTemplate

logger = logging.getLogger(f"ehrqa.{__name__}")


def compute_tie_free_mask(
    template: CompiledTemplate, context: SamplingContext, frame: pl.DataFrame
) -> BoolArray:
    """Return whether the template's `limit_form` is right for each row of `frame`.

    `frame` has the parameters and the `row_count` of valid candidates.
    """
    if not template.query or not (form := template.query.limit_form):
        return np.zeros(len(frame), np.bool_)
    is_tie_free = np.ones(len(frame), np.bool_)
    if form.row_counts:
        slot_name = form.row_count_slot_name
        choice_indices = frame[f"p_{slot_name}"].to_numpy() if slot_name else 0
        is_tie_free = frame["row_count"].to_numpy() == np.array(form.row_counts)[choice_indices]
    if not form.tie_free_sql or not is_tie_free.any():
        return is_tie_free

    # SQLite's months may give a window other rows, and so other ties.
    overflows, bounds = build_overflow_bounds(template, frame, context.calendar)
    parameters = pl.concat([frame, frame.with_columns(bounds)])
    is_probed = np.concatenate([is_tie_free, is_tie_free & overflows])
    try:
        has_row = run_probe(context.engine, form.tie_free_sql, parameters, is_probed)
    except BatchQueryError as error:
        logger.debug("%s: the check for ties failed with %s", template.id, type(error).__name__)
        return np.zeros(len(frame), np.bool_)
    return np.asarray(has_row[: len(frame)] & (has_row[len(frame) :] | ~overflows))
