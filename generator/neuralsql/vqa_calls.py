"""Find the `func_vqa` calls in a syntax tree, and infer the result type of each."""

from typing import Literal

from sqlglot import exp

# The rewrite replaces `func_vqa` with one function per result type. The first keeps the name.
VQA_BOOLEAN_FUNCTION = "func_vqa"
VQA_TEXT_FUNCTION = "func_vqa_text"
VQA_LIST_FUNCTION = "func_vqa_rows"

# In the tree, each literal is a placeholder named `vqa_TYPE_INDEX`. The type "yesno" is for a
# question that is worded as a yes/no question; any other string has the type "text".
PlaceholderType = Literal["yesno", "text", "number"]

_BOOLEAN_CONTEXT_TYPES = (exp.Where, exp.Having, exp.Join, exp.Connector, exp.Not)


def find_vqa_calls(node: exp.Expr) -> list[exp.Anonymous]:
    """Return the `func_vqa` calls in `node`, including those in subqueries."""
    return [
        call for call in node.find_all(exp.Anonymous) if call.name.lower() == VQA_BOOLEAN_FUNCTION
    ]


def find_vqa_calls_in_scope(select: exp.Select) -> list[exp.Anonymous]:
    """Return the `func_vqa` calls in `select`, except those in subqueries."""
    return [call for call in find_vqa_calls(select) if call.parent_select is select]


def contains_vqa_call(node: exp.Expr) -> bool:
    """Return whether `node` contains a `func_vqa` call, or one already rewritten to a list."""
    return any(
        call.name.lower() in (VQA_BOOLEAN_FUNCTION, VQA_LIST_FUNCTION)
        for call in node.find_all(exp.Anonymous)
    )


def get_outermost_parentheses(node: exp.Expr) -> exp.Expr:
    """Return the outermost parentheses that directly enclose `node`, or else `node` itself."""
    while isinstance(node.parent, exp.Paren):
        node = node.parent
    return node


def is_boolean_call(call: exp.Anonymous) -> bool:
    """Return whether `call` must return a boolean, from its context or else from its question."""
    expression = get_outermost_parentheses(call)
    parent = expression.parent
    if isinstance(parent, _BOOLEAN_CONTEXT_TYPES):
        return True
    if isinstance(parent, exp.If) and parent.this is expression:
        return True
    if isinstance(parent, exp.Predicate):
        other_operands = [
            operand.unnest() for operand in parent.iter_expressions() if operand is not expression
        ]
        if any(map(_is_text_operand, other_operands)):
            return False
        if any(isinstance(operand, exp.Boolean) or operand.is_number for operand in other_operands):
            return True
    return _is_placeholder(call.expressions[0], "yesno")


def is_list_call(call: exp.Anonymous) -> bool:
    """Return whether `call` is neither boolean nor the operand of a comparison."""
    parent = get_outermost_parentheses(call).parent
    return not is_boolean_call(call) and not isinstance(parent, exp.Predicate)


def _is_placeholder(node: exp.Expr, placeholder_type: PlaceholderType) -> bool:
    return isinstance(node, exp.Placeholder) and node.name.startswith(f"vqa_{placeholder_type}")


def _is_text_operand(node: exp.Expr) -> bool:
    # SQLite treats a double-quoted identifier that names no column as a string.
    return _is_placeholder(node, "text") or (isinstance(node, exp.Column) and node.this.quoted)
