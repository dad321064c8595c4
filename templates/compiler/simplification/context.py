"""What the rules know about a query's slots and database, and which queries they can rewrite."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass

from sqlglot import exp

from templates.compiler.dialects import SqlNode
from templates.compiler.query import SLOT_CALL_PATTERN, CompileTarget, parse_pattern
from templates.compiler.simplification.scopes import (
    find_possible_sources,
    get_source_name,
    has_column,
    is_same_name,
    list_columns,
    list_sources,
    may_skip_source,
)
from templates.compiler.slots import OperationSlot, Slot

# Nodes that read other rows than the current one, or return several. A function that sqlglot does
# not know could do either.
_MULTIPLE_ROW_NODE_TYPES = (exp.AggFunc, exp.Window, exp.Query, exp.Anonymous, exp.Star)
# Nodes whose names `scopes` does not resolve.
_UNSUPPORTED_NODE_TYPES = (
    exp.Lateral,
    exp.Unnest,
    exp.Explode,
    exp.GenerateSeries,
    exp.Values,
    exp.Pivot,
    exp.Columns,
    exp.PositionalColumn,
    exp.Lambda,
    exp.Qualify,
    exp.Rollup,
    exp.Cube,
    exp.GroupingSets,
)
_POSITIVE_INTEGER_PATTERN = re.compile(r"[1-9]\d*")


@dataclass(frozen=True)
class RuleContext:
    """The slots that a query calls, and the database for which it is compiled."""

    target: CompileTarget
    slots: Mapping[str, Slot]

    def list_choices(self, node: SqlNode) -> list[SqlNode]:
        """Return the SQL of each choice if `node` calls an operation slot, and otherwise `[node]`.

        The trees of choices are shared, so do not modify them.
        """
        slot_name, form = parse_slot_call(node)
        if not isinstance(slot := self.slots.get(slot_name), OperationSlot):
            return [node]
        return [parse_pattern(choice.sql[form]) for choice in slot.choices.values()]

    def list_integers(self, node: SqlNode) -> tuple[int, ...]:
        """Return the value of `node` for each choice if all are positive integers, and else ()."""
        choices = self.list_choices(node)
        if all(c.is_number and _POSITIVE_INTEGER_PATTERN.fullmatch(c.name) for c in choices):
            return tuple(int(choice.name) for choice in choices)
        return ()

    def is_row_expression(self, node: SqlNode) -> bool:
        """Return whether `node` computes one value from one row, for every choice of its slots."""
        for part in node.find_all(*_MULTIPLE_ROW_NODE_TYPES):
            slot = self.slots.get(parse_slot_call(part)[0])
            is_row_condition = slot is not None and not isinstance(slot, OperationSlot)
            if not is_row_condition and any(
                choice.find(*_MULTIPLE_ROW_NODE_TYPES) for choice in self.list_choices(part)
            ):
                return False
        return True

    def has_row_outputs(self, select: SqlNode) -> bool:
        """Return whether every output column of `select` is a row expression."""
        return all(map(self.is_row_expression, select.expressions))

    def can_rewrite(self, tree: SqlNode) -> bool:
        """Return whether the rules can resolve each name in `tree`, which has no `either` call."""
        if tree.find(*_UNSUPPORTED_NODE_TYPES):
            return False
        source_names = Counter(map(get_source_name, tree.find_all(exp.Table, exp.Subquery)))
        for node in tree.walk():
            if isinstance(node, exp.Column):
                if _is_struct_reference(node, source_names):
                    return False
                if node.table and source_names[node.table.lower()] > 1 and may_skip_source(node):
                    return False
            elif not self._is_supported_node(node, tree):
                return False
        return True

    def _is_supported_node(self, node: SqlNode, tree: SqlNode) -> bool:
        match node:
            case exp.Anonymous() if parse_slot_call(node)[0]:
                # The SQL of a choice is not rewritten, so it must not name a table or a column.
                choices = [choice for choice in self.list_choices(node) if choice is not node]
                return not any(choice.find(exp.Query) or list_columns(choice) for choice in choices)
            case exp.With():
                return node.parent is tree and not node.recursive and _are_ctes_ordered(node)
            case exp.Join():
                is_plain = node.kind in ("", "INNER", "OUTER", "CROSS") and not node.method
                return is_plain and node.side in ("", "LEFT") and not node.args.get("using")
            case exp.Select():
                return not node.args.get("windows") and _has_independent_sources(node)
            case exp.Subquery():
                has_modifiers = any(node.args.get(name) for name in ("order", "limit", "joins"))
                is_source = isinstance(node.parent, exp.From | exp.Join) and node.arg_key == "this"
                return not has_modifiers and not (is_source and isinstance(node.this, exp.Subquery))
            case exp.TableAlias():
                return not node.columns
            case exp.Star():
                return not any(node.args.values())
            case exp.Group():
                return not node.args.get("all")
        return True


def parse_slot_call(node: SqlNode) -> tuple[str, str]:
    """Return the slot and the form that `node` calls, or two empty strings."""
    match = isinstance(node, exp.Anonymous) and SLOT_CALL_PATTERN.fullmatch(node.name)
    return (match[1], match[2]) if match else ("", "")


def is_either_call(node: SqlNode) -> bool:
    """Return whether `node` is `either(batch_sql, published_sql)`."""
    return parse_slot_call(node) == ("either", "way")


def _is_struct_reference(column: SqlNode, source_names: Container[str]) -> bool:
    """Return whether `column` is a field of a struct, or a source's whole row."""
    if column.table:
        return bool(column.db) or column.table.lower() not in source_names
    return column.name.lower() in source_names and not find_possible_sources(column)


def _are_ctes_ordered(with_clause: SqlNode) -> bool:
    """Return whether no CTE reads a table that has its own name or that of a later CTE."""
    ctes = with_clause.expressions
    return not any(
        is_same_name(later_cte.alias, table)
        for index, cte in enumerate(ctes)
        for table in cte.find_all(exp.Table)
        for later_cte in ctes[index:]
    )


def _has_independent_sources(select: SqlNode) -> bool:
    """Return False if two sources share a name, or one may read another, as DuckDB allows."""
    sources = list_sources(select)
    names = [name for name in map(get_source_name, sources) if name]
    if len(set(names)) < len(names):
        return False
    for source in sources[1:]:
        if isinstance(source, exp.Subquery):
            inner_ids = set(map(id, source.this.find_all(exp.Table, exp.Subquery)))
            for column in list_columns(source):
                if column.table and column.table.lower() not in names:
                    continue
                owners = [s for s in find_possible_sources(column) if id(s) in inner_ids]
                if not owners or (column.table and not has_column(owners[0], column)):
                    return False
    return True
