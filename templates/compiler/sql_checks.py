"""Check that a template's SQL is read-only and deterministic, and keeps slot values quoted."""

import re
from functools import cache

from sqlglot import exp

from templates.common.errors import EhrqaError
from templates.compiler.dialects import SqlNode, parse_statement

_MAX_EXCERPT_LENGTH = 60  # characters of SQL in an error message
_ROW_SOURCE_NODE_TYPES = (exp.Identifier, exp.Unnest, exp.GenerateSeries)
_VOLATILE_NODE_TYPES = (
    exp.Rand,
    exp.Uuid,
    exp.CurrentDate,
    exp.CurrentTime,
    exp.CurrentTimestamp,
    exp.TableSample,
)
_VOLATILE_FUNCTION_NAMES = ("now", "today", "get_current_timestamp", "getenv", "current_setting")
# Other people run the published SQL, in shells and on servers that provide these functions.
_SYSTEM_FUNCTION_PATTERN = re.compile(
    r"(read|write|pg|lo|dblink|duckdb|sqlite|fts3)_.*|(read|write)file|load_extension|edit|dblink"
    r"|set_config|(query|table|database|schema)_to_xml.*|query|query_table|getvariable|sleep_ms"
)
_SLOT_IDENTIFIER_PATTERN = re.compile(r"__(slot|call|text)_")
_ORDER_DEPENDENT_AGGREGATES = (
    exp.AnyValue,
    exp.First,
    exp.Last,
    exp.ArgMax,
    exp.ArgMin,
    exp.GroupConcat,
    exp.Mode,
)


def check_query_safety(tree: SqlNode) -> None:
    """Raise `EhrqaError` unless `tree` is a deterministic SELECT that only reads tables."""
    if not isinstance(tree, exp.Query):
        raise EhrqaError("the SQL must be one SELECT.")
    for node in tree.dfs():
        if isinstance(node, exp.Column):
            continue
        if isinstance(node, exp.Identifier | exp.Literal | exp.ByteString | exp.RawString):
            _check_slot_quoting(node)
            continue
        function_name = node.name.lower() if isinstance(node, exp.Anonymous) else ""
        if function_name and _SYSTEM_FUNCTION_PATTERN.fullmatch(function_name):
            raise EhrqaError(f"the SQL may read tables only. Remove '{node.name}'.")
        if isinstance(node, exp.Into | exp.DML | exp.DDL | exp.Command):
            raise EhrqaError("the SQL must be read-only. Remove the clause that writes.")
        if _is_forbidden_row_source(node):
            raise EhrqaError(f"the SQL may read tables only, not {_format_excerpt(node.this)}.")
        if isinstance(node, _VOLATILE_NODE_TYPES) or function_name in _VOLATILE_FUNCTION_NAMES:
            raise EhrqaError(
                f"{node.sql('duckdb')} changes between runs. For the time, use {{{{ now }}}}."
            )


@cache
def check_fragment_safety(pattern: str) -> None:
    """Raise `EhrqaError` unless `pattern`, the SQL of an operation, is one safe expression.

    It is spliced into queries as text, after they have passed `check_query_safety`.
    """
    sql = re.sub(r"\{\w+\}", "argument", pattern)
    parse_statement(sql)  # rejects unbalanced parentheses, which the next line could accept
    check_query_safety(parse_statement(f"SELECT ({sql})"))


def check_publishable(tree: SqlNode) -> None:
    """Raise `EhrqaError` if `tree` reads the image labels, or depends on the order of rows."""
    for node in tree.find_all(exp.Table, exp.Distinct, *_ORDER_DEPENDENT_AGGREGATES):
        if isinstance(node, exp.Table):
            if node.db == "labels":
                raise EhrqaError("a published query cannot read the image labels. Use func_vqa.")
        elif not isinstance(node, exp.Distinct) or node.args.get("on"):
            raise EhrqaError(
                f"{_format_excerpt(node)} depends on the order of rows. Filter on RANK() instead."
            )


def _check_slot_quoting(node: SqlNode) -> None:
    """Check a slot's position: its value is a whole literal, and `.text` is escaped for '...'."""
    categories = set(_SLOT_IDENTIFIER_PATTERN.findall(node.name))
    if "text" in categories and not isinstance(node, exp.Literal):
        raise EhrqaError("the .text of a slot must be inside a string in single quotes.")
    if categories - {"text"} and (not isinstance(node, exp.Identifier) or node.quoted):
        raise EhrqaError(
            "a slot stands inside quotes. Remove them: values come quoted. To search a text for "
            "the value, write INSTR(text, {{ item }}) > 0."
        )


def _is_forbidden_row_source(node: SqlNode) -> bool:
    """Return whether `node` reads from a table function or a file path."""
    if isinstance(node, exp.Table):
        is_path = bool(set(node.name) & set("./\\:"))
        return is_path or not isinstance(node.this, _ROW_SOURCE_NODE_TYPES)
    if isinstance(node, exp.Lateral):
        return not isinstance(node.this, (exp.Query, *_ROW_SOURCE_NODE_TYPES))
    return False


def _format_excerpt(node: SqlNode) -> str:
    return str(node.sql("duckdb"))[:_MAX_EXCERPT_LENGTH]
