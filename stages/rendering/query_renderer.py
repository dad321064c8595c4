"""Fill a template's published SQL for a frame of questions, as a Polars expression."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import starmap

import numpy as np
import polars as pl

from stages.common.arrays import IntArray
from stages.rendering.expressions import encode_strings, fill_placeholders, gather_strings
from stages.rendering.slot_values import render_value_text
from stages.sampling.calendar import get_calendar
from templates.common.placeholders import format_placeholder
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.query import ChoiceFragment, CompileTarget, MemberFragment, WindowFragment
from templates.composition.clause_slot import join_clause_sqls
from templates.composition.wordings import COHORT_SLOT


def render_query(template: CompiledTemplate, target: CompileTarget, frame: pl.DataFrame) -> pl.Expr:
    """Render each question's published query.

    `frame` has a column `p_<slot>` for each slot, and `is_tie_free` to choose the form. The
    expression applies to any subset of its rows that has the column `ROW_INDEX_COLUMN`.
    """
    return _QueryRenderer(template, target, frame).render_query()


class _QueryRenderer:
    def __init__(
        self, template: CompiledTemplate, target: CompileTarget, frame: pl.DataFrame
    ) -> None:
        assert template.query
        self.template, self.query = template, template.query
        self.target, self.frame = target, frame
        self.calendar = get_calendar(target.now)

    def render_query(self) -> pl.Expr:
        if not (form := self.query.limit_form) or not self.frame["is_tie_free"].any():
            return self._fill_sql(self.query.published_sql)
        limit_query = self._fill_sql(form.published_sql)
        if self.frame["is_tie_free"].all():
            return limit_query
        rank_query = self._fill_sql(self.query.published_sql)
        return pl.when("is_tie_free").then(limit_query).otherwise(rank_query)

    def _fill_sql(self, sql: str) -> pl.Expr:
        if not self.template.clause_slots:
            return fill_placeholders([sql], None, self._render_placeholder)
        rest = f", {sql.removeprefix('WITH ')}" if sql.startswith("WITH ") else f" {sql}"
        cte_lists = self._gather_clause_sql(lambda ctes, _: f"WITH {ctes}")
        return cte_lists + fill_placeholders([rest], None, self._render_placeholder)

    @cached_property
    def _joined_clause_sqls(self) -> list[tuple[str, list[str]]]:
        """The CTEs and the conditions of each composed question."""
        sql_lists = (
            map(slot.get_sql, self.frame[f"p_{name}"].to_list())
            for name, slot in self.template.clause_slots.items()
        )
        # A CTE must not hide a table of the measure, or share a name with one of its CTEs.
        reserved_names = set(re.findall(r"\w+", self.query.published_sql.lower()))
        return [join_clause_sqls(sqls, reserved_names) for sqls in zip(*sql_lists, strict=True)]

    def _gather_clause_sql(self, format_sql: Callable[[str, list[str]], str]) -> pl.Expr:
        texts = list(starmap(format_sql, self._joined_clause_sqls))
        return gather_strings(texts, np.arange(len(texts)))

    def _get_slot_indices(self, slot_name: str) -> IntArray:
        return self.frame[f"p_{slot_name}"].to_numpy()

    def _render_placeholder(self, placeholder: str) -> pl.Expr:
        """Render a query's placeholder, whose syntax is `type:name`.

        The type is `slot` for a literal, `text` for text inside a string literal, or `fragment`
        for SQL that depends on an operation or a window.
        """
        placeholder_type, _, name = placeholder.partition(":")
        if placeholder_type == "slot":
            return self._render_literal(name)
        if placeholder_type == "text":
            slot_name, _, form = name.partition(".")
            if operation := self.template.operation_slots.get(slot_name):
                text = gather_strings(list(operation.choices), self._get_slot_indices(slot_name))
            else:
                text = render_value_text(self.template, self.frame, slot_name, form)
            return _escape_sql_string(text)

        fragment = self.query.fragments[name]
        if isinstance(fragment, MemberFragment):
            return self._render_member_condition(fragment)
        pattern_indices = self._get_slot_indices(fragment.slot_name)
        patterns: Sequence[str]
        if isinstance(fragment, ChoiceFragment):
            patterns = fragment.choice_sqls
        else:
            windows, pattern_indices = np.unique(pattern_indices, return_inverse=True)
            patterns = [self._build_window_sql(window, fragment) for window in windows.tolist()]
        return fill_placeholders(patterns, pattern_indices, self._render_placeholder)

    def _render_member_condition(self, fragment: MemberFragment) -> pl.Expr:
        if fragment.slot_name == COHORT_SLOT and self.template.clause_slots:
            visit = fragment.column_by_role["visit"]
            return self._gather_clause_sql(
                lambda _, conditions: " AND ".join(f"{visit} {sql}" for sql in conditions)
            )
        options = self.template.value_slots[fragment.slot_name].concepts
        assert options
        names, indices = encode_strings(self.frame[f"p_{fragment.slot_name}"])
        selections = (options.concepts[name].core for name in names)
        return gather_strings([s.format_sql(fragment.column_by_role) for s in selections], indices)

    def _build_window_sql(self, window: int, fragment: WindowFragment) -> str:
        sql = self.calendar.build_condition_sql(window, self.target)
        if not sql:  # an absent window is omitted together with its keyword, if it has one
            return "" if fragment.prefix or fragment.suffix else "TRUE"
        for role, column in fragment.column_by_role.items():
            sql = sql.replace(format_placeholder(f"arg:{role}"), column)
        return fragment.prefix + sql + fragment.suffix

    def _render_literal(self, slot_name: str) -> pl.Expr:
        text = render_value_text(self.template, self.frame, slot_name)
        dtype = self.frame[f"p_{slot_name}"].dtype
        if dtype.is_numeric() and (self.frame[f"p_{slot_name}"] < 0).any():
            # After a minus operator, a negative number without parentheses would start a comment.
            return pl.when(pl.col(f"p_{slot_name}") < 0).then("(" + text + ")").otherwise(text)
        if dtype.is_numeric() or dtype == pl.Boolean:
            return text
        prefix = "TIMESTAMP '" if dtype.is_temporal() and self.target.dialect != "sqlite" else "'"
        return pl.concat_str(pl.lit(prefix), _escape_sql_string(text), pl.lit("'"))


def _escape_sql_string(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all("'", "''", literal=True)
