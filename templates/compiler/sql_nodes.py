"""Build and inspect sqlglot nodes, for the rewrites of all dialects."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode, parse_statement_cached

SECONDS_BY_UNIT = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
UNIT_BY_NODE_TYPE = {exp.Year: "year", exp.Month: "month", exp.Day: "day"}


def build_expression(sql: str, **node_by_name: SqlNode) -> SqlNode:
    """Parse `sql`, and replace each column in it with a copy of the node of that name."""
    root = exp.Paren(this=parse_statement_cached(sql).copy())  # `replace` needs a parent
    for column in list(root.find_all(exp.Column)):
        column.replace(node_by_name[column.name].copy())
    return root.this.pop()


def build_function_call(name: str, *arguments: SqlNode) -> SqlNode:
    """Return a call that sqlglot does not translate. A `str` argument becomes a string literal."""
    expressions = [
        exp.Literal.string(argument) if isinstance(argument, str) else argument.copy()
        for argument in arguments
    ]
    return exp.Anonymous(this=name, expressions=expressions)


def get_time_unit(node: SqlNode) -> str:
    """Return the unit of an interval or a date function, in lower case and singular."""
    return str(node.text("unit")).lower().removesuffix("s")
