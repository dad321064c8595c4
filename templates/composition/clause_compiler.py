"""Compile a clause for one database: its published condition, its batch SQL and its mutants."""

from dataclasses import replace

from templates.common.errors import UnsupportedTemplateError
from templates.compiler.mutants import NO_CONDITION, NO_WITHIN_FILTER, OTHER_CHOICE
from templates.compiler.query import CompileTarget
from templates.compiler.query_compiler import compile_query
from templates.compiler.witness_queries import compile_batch_sql
from templates.composition.blocks import Blocks
from templates.composition.clause_slot import ClauseSlot, CriterionOption, compute_digest
from templates.composition.clauses import TIMINGS, Clause
from templates.composition.options import compile_options


def compile_clause(clause: Clause, blocks: Blocks, target: CompileTarget) -> ClauseSlot:
    """Return the slot of `clause`, which is cached in `target`.

    Raises `UnsupportedTemplateError` if the database lacks the data for it.
    """
    if clause not in target.block_cache:
        target.block_cache[clause] = _compile_clause(clause, blocks, target)
    slot: ClauseSlot = target.block_cache[clause]
    return slot


def _compile_clause(clause: Clause, blocks: Blocks, target: CompileTarget) -> ClauseSlot:
    option_lists = [compile_options(blocks.criteria[name], target) for name in clause.criterion_ids]
    if clause.timing and not all(o.timed_query for options in option_lists for o in options):
        raise UnsupportedTemplateError(f"the events of '{clause}' are not timed to the second")
    anchors: tuple[CriterionOption, ...] = option_lists[1] if clause.anchor_id else ()
    conditions = {
        (count, hours): _compile_condition(clause, count, hours, target)
        for count in clause.repeat_counts
        for hours in clause.hour_counts
    }
    timing_sqls = {
        hours: compile_batch_sql(_format_timing_sql(clause, hours), target)
        for hours in clause.hour_counts
    }
    weaker_clauses: dict[str, list[Clause]] = {NO_CONDITION: []}
    if clause.timing:
        anchor_clauses = [Clause(clause.anchor_id)] if clause.anchor_id else []
        weaker_clauses[NO_WITHIN_FILTER] = [
            replace(clause, timing="", anchor_id=""),
            *anchor_clauses,
        ]
    if clause.quantifier == "repeated":
        weaker_clauses[OTHER_CHOICE] = [replace(clause, quantifier="")]
    weaker_slots = {
        kind: tuple(compile_clause(weaker, blocks, target) for weaker in clauses)
        for kind, clauses in weaker_clauses.items()
    }
    topics = [sorted(keys) for _, keys in sorted(blocks.topics.items())]
    digest = compute_digest(clause, option_lists, conditions, topics)
    return ClauseSlot(
        clause, digest, option_lists[0], anchors, conditions, timing_sqls, weaker_slots, topics
    )


def _format_from_clause(clause: Clause, hours: int) -> str:
    """Return the clause's events `e`, with the joins and the condition of its timing."""
    sql = "FROM eventtabletoken AS e"
    if not clause.timing:
        return sql
    if clause.anchor_id:
        sql += " JOIN anchortabletoken AS a ON a.anchorvisittoken = e.eventvisittoken"
    else:
        sql += " JOIN kind.admission AS v ON v.visit = e.eventvisittoken"
    times = {"e": "e.eventtimetoken", "a": "a.anchortimetoken"}
    return f"{sql} WHERE {TIMINGS[clause.timing].sql.format(hours=hours, **times)}"


def _compile_condition(clause: Clause, count: int, hours: int, target: CompileTarget) -> str:
    """Return the published test of a visit column. It is uncorrelated, so it runs only once."""
    sql = f"SELECT e.eventvisittoken {_format_from_clause(clause, hours)}"
    if count > 1:
        sql += f" GROUP BY e.eventvisittoken HAVING COUNT(*) >= {count}"
    if clause.quantifier == "no" and not clause.timing:  # a NULL would make NOT IN never true
        sql += " WHERE e.eventvisittoken IS NOT NULL"
    if (cache_key := ("condition", sql)) not in target.block_cache:
        target.block_cache[cache_key] = compile_query(sql, target, {}, publish=True).published_sql
    operator = "NOT IN" if clause.quantifier == "no" else "IN"
    return f"{operator} ({target.block_cache[cache_key]})"


def _format_timing_sql(clause: Clause, hours: int) -> str:
    anchor = "a.option_index" if clause.anchor_id else "0"
    counts = ", ".join(
        f"CAST(SUM(e.{name}{f' * a.{name}' if clause.anchor_id else ''}) AS BIGINT) AS {name}"
        for name in ("certain_count", "possible_count", "stored_count")
    )
    return (
        f"SELECT e.option_index, {anchor} AS anchor_index, e.eventvisittoken AS visit, "
        f"{counts} {_format_from_clause(clause, hours)} GROUP BY 1, 2, 3"
    )
