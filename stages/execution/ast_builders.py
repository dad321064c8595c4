"""Build small sqlglot syntax trees.

Unlike sqlglot's builders, these functions neither parse nor copy their arguments. That is faster,
and it preserves the node identities that `ParameterDependencies` uses as keys.
"""

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.query import PARAMETER_TABLE


def add_where_condition(select: SqlNode, condition: SqlNode) -> None:
    """Add `condition` to the WHERE clause of `select` with AND, creating the clause if needed."""
    where = select.args.get("where")
    select.set("where", exp.Where(this=build_and(where.this, condition) if where else condition))


def build_and(left: SqlNode, right: SqlNode) -> SqlNode:
    """Build `(left) AND right`."""
    return exp.And(this=exp.Paren(this=left), expression=right)


def build_equality(left: SqlNode, right: SqlNode) -> SqlNode:
    """Build `left = right`."""
    return exp.EQ(this=left, expression=right)


def build_identifier(name: str) -> SqlNode:
    """Build an identifier, which is quoted unless `name` has the internal prefix `ehrqa_`."""
    return exp.to_identifier(name, quoted=not name.startswith("ehrqa_"))


def build_column(table: str, name: str) -> SqlNode:
    """Build the column reference `table.name`."""
    return exp.Column(this=exp.to_identifier(name), table=build_identifier(table))


def build_parameter_column(name: str) -> SqlNode:
    """Build a reference to the column `name` of the parameter table."""
    return build_column(PARAMETER_TABLE, name)


def build_alias(node: SqlNode, alias: str) -> SqlNode:
    """Build `node AS alias`."""
    return exp.Alias(this=node, alias=build_identifier(alias))


def build_derived_table(query: SqlNode, alias: str) -> SqlNode:
    """Build `(query) AS alias`."""
    return exp.Subquery(this=query, alias=exp.TableAlias(this=build_identifier(alias)))
