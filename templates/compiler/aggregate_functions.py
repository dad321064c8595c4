"""Classify the aggregate and rank functions in a template's SQL, including operation slots."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.query import SLOT_CALL_PATTERN
from templates.compiler.slots import OperationSlot, Slot

EXTREME_PATTERN = re.compile(r"(arg_?)?(min|max)(_by)?")
STATISTIC_PATTERN = re.compile(
    r"f?avg|(geo)?mean|median|mode|mad|corr|(\w+_)?quantile\w*|percentile\w*|(stddev|var|covar)\w*"
    r"|skewness|kurtosis\w*|regr_\w+"
)
TOTAL_PATTERN = re.compile(r"count|count_?if|f?sum")
RANK_PATTERN = re.compile(r"(dense_|percent_)?rank|row_number|ntile|cume_dist")
_FUNCTION_NAME_PATTERN = re.compile(r"(\w+)\s*\(")
_AGGREGATE_MODIFIERS = (exp.Filter, exp.WithinGroup, exp.IgnoreNulls)


@dataclass(frozen=True)
class FunctionClassifier:
    """Classifies a call by its name, or by the SQL of the choices if it is a call of a slot."""

    slots: Mapping[str, Slot]

    def is_aggregate(self, node: SqlNode) -> bool:
        """Return whether `node` is an aggregate function, over a group or over a window."""
        patterns = (EXTREME_PATTERN, STATISTIC_PATTERN, TOTAL_PATTERN)
        is_known = any(self.has_name(node, pattern) for pattern in patterns)
        return is_known or (isinstance(node, exp.AggFunc) and not self.has_name(node, RANK_PATTERN))

    def is_group_aggregate(self, node: SqlNode) -> bool:
        """Return whether `node` is an aggregate function without OVER."""
        call = get_call_with_modifiers(node)
        is_windowed = isinstance(call.parent, exp.Window) and call.arg_key == "this"
        return self.is_aggregate(node) and not is_windowed

    def has_name(self, node: SqlNode, pattern: re.Pattern[str]) -> bool:
        """Return whether `node` is a function, or an operation with one, whose name matches."""
        if not isinstance(node, exp.Func):
            return False
        names = [node.name if isinstance(node, exp.Anonymous) else node.sql_name()]
        match = SLOT_CALL_PATTERN.fullmatch(names[0])
        if match and isinstance(slot := self.slots.get(match[1]), OperationSlot):
            sqls = (choice.sql[match[2]] for choice in slot.choices.values())
            names = _FUNCTION_NAME_PATTERN.findall(" ".join(sqls))
        return any(pattern.fullmatch(name.lower()) for name in names)


def get_call_with_modifiers(function: SqlNode) -> SqlNode:
    """Return `function` with its FILTER, WITHIN GROUP and IGNORE NULLS clauses."""
    while isinstance(function.parent, _AGGREGATE_MODIFIERS) and function.arg_key == "this":
        function = function.parent
    return function


def get_arguments(function: SqlNode) -> list[SqlNode]:
    """Return the expressions that an aggregate reads from each row."""
    if isinstance(function.parent, exp.WithinGroup):
        return [term.this for term in function.parent.expression.expressions]
    arguments = function.expressions if isinstance(function, exp.Anonymous) else [function.this]
    if isinstance(function, exp.ArgMin | exp.ArgMax):
        arguments = [function.expression]
    if arguments and isinstance(arguments[0], exp.Distinct):
        arguments = arguments[0].expressions
    return [argument for argument in arguments if argument and not argument.is_star]
