"""Rewrite NeuralSQL into plain SQL that calls one user-defined function per result type.

Parsing is slow, so literals are replaced with placeholders first. Queries that differ only in their
literals are then parsed and rewritten once.
"""

import re
from functools import lru_cache

import sqlglot
from sqlglot import exp

from generator.neuralsql.select_rewrites import (
    defer_vqa_predicates,
    push_down_limit,
    unnest_list_answers,
)
from generator.neuralsql.vqa_calls import (
    VQA_BOOLEAN_FUNCTION,
    VQA_LIST_FUNCTION,
    VQA_TEXT_FUNCTION,
    find_vqa_calls,
    find_vqa_calls_in_scope,
    get_outermost_parentheses,
    is_boolean_call,
)
from templates.common.sql_quoting import quote_literal
from templates.vqa.grammar import is_yes_no_question

_STRING_LITERAL_PATTERN = r"'(?:[^']|'')*'"
_QUOTED_IDENTIFIER_PATTERN = r'"(?:[^"]|"")*"'
# A match of a named group is replaced. The other alternatives consume text that must not change.
_LITERAL_PATTERN = re.compile(
    rf"""(?=[-/'"`\[\dfdti])(?:  # the lookahead rejects most positions by their first character
        (?P<call>\bfunc_vqa\s*\(\s*)
        (?P<question>{_STRING_LITERAL_PATTERN}|{_QUOTED_IDENTIFIER_PATTERN})
      | \b(?:date|timestamp|interval)\s+{_STRING_LITERAL_PATTERN}  # a typed literal
      | {_QUOTED_IDENTIFIER_PATTERN} | `[^`]*`
      | --[^\n]* | /\*.*?\*/  # a comment
      | (?P<text>{_STRING_LITERAL_PATTERN})
      | (?<![\w.])(?P<number>\d{{3,}})(?![\w.])  # a shorter number can be a column position
    )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_PLACEHOLDER_PATTERN = re.compile(r"[:$]vqa_(?:yesno|text|number)_(\d+)")


def rewrite_neuralsql(query: str, dialect: str) -> str:
    """Rewrite the NeuralSQL `query` into plain SQL for `dialect`, which is "sqlite" or "duckdb".

    Raise `SqlglotError` if `query` is not one valid SELECT statement.
    """
    literals: list[str] = []

    def replace_literal(match: re.Match[str]) -> str:
        literal_type, literal = match.lastgroup, match[0]
        if literal_type is None:
            return literal
        if literal_type == "question":
            quote = match["question"][0]  # EHRXQA's queries put questions in double quotes
            question = match["question"][1:-1].replace(quote * 2, quote)
            literal = quote_literal(question)
            literal_type = "yesno" if is_yes_no_question(question) else "text"
        literals.append(literal)
        return f"{match['call'] or ''} :vqa_{literal_type}_{len(literals) - 1} "

    parameterized_query = _LITERAL_PATTERN.sub(replace_literal, query)
    fragments = list(_rewrite_parameterized_query(parameterized_query, dialect))
    fragments[1::2] = [literals[int(index)] for index in fragments[1::2]]
    return "".join(fragments)


@lru_cache(maxsize=16384)
def _rewrite_parameterized_query(query: str, dialect: str) -> tuple[str, ...]:
    """Return the rewritten `query` as SQL fragments that alternate with the indices of literals."""
    if dialect == "duckdb":
        query = query.replace(" :vqa_", " $vqa_")
    tree = _parse_single_query(query, dialect)
    for call in find_vqa_calls(tree):
        if len(call.expressions) != 2:
            raise sqlglot.ParseError("func_vqa takes a question and a study or image id")
        parent = get_outermost_parentheses(call).parent
        if (
            isinstance(parent, exp.In)
            and parent.expressions == [call]
            and not is_boolean_call(call)
        ):
            # `x IN (func_vqa(...))` means `x IN (SELECT func_vqa(...))`.
            parent.set("query", exp.select(call.pop()).subquery())
    for select in reversed(list(tree.find_all(exp.Select))):  # innermost first
        if find_vqa_calls_in_scope(select):
            push_down_limit(select)
            unnest_list_answers(select, dialect)
            defer_vqa_predicates(select)
    for call in find_vqa_calls(tree):
        call.set("this", VQA_BOOLEAN_FUNCTION if is_boolean_call(call) else VQA_TEXT_FUNCTION)
    if dialect == "duckdb":
        _cast_study_ids_to_text(tree)
    return tuple(_PLACEHOLDER_PATTERN.split(tree.sql(dialect, copy=False, comments=False)))


def _parse_single_query(query: str, dialect: str) -> exp.Query:
    statements = [
        statement
        for statement in sqlglot.parse(query, read=dialect)
        if statement and not isinstance(statement, exp.Semicolon)
    ]
    if len(statements) != 1 or not isinstance(tree := statements[0], exp.Query):
        raise sqlglot.ParseError("expected one SELECT")
    return tree


def _cast_study_ids_to_text(tree: exp.Query) -> None:
    """Cast the second argument of every call, since DuckDB's functions are typed as VARCHAR."""
    for call in list(tree.find_all(exp.Anonymous)):
        if call.name in (VQA_BOOLEAN_FUNCTION, VQA_TEXT_FUNCTION, VQA_LIST_FUNCTION):
            question, study_id = call.expressions
            call.set("expressions", [question, exp.cast(study_id, "text", copy=False)])
