"""Find the conditions by which one slot restricts the rows of a query."""

from sqlglot import exp

from templates.common.placeholders import format_placeholder_identifier
from templates.compiler.dialects import SqlNode
from templates.compiler.query import SLOT_CALL_PATTERN
from templates.compiler.slots import IDENTITY_ROLES

_IDENTITY_PLACEHOLDERS = {format_placeholder_identifier("slot", role) for role in IDENTITY_ROLES}


def find_slot_conditions(tree: SqlNode, slot_name: str) -> list[SqlNode]:
    """Return the conjuncts of WHERE, ON and HAVING that test a value slot, or call an operation.

    A condition in a negated subquery stands for that whole negation: without its criterion, "and
    never had heparin" is no restriction, and not "and never had any drug". A condition that also
    selects the patient, or that reads an image, is not returned.
    """
    placeholder = format_placeholder_identifier("slot", slot_name)
    conditions = {}
    for node in tree.find_all(exp.Column, exp.Anonymous):
        is_call = _get_called_slot(node) == slot_name
        if not is_call and node.name != placeholder:
            continue
        condition = _find_enclosing_conjunct(node)
        if condition is None or (is_call and condition.unnest() is not node):
            continue
        if not _is_protected(condition):
            condition = _find_enclosing_negation(condition) or condition
            conditions[id(condition)] = condition
    return list(conditions.values())


def _find_enclosing_conjunct(node: SqlNode) -> SqlNode | None:
    """Return the top-level conjunct that contains `node`, in the nearest filtering clause."""
    conjunct = node
    while (parent := node.parent) is not None and not isinstance(parent, exp.Query):
        if isinstance(parent, exp.Where | exp.Having | exp.Qualify) or node.arg_key == "on":
            return conjunct
        if not isinstance(parent, exp.And | exp.Paren):
            conjunct = parent
        node = parent
    return None


def _find_enclosing_negation(condition: SqlNode) -> SqlNode | None:
    """Return the NOT EXISTS or NOT IN whose subquery has `condition`, if there is one."""
    node = condition.parent_select.parent
    while isinstance(node, exp.Subquery | exp.Exists | exp.In | exp.Paren):
        node = node.parent
    return node if isinstance(node, exp.Not) else None


def _is_protected(condition: SqlNode) -> bool:
    node = condition
    while node is not None:
        if _get_called_slot(node) == "either":
            return True
        node = node.parent
    return any(
        node.name in _IDENTITY_PLACEHOLDERS or _get_called_slot(node) == "either"
        for node in condition.find_all(exp.Column, exp.Anonymous)
    )


def _get_called_slot(node: SqlNode) -> str | None:
    match = isinstance(node, exp.Anonymous) and SLOT_CALL_PATTERN.fullmatch(node.name)
    return match[1] if match else None
