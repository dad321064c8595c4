"""Translate DuckDB SQL to a published dialect, correcting what sqlglot translates wrongly."""

from collections.abc import Callable
from functools import partial

from sqlglot import exp
from sqlglot.errors import ErrorLevel, SqlglotError

from templates.common.errors import EhrqaError
from templates.compiler.dialects import Dialect, SqlNode
from templates.compiler.simplification.casts import remove_cast
from templates.compiler.simplification.negations import move_negation
from templates.compiler.simplification.parentheses import remove_parentheses
from templates.compiler.simplification.sqlite_dates import shorten_date
from templates.compiler.sql_nodes import (
    SECONDS_BY_UNIT,
    UNIT_BY_NODE_TYPE,
    build_expression,
    build_function_call,
    get_time_unit,
)
from templates.compiler.sqlite_rewrites import rewrite_sqlite_node

# Each returns a simpler replacement for a node that is already in the dialect, or None.
EXPRESSION_RULES = (remove_parentheses, remove_cast, shorten_date, move_negation)


def to_dialect_sql(tree: SqlNode, dialect: Dialect, *, may_overflow: bool = False) -> str:
    """Return `tree` as SQL in `dialect`. This modifies the tree, so do not use it afterwards.

    With `may_overflow`, SQLite adds months in its own way; see `templates.compiler.months`.
    Raises `EhrqaError` if the dialect has no equivalent for a part of the tree.
    """
    if dialect != "duckdb":
        tree = _rewrite_for_dialect(tree, dialect, may_overflow)
    tree = _simplify_expressions(tree, dialect)
    try:
        sql = tree.sql(
            dialect=dialect, copy=False, comments=False, unsupported_level=ErrorLevel.RAISE
        )
    except SqlglotError as error:
        raise EhrqaError(f"the SQL has no {dialect} form: {error}. Rewrite that part.") from None
    return str(sql).replace("FUNC_VQA(", "func_vqa(")  # EHRXQA writes it in lower case


def _rewrite_for_dialect(tree: SqlNode, dialect: Dialect, may_overflow: bool) -> SqlNode:
    root = exp.Paren(this=tree)  # `replace` needs a parent
    rewrite_node: Callable[[SqlNode], SqlNode | None] = _rewrite_postgres_node
    if dialect == "sqlite":
        rewrite_node = partial(rewrite_sqlite_node, may_overflow=may_overflow)
    # Visit children first, so that the operands of a node are already in the dialect.
    for node in reversed(list(tree.dfs())):
        if isinstance(node, exp.Column | exp.Identifier):
            continue
        if isinstance(node, exp.DateDiff) and get_time_unit(node) in ("", "day"):
            node.replace(_build_day_count(node.expression, node.this, dialect))
        elif isinstance(node, exp.DateDiff):
            difference = _rewrite_for_dialect(_expand_date_diff(node), dialect, may_overflow)
            node.replace(exp.Paren(this=difference))
        elif (replacement := rewrite_node(node)) is not None:
            node.replace(replacement)
    return root.this.pop()


def _simplify_expressions(tree: SqlNode, dialect: Dialect) -> SqlNode:
    root = exp.Paren(this=tree)
    for node in reversed(list(tree.dfs())):
        if isinstance(node, exp.Column | exp.Identifier | exp.Literal):
            continue
        for apply_rule in EXPRESSION_RULES:
            if (replacement := apply_rule(node, dialect)) is not None:
                node.replace(replacement)
                break
    return root.this.pop()


def _build_day_count(start: SqlNode, end: SqlNode, dialect: Dialect) -> SqlNode:
    """Return the number of midnights from `start` to `end`, which are already in `dialect`."""
    if dialect == "postgres":
        sql = "(CAST(end_time AS DATE) - CAST(start_time AS DATE))"
        return build_expression(sql, start_time=start, end_time=end)
    # The Julian day of a date ends in .5, so the difference has no rounding error.
    start, end = (
        build_function_call("JULIANDAY", build_function_call("DATE", time)) for time in (start, end)
    )
    return exp.cast(exp.Sub(this=end, expression=start), "INT")


def _expand_date_diff(node: SqlNode) -> SqlNode:
    """Return arithmetic that counts unit boundaries, as DuckDB's DATE_DIFF does."""
    unit = get_time_unit(node)
    if unit == "year":
        sql = "YEAR(end_time) - YEAR(start_time)"
    elif unit == "month":
        sql = "(YEAR(end_time) - YEAR(start_time)) * 12 + MONTH(end_time) - MONTH(start_time)"
    elif unit == "second":
        sql = "EPOCH(end_time) - EPOCH(start_time)"
    elif unit in SECONDS_BY_UNIT:
        seconds = f"EPOCH(DATE_TRUNC('{unit}', end_time)) - EPOCH(DATE_TRUNC('{unit}', start_time))"
        sql = f"CAST(({seconds}) / {SECONDS_BY_UNIT[unit]} AS BIGINT)"
    else:
        raise EhrqaError(f"DATE_DIFF in {unit}s is not portable. Count days or months.")
    return build_expression(sql, start_time=node.expression, end_time=node.this)


def _rewrite_postgres_node(node: SqlNode) -> SqlNode | None:
    """Return a replacement for `node`, or None if it needs none or was modified in place."""
    if isinstance(node, exp.TimeToUnix):
        return exp.Extract(this=exp.var("EPOCH"), expression=node.this.copy())
    if type(node) in UNIT_BY_NODE_TYPE:
        return exp.Extract(this=exp.var(UNIT_BY_NODE_TYPE[type(node)]), expression=node.this.copy())
    if isinstance(node, exp.Round) and node.args.get("decimals"):
        return build_function_call("ROUND", exp.cast(node.this, "DECIMAL"), node.args["decimals"])
    if isinstance(node, exp.Sum) and isinstance(node.this.unnest(), exp.Predicate):
        return build_expression("SUM(CAST(predicate AS INT))", predicate=node.this)
    if isinstance(node, exp.Div) and not node.expression.is_number:
        # Division by zero is an error in PostgreSQL.
        divisor = build_function_call("NULLIF", node.expression, exp.Literal.number(0))
        node.set("expression", divisor)
    if isinstance(node, exp.ArgMax | exp.ArgMin):
        raise EhrqaError("ARG_MAX and ARG_MIN break ties arbitrarily. Filter on RANK() instead.")
    return None
