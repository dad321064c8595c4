"""Validation: answer every candidate by executing its SQL, and flag those that are not valid.

This step applies the rules Non-empty answer and Unique answer. It also runs the mutants, whose
answers balancing needs for the rule Every part matters.
"""

from dataclasses import replace

import numpy as np
import polars as pl

from stages.common.arrays import BoolArray
from stages.common.drop_reasons import (
    DROP_AMBIGUOUS,
    DROP_EMPTY_RESULT,
    DROP_IRREGULAR_ROW,
    DROP_MULTIPLE_ANSWERS,
    DROP_NULL_RESULT,
    DROP_TIE_DEPENDENT,
    DROP_TOO_FEW_PATIENTS,
    DROP_TOO_FEW_TO_RANK,
    DROP_TOO_MANY_ROWS,
    DROP_TOO_MANY_TIES,
    format_guard_drop_reason,
)
from stages.execution.batch_engine import BatchEngine, BatchQueryError
from stages.execution.batch_query import run_batch, run_probe
from stages.execution.batch_results import BatchResults
from stages.execution.frame_operations import filter_columns
from stages.execution.variants import run_variants
from stages.sampling.answers import AnswerKeys, BatchAnswers
from stages.sampling.batch import Batch
from templates.compiler.compiled_template import CompiledTemplate

SCALAR_ANSWER_TYPES = ("boolean", "count", "number", "text", "time")
MAX_ROWS_PER_RANK = 2  # with ties, the answer to a top-n question may have up to 2n rows


def validate_batch(batch: Batch) -> BatchAnswers:
    """Answer the candidates of `batch`, and run the mutants and readings of the valid ones.

    The result's frame has the columns `mutant_mask` and `survivor_mask`; see `VariantResults`.
    """
    parameters = batch.build_parameter_table()
    answers = compute_answers(batch.template, batch.context.engine, parameters)
    valid_parameters = filter_columns(parameters, answers.is_valid)
    variants = run_variants(
        batch.template, batch.context, valid_parameters, answers.keys[answers.is_valid]
    )
    mask_columns = [
        pl.Series("mutant_mask", variants.mutant_masks),
        pl.Series("survivor_mask", variants.survivor_masks),
    ]
    answers = replace(answers, frame=answers.frame.hstack(mask_columns))
    return answers.drop_valid_candidates(DROP_AMBIGUOUS, variants.is_ambiguous)


def compute_answers(
    template: CompiledTemplate, engine: BatchEngine, parameters: pl.DataFrame
) -> BatchAnswers:
    """Run the template's query for each row of the parameter table `parameters`.

    Raises `BatchQueryError` if the query fails, or if its columns contradict the answer type.
    """
    for table in template.member_tables:
        engine.load_member_table(table)
    query = template.query
    if query is None:
        return _build_unanswerable_answers(template, engine, parameters)

    results = BatchResults(run_batch(engine, query.batch_sql, parameters, template.guards))
    _check_result_columns(template, list(results.dtype_by_column.values()))
    keys = AnswerKeys.from_results(results, template.answer_type)

    drop_masks = _compute_drop_masks(template, results, parameters)
    if query.tie_probe_sql:  # the same query, with ties broken the other way
        probe_results = BatchResults(run_batch(engine, query.tie_probe_sql, parameters))
        probe_keys = AnswerKeys.from_results(probe_results, template.answer_type)
        drop_masks[DROP_TIE_DEPENDENT] = keys.hashes != probe_keys.hashes
    is_valid = ~np.logical_or.reduce(list(drop_masks.values()))
    for reason, probe_sql in (
        (DROP_TOO_FEW_PATIENTS, template.support.probe_sql),
        *((DROP_IRREGULAR_ROW, sql) for sql in template.irregularity_probe_sqls),
    ):
        if probe_sql and is_valid.any():
            has_row = run_probe(engine, probe_sql, parameters, is_valid)
            drop_masks[reason] = has_row | drop_masks.get(reason, False)
            is_valid &= ~has_row

    valid_parameters = filter_columns(parameters, is_valid)
    answer_column = results.serialize_answers(is_valid).alias("answer")
    field_columns = _compute_field_columns(template, engine, valid_parameters)
    row_count_column = pl.Series("row_count", results.row_counts[is_valid], pl.UInt32)
    frame = valid_parameters.hstack([answer_column, row_count_column, *field_columns])
    return BatchAnswers(frame, drop_masks, is_valid, keys)


def _build_unanswerable_answers(
    template: CompiledTemplate, engine: BatchEngine, parameters: pl.DataFrame
) -> BatchAnswers:
    """Give each candidate an empty answer, hashed uniquely so that balancing keeps it."""
    question_keys = parameters["key"].to_numpy()
    is_valid, drop_masks = np.ones(len(parameters), np.bool_), {}
    if probe_sql := template.support.probe_sql:
        drop_masks[DROP_TOO_FEW_PATIENTS] = run_probe(engine, probe_sql, parameters, is_valid)
        is_valid = ~drop_masks[DROP_TOO_FEW_PATIENTS]
    return BatchAnswers(
        frame=filter_columns(parameters, is_valid).with_columns(answer=pl.lit("[]")),
        drop_masks=drop_masks,
        is_valid=is_valid,
        keys=AnswerKeys(question_keys, np.full(len(parameters), np.nan)),
    )


def _compute_field_columns(
    template: CompiledTemplate, engine: BatchEngine, parameters: pl.DataFrame
) -> list[pl.Series]:
    """Run the query of each extra record field that has one, and return the results as JSON."""
    columns = []
    for name, field in template.fields.items():
        if field.query:
            rows = run_batch(engine, field.query.batch_sql, parameters, keep_column_names=True)
            column = BatchResults(rows).serialize_extra_field(field.spec.order_by, field.spec.one)
            columns.append(column.alias(f"field_{name}"))
    return columns


def _compute_drop_masks(
    template: CompiledTemplate, results: BatchResults, parameters: pl.DataFrame
) -> dict[str, BoolArray]:
    """Return a mask for each drop reason, in the order of their precedence."""
    row_counts = results.row_counts
    drop_masks = {DROP_EMPTY_RESULT: row_counts == 0}
    for guard_name, has_failed in results.failure_mask_by_guard.items():
        drop_masks[format_guard_drop_reason(guard_name)] = has_failed
    drop_masks[DROP_NULL_RESULT] = results.has_null
    if template.answer_type in SCALAR_ANSWER_TYPES:
        drop_masks[DROP_MULTIPLE_ANSWERS] = row_counts > 1
    for name, slot in template.operation_slots.items():
        if slot.operation_name == "n_rank":
            rank_by_choice = np.array([int(choice) for choice in slot.choices])
            ranks = rank_by_choice[parameters[f"p_{name}"].to_numpy()]
            drop_masks[DROP_TOO_MANY_TIES] = row_counts > MAX_ROWS_PER_RANK * ranks
            drop_masks[DROP_TOO_FEW_TO_RANK] = row_counts < ranks
    drop_masks[DROP_TOO_MANY_ROWS] = row_counts > template.max_rows
    return drop_masks


def _check_result_columns(template: CompiledTemplate, dtypes: list[pl.DataType]) -> None:
    answer_type = template.answer_type
    if (len(dtypes) > 1) != (answer_type == "table"):
        raise BatchQueryError(
            f"it returns {len(dtypes)} column(s), but answer is '{answer_type}'. "
            "The answer type 'table' needs several columns, and every other type needs one"
        )
    dtype = dtypes[0]
    is_compatible_by_answer_type = {
        "boolean": dtype == pl.Boolean,
        "count": dtype.is_numeric() and not dtype.is_float(),
        "number": dtype.is_numeric(),
        "time": dtype.is_temporal(),
    }
    if not is_compatible_by_answer_type.get(str(answer_type), True):
        raise BatchQueryError(
            f"it returns a column of type {dtype}, but answer is '{answer_type}'. "
            "Change the SQL or the answer type"
        )
