"""Write a SELECT over derived tables of one row each as an expression of scalar subqueries."""

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.redundant_distinct import has_one_row
from templates.compiler.simplification.scopes import (
    has_clauses,
    list_columns,
    list_source_columns,
    list_sources,
)


def inline_scalar_subqueries(tree: SqlNode, context: RuleContext) -> None:
    """Rewrite the outermost SELECT, if it reads one column of each source once."""
    if not isinstance(tree, exp.Select) or len(sources := list_sources(tree)) < 2:
        return
    if (
        has_clauses(tree, "where", "group", "having", "order")
        or any(join.args.get("on") for join in tree.args["joins"])
        or not all(isinstance(source, exp.Subquery) and has_one_row(source) for source in sources)
        or not context.has_row_outputs(tree)
    ):
        return
    column_lists = [list_source_columns(source) for source in sources]
    column_count = sum(len(list_columns(output)) for output in tree.expressions)
    if column_count != len(sources) or any(len(columns) != 1 for columns in column_lists):
        return
    if any(len(source.this.expressions) != 1 for source in sources):
        return
    for source, [column] in zip(sources, column_lists, strict=True):
        subquery = exp.Subquery(this=source.this)
        subquery.meta["is_time"] = column.meta.get("is_time")
        column.replace(subquery)
    tree.set("from_", None)
    tree.set("joins", None)
