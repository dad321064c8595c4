"""The rules that simplify a whole query, in their order."""

from templates.compiler.dialects import SqlNode
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.derived_tables import merge_derived_tables
from templates.compiler.simplification.null_ordering import omit_null_ordering
from templates.compiler.simplification.redundant_distinct import remove_redundant_distinct
from templates.compiler.simplification.redundant_predicates import remove_redundant_predicates
from templates.compiler.simplification.scalar_subqueries import inline_scalar_subqueries
from templates.compiler.simplification.table_aliases import shorten_table_aliases
from templates.compiler.simplification.unused_columns import remove_unused_columns

QUERY_RULES = (
    remove_unused_columns,
    merge_derived_tables,
    remove_redundant_distinct,
    inline_scalar_subqueries,
    remove_redundant_predicates,
    omit_null_ordering,
    shorten_table_aliases,  # last, because the other rules rely on qualified columns
)


def simplify_query(tree: SqlNode, context: RuleContext) -> None:
    """Apply the rules to `tree` in place. It must satisfy `context.can_rewrite`."""
    for apply_rule in QUERY_RULES:
        apply_rule(tree, context)
