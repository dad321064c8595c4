"""Render a query as published SQL, with a placeholder for each part that depends on a slot."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sqlglot import exp

from templates.common.placeholders import (
    PLACEHOLDER_PATTERN,
    convert_identifiers_to_placeholders,
    format_placeholder,
    format_placeholder_identifier,
)
from templates.compiler.dialects import Dialect, SqlNode
from templates.compiler.query import (
    ChoiceFragment,
    Fragment,
    MemberFragment,
    WindowFragment,
    get_condition_roles,
    needs_parentheses,
    parse_pattern,
    translate_expression,
)
from templates.compiler.simplification.context import is_either_call, parse_slot_call
from templates.compiler.simplification.null_ordering import HAS_NO_NULL_KEY
from templates.compiler.simplification.rank_limits import IS_RANK_OFFSET
from templates.compiler.slots import OperationSlot, Slot, WindowSlot
from templates.compiler.sql_checks import check_publishable
from templates.compiler.translation import to_dialect_sql

_RANK_PREFIX = "RANK() OVER (ORDER BY "
_NEGATION_PATTERN = "NOT {0}"
_NULL_ORDER_PATTERN = re.compile(r" NULLS (FIRST|LAST)")


def select_published_arguments(tree: SqlNode) -> None:
    """Replace each `either(batch_sql, published_sql)` in `tree` with its second argument."""
    for call in reversed(list(filter(is_either_call, tree.find_all(exp.Anonymous, bfs=False)))):
        argument = call.expressions[1]
        is_operand = needs_parentheses(type(argument), call.parent)
        call.replace(exp.Paren(this=argument) if is_operand else argument)


class PublishedSqlRenderer:
    """Replaces each slot call in a tree with a placeholder, and records the SQL for it.

    The rest of the tree is then translated once, instead of once for each combination of choices.

    Attributes:
        fragments: The fragments of all trees so far, by their keys.
    """

    def __init__(
        self, dialect: Dialect, slots: Mapping[str, Slot], overflowing_slot_name: str | None
    ) -> None:
        self.fragments: dict[str, Fragment] = {}
        self._dialect, self._slots = dialect, slots
        self._overflowing_slot_name = overflowing_slot_name
        self._offset_keys: set[str] = set()  # of the fragments that include the keyword OFFSET

    def render_query(self, tree: SqlNode) -> str:
        """Return `tree`, which has no `either` call, in the dialect. This modifies the tree."""
        # Extract inner calls first, because they are part of the arguments of outer calls.
        for node in reversed(list(tree.find_all(exp.Anonymous, bfs=False))):
            slot_name, form = parse_slot_call(node)
            if slot_name:
                self._extract_call(node, slot_name, form)
        return self._render_node(tree)

    def _render_node(self, node: SqlNode) -> str:
        check_publishable(node)
        sql = convert_identifiers_to_placeholders(to_dialect_sql(node, self._dialect))
        for key, fragment in self.fragments.items():
            placeholder = format_placeholder(f"fragment:{key}")
            if placeholder not in sql:
                continue
            if isinstance(fragment, WindowFragment):
                sql = self._move_keyword_into_fragment(sql, key, fragment)
            elif key in self._offset_keys:
                sql = sql.replace(f" OFFSET {placeholder}", placeholder)
        return sql

    def _move_keyword_into_fragment(self, sql: str, key: str, fragment: WindowFragment) -> str:
        """Move the AND or WHERE next to a window's placeholder from `sql` into its fragment."""
        placeholder = format_placeholder(f"fragment:{key}")
        if f"{placeholder} OR " in sql:
            return sql
        for prefix, suffix in ((" AND ", ""), ("", " AND "), (" WHERE ", "")):
            if prefix + placeholder + suffix in sql:
                self.fragments[key] = replace(fragment, prefix=prefix, suffix=suffix)
                return sql.replace(prefix + placeholder + suffix, placeholder)
        return sql

    def _extract_call(self, call: SqlNode, slot_name: str, form: str) -> None:
        slot, parent = self._slots[slot_name], call.parent
        fragment: Fragment
        root_types: list[type]
        if not isinstance(slot, OperationSlot):
            columns = [self._render_node(argument.pop()) for argument in list(call.expressions)]
            column_by_role = dict(zip(get_condition_roles(slot), columns, strict=True))
            fragment_type = WindowFragment if isinstance(slot, WindowSlot) else MemberFragment
            fragment, root_types = fragment_type(slot_name, column_by_role), [exp.And]
        else:
            patterns = [choice.sql[form] for choice in slot.choices.values()]
            root_types = [type(parse_pattern(pattern)) for pattern in patterns]
            if parent.meta.get(IS_RANK_OFFSET):  # `OFFSET n - 1`, which is omitted if it is 0
                offsets = [int(parse_pattern(pattern).name) - 1 for pattern in patterns]
                self._offset_keys.add(str(len(self.fragments)))
                call, sqls = parent, [f" OFFSET {offset}" if offset else "" for offset in offsets]
            else:
                sqls = self._render_choices(call, patterns, slot_name)
            fragment = ChoiceFragment(slot_name, tuple(sqls))
        key = str(len(self.fragments))
        self.fragments[key] = fragment
        placeholder: SqlNode = exp.column(format_placeholder_identifier("fragment", key))
        if any(needs_parentheses(root_type, parent) for root_type in root_types):
            placeholder = exp.Paren(this=placeholder)
        call.replace(placeholder)

    def _render_choices(self, call: SqlNode, patterns: list[str], slot_name: str) -> list[str]:
        may_overflow = slot_name == self._overflowing_slot_name
        sqls = [translate_expression(p, self._dialect, may_overflow) for p in patterns]
        if call.meta.get(HAS_NO_NULL_KEY):
            sqls = [_NULL_ORDER_PATTERN.sub("", sql) for sql in sqls]
        if isinstance(call.parent, exp.Order):  # a rank that stands for its sort keys
            sqls = [sql.removeprefix(_RANK_PREFIX).removesuffix(")") for sql in sqls]

        arguments = list(call.expressions)
        negation = None
        if _NEGATION_PATTERN in patterns and isinstance(arguments[0], exp.In | exp.Is):
            negation = self._render_node(exp.Not(this=arguments[0].copy()))  # `x NOT IN (...)`
        are_operators = [isinstance(a, exp.Binary | exp.Between | exp.Not) for a in arguments]
        argument_sqls = [self._render_node(argument.pop()) for argument in arguments]

        def render_argument(match: re.Match[str]) -> str:
            # Arguments are substituted as text, so an operator needs parentheses or commas.
            index = int(match[1].removeprefix("arg:"))
            before, after = match.string[: match.start()], match.string[match.end() :]
            is_delimited = before.endswith(("(", ", ")) and after.startswith((")", ","))
            sql = argument_sqls[index]
            return f"({sql})" if are_operators[index] and not is_delimited else sql

        return [
            negation
            if negation and pattern == _NEGATION_PATTERN
            else PLACEHOLDER_PATTERN.sub(render_argument, sql)
            for pattern, sql in zip(patterns, sqls, strict=True)
        ]
