"""Compare the syntax trees of two queries, ignoring case, aliases and the order of operands."""

import re
from functools import lru_cache
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import Scope, traverse_scope

SqlNode = Any  # sqlglot's annotations do not give the types of a node's children

_LITERAL_OR_COMMENT_PATTERN = re.compile(
    r"""
    --[^\n]* | /\*.*?(?:\*/|$)
    | (?P<vqa_call>func_vqa\s*\(\s*) "(?P<vqa_question>(?:[^"]|"")*)"
    | "[^"]*"
    | '(?P<string>(?:[^']|'')*)'
    | (?<![\w.]) (?P<number>\d+(?:\.\d+)?) (?![\w.])
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_COMPARISON_END_PATTERN = re.compile(r"(?:[<>=]|\bbetween|\band)\s*-?\Z", re.IGNORECASE)
_ARITHMETIC_OPERATOR_PATTERN = re.compile(r"\s*[-+*/%]")
_MIRRORED_COMPARISONS = {exp.GT: exp.LT, exp.GTE: exp.LTE}
_DEFAULT_ARGUMENT_VALUES: tuple[Any, ...] = (None, False, [], "INNER")


def is_same_logical_form(gold_sql: str, predicted_sql: str, dialect: str) -> bool:
    """Return whether two queries have the same normalised syntax tree and the same literals."""
    if gold_sql == predicted_sql:
        return True
    # With literals replaced by indices, a template's questions share one cached parse.
    index_by_literal: dict[str, int] = {}
    gold_indexed_sql = _replace_literals_with_indices(gold_sql, index_by_literal)
    gold_literal_count = len(index_by_literal)
    predicted_indexed_sql = _replace_literals_with_indices(predicted_sql, index_by_literal)
    if len(index_by_literal) > gold_literal_count:
        return False
    if _split_words(gold_indexed_sql) == _split_words(predicted_indexed_sql):
        return True
    gold_form = _compute_normal_form(gold_indexed_sql, dialect)
    if gold_form is None:
        return False
    return gold_form == _compute_normal_form(predicted_indexed_sql, dialect)


def mask_literals(sql: str) -> str:
    """Return `sql` with "?" for each literal, to identify a template that a file does not name."""

    def replace_match(match: re.Match[str]) -> str:
        is_quoted_identifier = match[0].startswith('"')
        return match[0] if is_quoted_identifier else f"{match['vqa_call'] or ''}?"

    return _LITERAL_OR_COMMENT_PATTERN.sub(replace_match, sql)


def _split_words(sql: str) -> list[str]:
    return sql.lower().rstrip("; \n").split()


def _replace_literals_with_indices(sql: str, index_by_literal: dict[str, int]) -> str:
    """Replace literals by their indices, and remove comments. Add new literals to the mapping."""

    def replace_match(match: re.Match[str]) -> str:
        if match["number"]:
            number = _normalize_number(match)
            return str(index_by_literal.setdefault(number, len(index_by_literal)))
        if match["vqa_call"]:
            text = match["vqa_question"].replace('""', '"')
        elif match["string"] is not None:
            text = match["string"].replace("''", "'")
        else:
            is_quoted_identifier = match[0].startswith('"')
            return match[0] if is_quoted_identifier else " "
        # The leading quote distinguishes the string '1' from the number 1.
        index = index_by_literal.setdefault(f"'{text}", len(index_by_literal))
        return f"{match['vqa_call'] or ''}'{index}'"

    return _LITERAL_OR_COMMENT_PATTERN.sub(replace_match, sql)


def _normalize_number(match: re.Match[str]) -> str:
    """Remove trailing zeros. Keep the point of "1.0" if it may decide the type of a division."""
    number = match["number"]
    if "." not in number:
        return number
    number, sql = number.rstrip("0"), match.string
    if "/" not in sql:
        return number.removesuffix(".")
    is_compared = _COMPARISON_END_PATTERN.search(sql, max(0, match.start() - 20), match.start())
    is_arithmetic_operand = _ARITHMETIC_OPERATOR_PATTERN.match(sql, match.end())
    return number.removesuffix(".") if is_compared and not is_arithmetic_operand else number


@lru_cache(maxsize=20_000)
def _compute_normal_form(sql: str, dialect: str) -> str | None:
    """Serialize the normalised syntax tree. Return None unless `sql` is one valid query."""
    try:
        statements: list[SqlNode] = [tree for tree in sqlglot.parse(sql, read=dialect) if tree]
        if len(statements) != 1 or not isinstance(tree := statements[0], exp.Query):
            return None
        for identifier in tree.find_all(exp.Identifier):
            identifier.set("this", identifier.name.lower())
            identifier.set("quoted", False)
        _canonicalize_aliases(tree)
        return _serialize_node(tree)
    except SqlglotError, RecursionError:
        return None


def _canonicalize_aliases(tree: SqlNode) -> None:
    """Rename every source, CTE and output column of `tree` after its position."""
    scopes = traverse_scope(tree)
    sources = [(scope, alias) for scope in scopes for alias in scope.selected_sources]
    canonical_aliases = {
        (id(scope), alias): f"s{index}" for index, (scope, alias) in enumerate(sources)
    }
    # With a `SELECT *`, the positions of the output columns are unknown.
    has_known_positions = not any(select.is_star for select in tree.find_all(exp.Select))
    output_names_by_scope = {
        id(scope): [output.alias_or_name for output in getattr(scope.expression, "selects", ())]
        for scope in scopes
        if has_known_positions
    }
    for scope in scopes:
        for column in list(scope.find_all(exp.Column)):
            _qualify_column(column, scope, canonical_aliases, output_names_by_scope)
    cte_names = {cte.alias: f"w{index}" for index, cte in enumerate(tree.find_all(exp.CTE))}
    for scope, alias in sources:
        node: SqlNode = scope.selected_sources[alias][0]
        if not isinstance(node, exp.Table):
            node = node.find_ancestor(exp.Subquery) or node
        node.set("alias", canonical_aliases[id(scope), alias])
    for node in list(tree.find_all(exp.Table, exp.CTE, exp.Alias)):
        if isinstance(node, exp.Alias):
            if has_known_positions:
                node.replace(node.this)
        elif isinstance(node, exp.CTE):
            node.args["alias"].set("this", cte_names[node.alias])
        elif node.name in cte_names:
            node.set("this", cte_names[node.name])


def _qualify_column(
    column: SqlNode,
    scope: Scope,
    canonical_aliases: dict[tuple[int, str], str],
    output_names_by_scope: dict[int, list[str]],
) -> None:
    """Qualify `column` with its source's canonical alias, unless the source is ambiguous.

    A reference to an output column is renamed after that column's position.
    """
    alias = column.table
    if not alias:
        output_names = output_names_by_scope.get(id(scope), [])
        clause = column.find_ancestor(exp.Order, exp.Group, exp.Having)
        if column.name in output_names and clause and clause.parent is scope.expression:
            column.set("this", f"output {output_names.index(column.name)}")
            return
        if len(scope.selected_sources) != 1:
            return
        (alias,) = scope.selected_sources
    defining_scope: Scope | None = scope
    while defining_scope is not None and alias not in defining_scope.selected_sources:
        defining_scope = defining_scope.parent
    if defining_scope is None:
        return
    column.set("table", canonical_aliases[id(defining_scope), alias])
    _, source = defining_scope.selected_sources[alias]
    source_columns = output_names_by_scope.get(id(source), [])
    if column.name in source_columns:
        column.set("this", f"column {source_columns.index(column.name)}")


def _serialize_node(node: SqlNode) -> str:
    """Serialize `node` without parentheses, and with commutative operands and IN lists sorted."""
    if isinstance(node, list):
        return f"[{', '.join(map(_serialize_node, node))}]"
    if isinstance(node, exp.Paren):
        return _serialize_node(node.this)
    if not isinstance(node, exp.Expr):
        return str(node).lower()
    node_type = type(node)
    if node_type in _MIRRORED_COMPARISONS:
        mirrored = _MIRRORED_COMPARISONS[node_type](this=node.expression, expression=node.this)
        return _serialize_node(mirrored)
    if isinstance(node, exp.In) and node.expressions:
        operand, values = _serialize_node(node.this), set(map(_serialize_node, node.expressions))
        if len(values) == 1:
            return f"EQ({', '.join(sorted([operand, *values]))})"
        return f"In({operand}, [{', '.join(sorted(values))}])"
    if isinstance(node, exp.NEQ):
        return _serialize_node(exp.Not(this=exp.EQ(this=node.this, expression=node.expression)))
    if isinstance(node, exp.And | exp.Or | exp.EQ):
        arguments = sorted(map(_serialize_node, _flatten_operands(node, node_type)))
    else:
        arguments = [
            f"{name}={_serialize_node(node.args[name])}"
            for name in sorted(node.args)
            if node.args[name] not in _DEFAULT_ARGUMENT_VALUES
        ]
    return f"{node_type.__name__}({', '.join(arguments)})"


def _flatten_operands(node: SqlNode, operator_type: type) -> list[SqlNode]:
    """Return the operands of `node`. Nested ANDs, or nested ORs, count as one operator."""
    if operator_type not in (exp.And, exp.Or):
        return [node.this, node.expression]
    operands = []
    for child in (node.this, node.expression):
        operand = child.unnest() if isinstance(child, exp.Paren) else child
        if type(operand) is operator_type:
            operands += _flatten_operands(operand, operator_type)
        else:
            operands.append(operand)
    return operands
