"""Preconditions for a gold query that picks rows with ORDER BY and LIMIT.

Such a query was published because no tie decides its answer. The question includes tied rows, so
on a variant with a tie, the gold query would no longer answer it.
"""

from collections.abc import Iterator
from itertools import pairwise

from sqlglot import exp

from generator.evaluate.suite.syntax import GoldQuery


def iter_tie_preconditions(query: GoldQuery) -> Iterator[exp.Select]:
    """Require that RANK() keeps as many distinct rows as each LIMIT does."""
    for select in query.limited_selects:
        limit, offset = (_get_row_count(select, name) for name in ("limit", "offset"))
        ranked = select.copy()
        order = ranked.args.pop("order")
        for clause_name in ("limit", "offset", "with_"):
            ranked.set(clause_name, None)
        names = [f"output_{index}" for index in range(len(ranked.selects))]
        pairs = zip(ranked.selects, names, strict=True)
        outputs = [exp.alias_(output.unalias(), name) for output, name in pairs]
        rank = exp.alias_(exp.Window(this=exp.Rank(), order=order), "output_rank")
        ranked.set("expressions", [*outputs, rank])
        kept = exp.select(*names).distinct().from_(ranked.subquery("ranked", copy=False))
        kept = kept.where(f"output_rank BETWEEN {offset + 1} AND {offset + limit}", copy=False)
        yield exp.select(f"COUNT(*) = {limit}").from_(kept.subquery("kept", copy=False))


def iter_order_preconditions(query: GoldQuery) -> Iterator[exp.Select]:
    """Require the same order of the rows that are picked from one CTE, such as first and last."""
    for cte in query.find_nodes(exp.CTE):
        sort_keys = [
            select.select(select.args["order"].expressions[0].this.copy(), append=False).subquery()
            for select in query.list_limited_readers(cte)
        ]
        for first, second in pairwise(sort_keys):
            yield exp.select(first < second)
            yield exp.select(first > second)


def _get_row_count(select: exp.Select, clause_name: str) -> int:
    clause = select.args.get(clause_name)
    return int(clause.expression.name) if clause and clause.expression.is_int else 0
