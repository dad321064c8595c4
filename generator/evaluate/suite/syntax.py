"""Find and rewrite the parts of a gold query."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import sqlglot
from sqlglot import exp

from generator.evaluate.suite.variants.layout import DatabaseLayout
from templates.compiler.sql_nodes import build_function_call
from templates.compiler.sqlite_rewrites import rewrite_sqlite_node

INEQUALITIES = (exp.GT, exp.GTE, exp.LT, exp.LTE)
OTHER_STRICTNESS = {exp.GT: exp.GTE, exp.GTE: exp.GT, exp.LT: exp.LTE, exp.LTE: exp.LT}
_OFFSET_PATTERN = re.compile(r"([+-]?\d+) (day|month|year)s?", re.IGNORECASE)
_DAYS_BY_UNIT = {"day": 1, "month": 30.4, "year": 365.25}


class GoldQuery:
    """The syntax tree of a gold query. Raise `SqlglotError` if `sql` cannot be parsed.

    Attributes:
        tree: The query, in which adding months always stops at the end of a short month.
        has_overflow: Whether `sql` differs from `tree`, because it overflows such a month.
    """

    def __init__(self, sql: str, dialect: str, layout: DatabaseLayout) -> None:
        self.tree = sqlglot.parse_one(sql, read=dialect)
        self.has_overflow = dialect == "sqlite" and _clamp_months(self.tree)
        if self.has_overflow:
            self.tree = sqlglot.parse_one(self.tree.sql(dialect, copy=False), read=dialect)
        self.dialect = dialect
        self.layout = layout
        self._nodes = list(self.tree.walk(bfs=False))
        self._index_by_node_id = {id(node): index for index, node in enumerate(self._nodes)}

    def find_nodes[T](self, *node_types: type[T]) -> list[T]:
        """Return the nodes of `node_types`, in depth-first order."""
        return [node for node in self._nodes if isinstance(node, node_types)]

    def rewrite_nodes(
        self, nodes: Iterable[exp.Expr], edit: Callable[..., exp.Expr], *arguments: object
    ) -> str:
        """Return the query with each of `nodes` replaced by `edit(copy_of_node, *arguments)`."""
        root = exp.Paren(this=self.tree.copy())
        copies = list(root.this.walk(bfs=False))
        for index in sorted((self._index_by_node_id[id(node)] for node in nodes), reverse=True):
            placeholder = copies[index].replace(exp.Null())
            placeholder.replace(edit(copies[index], *arguments))
        return str(root.this.sql(self.dialect, copy=False))

    @cached_property
    def conditions(self) -> list[exp.Expr]:
        """The operands of `AND` at the top of every `WHERE`, `ON` and `HAVING` clause."""
        clauses = [clause.this for clause in self.find_nodes(exp.Where, exp.Having)]
        clauses += filter(None, (join.args.get("on") for join in self.find_nodes(exp.Join)))
        return [condition for clause in clauses for condition in _iter_conjuncts(clause)]

    @cached_property
    def limited_selects(self) -> list[exp.Select]:
        """The SELECTs that have ORDER BY and LIMIT."""
        selects = self.find_nodes(exp.Select)
        return [
            select for select in selects if select.args.get("order") and select.args.get("limit")
        ]

    def list_limited_readers(self, cte: exp.CTE) -> list[exp.Select]:
        """Return those of `limited_selects` that select from `cte`."""
        return [
            select
            for select in self.limited_selects
            if (clause := select.args.get("from_")) and clause.name == cte.alias
        ]

    def is_in_stay_filter(self, node: exp.Expr) -> bool:
        """Return whether `node` is part of a subquery that picks one stay, such as the last."""
        select = node if isinstance(node, exp.Select) else node.parent_select
        comparison = select.parent.parent if select and select.parent else None
        return (
            isinstance(comparison, exp.EQ)
            and bool(select and select.args.get("limit"))
            and self.get_id_role(comparison.this) is not None
        )

    @cached_property
    def calendar_filters(self) -> list[list[exp.Expr]]:
        """The conditions that compare a time column with constants, grouped by that column."""
        groups: dict[tuple[int, str], list[exp.Expr]] = {}
        for condition in self.conditions:
            columns = {column.sql() for column in condition.find_all(exp.Column)}
            is_constant = len(columns) == 1 and not condition.find(exp.Select, exp.Is)
            if is_constant and self.reads_time(condition):
                key = (id(condition.parent_select), columns.pop())
                groups.setdefault(key, []).append(condition)
        return list(groups.values())

    @cached_property
    def period_ends(self) -> list[exp.Expr]:
        """The time bounds that are a period away from an event or from now, not calendar dates."""
        bounds = [
            node.expression for node in self.find_nodes(*INEQUALITIES) if self.reads_time(node)
        ]
        bounds += (node.args["high"] for node in self.find_nodes(exp.Between))
        return [
            bound for bound in bounds if get_offset_days(bound) and not _is_calendar_date(bound)
        ]

    @cached_property
    def thresholds(self) -> list[exp.Expr]:
        """The comparisons of a measured value with a number."""
        tables = self.layout.tables.values()
        names = {column for table in tables for column in table.list_role_columns("value")}
        nodes = self.find_nodes(*INEQUALITIES)
        return [node for node in nodes if node.expression.is_number and node.this.name in names]

    @cached_property
    def item_lists(self) -> list[list[exp.In]]:
        """The IN lists of names, codes or prefixes. Those that OR joins form one group."""
        groups: dict[int, list[exp.In]] = {}
        for node in self.find_nodes(exp.In):
            has_strings = node.expressions and all(e.is_string for e in node.expressions)
            if has_strings and not (
                isinstance(node.parent, exp.Not) or self.get_id_role(node.this)
            ):
                root: exp.Expr = node
                while isinstance(root.parent, exp.Or):
                    root = root.parent
                groups.setdefault(id(root), []).append(node)
        return list(groups.values())

    def shift_times(self, nodes: Iterable[exp.Expr], day_count: int) -> str:
        """Return the query with each of the time expressions `nodes` moved by `day_count` days."""
        return self.rewrite_nodes(nodes, self.build_shifted_time, day_count, "day")

    def build_shifted_time(self, node: exp.Expr, count: int, unit: str) -> exp.Expr:
        """Return the time expression `node` plus `count` of `unit`, which is "day" or "year"."""
        if self.dialect == "sqlite":
            modifier = exp.Literal.string(f"{count:+} {unit}s")
            return exp.Anonymous(this="datetime", expressions=[node, modifier])
        interval = exp.Interval(this=exp.Literal.string(count), unit=exp.var(unit.upper()))
        return exp.paren(exp.Add(this=exp.cast(node, "timestamp"), expression=interval))

    def reads_time(self, node: exp.Expr) -> bool:
        """Return whether `node` reads a time column, or an alias of an expression that does."""
        return any(column.name in self._time_names for column in node.find_all(exp.Column))

    def get_id_role(self, node: exp.Expr) -> str | None:
        """Return the role of `node` if it is a column with a shared id, or an alias of one."""
        return self._id_role_by_name.get(node.name) if isinstance(node, exp.Column) else None

    @cached_property
    def _time_names(self) -> set[str]:
        names = {column for table in self.layout.tables.values() for column in table.time_columns}
        for alias in self.find_nodes(exp.Alias):
            columns = alias.find_all(exp.Column)
            if not alias.find(exp.Window, exp.Count) and any(c.name in names for c in columns):
                names.add(alias.alias)
        return names

    @cached_property
    def _id_role_by_name(self) -> dict[str, str]:
        role_by_name = {
            column: role
            for node in self.find_nodes(exp.Table)
            if (table := self.layout.tables.get(node.name))
            for column, role in table.id_role_by_column.items()
        }
        for alias in self.find_nodes(exp.Alias):
            if isinstance(alias.this, exp.Column) and alias.this.name in role_by_name:
                role_by_name.setdefault(alias.alias, role_by_name[alias.this.name])
        return role_by_name


def find_table_name(column: exp.Column) -> str | None:
    """Return the table that the qualifier of `column` names, or else the first of its SELECT."""
    select = column.parent_select
    while select:
        for table in select.find_all(exp.Table):
            if table.parent_select is select and column.table in ("", table.alias_or_name):
                return table.name
        select = select.parent_select if column.table else None
    return None


def replace_operator(node: exp.Expr, operator: type[exp.Expr]) -> exp.Expr:
    """Return a node of the type `operator` with the operands of `node`."""
    return operator(**{key: node.args[key] for key in ("this", "expression") if key in node.args})


def get_offset_days(node: exp.Expr) -> int:
    """Return the approximate days that the time expression `node` adds, or 0 if it adds none."""
    for part in node.walk(bfs=False):
        text = f"{part.name} {part.text('unit')}".strip()
        if isinstance(part, exp.Interval | exp.Literal) and (m := _OFFSET_PATTERN.fullmatch(text)):
            return round(int(m[1]) * _DAYS_BY_UNIT[m[2].lower()])
    return 0


def is_month_clamp(node: exp.Expr | None) -> bool:
    """Return whether `node` is the MIN with which SQLite stops at the end of a short month."""
    return isinstance(node, exp.Least) and any(isinstance(e, exp.DPipe) for e in node.expressions)


def _clamp_months(tree: exp.Expr) -> bool:
    """Make SQLite's month and year modifiers stop at a month's end. Return whether any changed."""
    is_changed = False
    for call in reversed(list(tree.find_all(exp.Anonymous, bfs=False))):
        if call.name.upper() not in ("DATE", "DATETIME") or is_month_clamp(call.parent):
            continue
        for index, modifier in enumerate(call.expressions[1:], 1):
            match = _OFFSET_PATTERN.fullmatch(modifier.name)
            if not match or match[2].lower() == "day":
                continue
            time, *modifiers = call.expressions[:index]
            time = build_function_call("DATETIME", time, *modifiers) if modifiers else time.copy()
            interval = exp.Interval(this=exp.Literal.string(int(match[1])), unit=exp.var(match[2]))
            shifted_time = rewrite_sqlite_node(exp.Add(this=time, expression=interval))
            if shifted_time and shifted_time.name == "MIN":
                call.set("expressions", [shifted_time, *call.expressions[index + 1 :]])
                is_changed = True
            break
    return is_changed


def _is_calendar_date(bound: exp.Expr) -> bool:
    """Return whether `bound` is a constant like the start of last month."""
    is_truncated = bound.find(exp.DateTrunc, exp.TimestampTrunc) or any(
        literal.name.startswith("start of") for literal in bound.find_all(exp.Literal)
    )
    has_clamp = any(map(is_month_clamp, bound.walk()))
    return bool(is_truncated and not has_clamp and not bound.find(exp.Column))


def _iter_conjuncts(node: exp.Expr) -> Iterator[exp.Expr]:
    if isinstance(node, exp.And):
        yield from _iter_conjuncts(node.this)
        yield from _iter_conjuncts(node.expression)
    else:
        yield node
