"""Resolve a visit filter, such as "their first hospital stay", to one stay of each patient."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from sqlglot import exp

from stages.common.arrays import HashArray
from stages.common.hashing import hash_values
from stages.execution.batch_engine import BatchEngine
from templates.common.sql_quoting import quote_literal
from templates.compiler.dialects import parse_statement_cached
from templates.compiler.query import CompileTarget
from templates.compiler.time_filters import ID_ROLE_BY_VISIT_KIND, TimeFilter
from templates.compiler.witness_queries import compile_batch_sql
from templates.language.irregular_table import (
    IS_DOUBTFUL_COLUMN,
    PATIENT_ID_COLUMN,
    UNCERTAIN_NAMES_COLUMN,
    format_irregular_table_name,
)

# The condition that a stay must meet, and its rank among the patient's stays that meet it.
_CONDITION_AND_RANK_SQL_BY_RELATION = {
    "first": ("TRUE", "RANK() OVER (PARTITION BY v.patient ORDER BY v.time)"),
    "last": ("v.end_time IS NOT NULL", "RANK() OVER (PARTITION BY v.patient ORDER BY v.time DESC)"),
    "cur": ("v.end_time IS NULL", "1"),
}


@dataclass(frozen=True)
class StayLookup:
    """The stay that `time_filter` names, for each patient who has exactly one such stay."""

    time_filter: TimeFilter
    patient_hashes: HashArray  # sorted; the stays are in the same order
    stay_ids: pl.Series
    stay_hashes: HashArray  # with a trailing 0, which the index -1 (no stay) reads

    @property
    def id_role(self) -> str:
        """The role that holds the ids of these stays: `visit` or `stay`."""
        return ID_ROLE_BY_VISIT_KIND[self.time_filter.unit]


def load_stays(engine: BatchEngine, target: CompileTarget, time_filter: TimeFilter) -> StayLookup:
    """Query the stays that the visit filter `time_filter` names."""
    condition_sql, rank_sql = _CONDITION_AND_RANK_SQL_BY_RELATION[time_filter.relation]
    kind = time_filter.unit
    sql = (
        "SELECT patient, MIN(id) AS id FROM ("
        f"SELECT v.patient, v.{ID_ROLE_BY_VISIT_KIND[kind]} AS id, {rank_sql} AS stay_rank "
        f"FROM kind.{kind} AS v WHERE {condition_sql}) "
        "WHERE stay_rank = 1 GROUP BY patient HAVING COUNT(*) = 1 AND COUNT(id) = 1"
    )
    frame = engine.run_query(compile_batch_sql(sql, target))
    if uncertain_patients := _find_patients_with_uncertain_stays(engine, target, time_filter):
        frame = frame.filter(~pl.col("patient").cast(pl.String).is_in(uncertain_patients))
    patient_hashes = hash_values(frame["patient"])
    order = patient_hashes.argsort()
    stay_ids = frame["id"].gather(order)
    stay_hashes = np.append(hash_values(stay_ids), np.uint64(0))
    return StayLookup(time_filter, patient_hashes[order], stay_ids, stay_hashes)


def _find_patients_with_uncertain_stays(
    engine: BatchEngine, target: CompileTarget, time_filter: TimeFilter
) -> list[str]:
    """Return the patients for whom an irregular row could change which stay the filter names."""
    kind = target.schema.kinds[time_filter.unit]
    if kind.table not in target.irregular_tables:
        return []

    def build_is_uncertain_sql(role: str) -> str:
        columns = parse_statement_cached(kind.roles[role]).find_all(exp.Column)
        names_sql = ", ".join(quote_literal(column.name) for column in columns)
        return f"list_has_any({UNCERTAIN_NAMES_COLUMN}, [{names_sql}])"

    conditions = [IS_DOUBTFUL_COLUMN, build_is_uncertain_sql("time")]
    if time_filter.relation != "first":  # the others depend on which stays have ended
        conditions.append(
            f"({build_is_uncertain_sql('end_time')} AND {kind.roles['end_time']} IS NULL)"
        )
    frame = engine.run_query(
        f"SELECT DISTINCT {PATIENT_ID_COLUMN} FROM {format_irregular_table_name(kind.table)} "
        f"WHERE {' OR '.join(conditions)}"
    )
    return frame.to_series().to_list()
