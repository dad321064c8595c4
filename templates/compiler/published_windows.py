"""Translate the condition of a window's time filter to the published dialect."""

import re

from templates.common.placeholders import (
    convert_identifiers_to_placeholders,
    format_placeholder_identifier,
)
from templates.compiler.dialects import parse_statement
from templates.compiler.kind_resolution import resolve_kinds
from templates.compiler.query import CompileTarget, translate_expression
from templates.compiler.simplification.context import RuleContext
from templates.compiler.simplification.rules import simplify_query
from templates.compiler.time_filters import TimeFilter, build_time_filter_sql
from templates.compiler.translation import to_dialect_sql


def translate_time_filter(time_filter: TimeFilter, units_ago: int, target: CompileTarget) -> str:
    """Return the condition with placeholders, and with `str.format` fields for its dates."""
    sql = build_time_filter_sql(time_filter, units_ago).replace("{now}", target.now_sql)
    sql = sql.replace("{patient}", format_placeholder_identifier("slot", "patient"))
    sql = re.sub(
        r"\{(time|visit|stay)\}", lambda match: format_placeholder_identifier("arg", match[1]), sql
    )
    if time_filter.category != "visit":
        return translate_expression(sql, target.dialect, may_overflow=True)
    if (key := (sql, target.dialect)) not in target.stay_filter_cache:
        tree = parse_statement(f"SELECT {sql}")
        resolve_kinds(tree, target.schema, alias_output_columns=False)
        if (context := RuleContext(target, {})).can_rewrite(tree):
            simplify_query(tree, context)
        published_sql = to_dialect_sql(tree.selects[0].pop(), target.dialect)
        target.stay_filter_cache[key] = convert_identifiers_to_placeholders(published_sql)
    return target.stay_filter_cache[key]
