"""The objects that represent slots in Jinja, which runs before any slot has a value."""

import re
from typing import Any

from templates.common.errors import EhrqaError
from templates.common.placeholders import format_placeholder_identifier
from templates.common.suggestions import format_suggestion
from templates.compiler.jinja_context import get_phrase_forms
from templates.compiler.query import format_parameter_column, format_slot_call, get_window_roles
from templates.compiler.slots import OperationSlot, Slot, ValueSlot, WindowSlot
from templates.language.jinja_rendering import JINJA_ENVIRONMENT, RESERVED_ATTRIBUTE_PREFIXES

# {0} is the slot's column in the parameter table.
_BATCH_SQL_BY_WINDOW_FORM = {
    "start": "{0}_from",
    "end": "{0}_to",
    "is_long": "({0}_to > {0}_from + INTERVAL 1 DAY)",
}
_NUMBER_PATTERN = re.compile(r"-?\d+(\.\d+)?")


class SlotProxy:
    """A slot as a Jinja variable. Its attributes are its forms, as in `{{ period.adjective }}`.

    All other members start with an underscore, which hides them from templates.
    """

    def __init__(self, name: str, slot: Slot, form: str = "default") -> None:
        self._name, self._slot, self._form = name, slot, form

    def __getattr__(self, form: str) -> Any:
        if form.startswith(RESERVED_ATTRIBUTE_PREFIXES):
            raise AttributeError(form)
        forms = self._get_forms()
        if form not in forms:
            hint = f"'{self._name}' has no form '{form}'. {format_suggestion(form, forms)}"
            return JINJA_ENVIRONMENT.undefined(hint=hint)
        return type(self)(self._name, self._slot, form)

    def __eq__(self, other: object) -> bool:
        raise EhrqaError(
            f"Jinja runs before '{self._name}' has a value, so it cannot compare it. Compare it in "
            "the SQL, or make a template for each value with for_each."
        )

    __hash__ = object.__hash__

    def _get_forms(self) -> set[str]:
        raise NotImplementedError

    def _check_form(self) -> None:
        """Raise `EhrqaError` if the slot is printed without a form, but has no default form."""
        if self._form not in self._get_forms():
            forms = ", ".join(f"{self._name}.{form}" for form in sorted(self._get_forms()))
            raise EhrqaError(f"'{self._name}' needs a form here. Use one of: {forms}.")


def is_concept_slot(value: object) -> bool:
    """Return whether `value` stands for a slot that takes concepts. This is a Jinja helper."""
    slot = value._slot if isinstance(value, SlotProxy) else None
    return isinstance(slot, ValueSlot) and slot.concepts is not None


class QuestionSlotProxy(SlotProxy):
    """A slot in a wording. It prints as a mask."""

    def __str__(self) -> str:
        self._check_form()
        mask_name = self._name if self._form == "default" else f"{self._name}.{self._form}"
        return "{" + mask_name + "}"

    def _get_forms(self) -> set[str]:
        return get_phrase_forms(self._slot)


class SqlSlotProxy(SlotProxy):
    """A slot in SQL. It prints as a placeholder or a call, which `compile_query` replaces."""

    def __call__(self, *arguments: object) -> str:
        """Return the slot's SQL. `arguments` are SQL expressions, or aliases for a time filter."""
        self._check_form()
        name, slot, form = self._name, self._slot, self._form
        if form.startswith("text"):
            # `item.text` stands for the mask {item}, and `item.text_group` for {item.group}.
            mask_name = name + form.removeprefix("text").replace("_", ".", 1)
            return format_placeholder_identifier("text", mask_name)
        if isinstance(slot, ValueSlot) or form == "choice":
            return format_placeholder_identifier("slot", name)
        if isinstance(slot, WindowSlot):
            if form != "default":
                return _BATCH_SQL_BY_WINDOW_FORM[form].format(format_parameter_column(name))
            (alias_or_column,) = arguments or (slot.witness,)
            arguments = self._get_window_columns(slot, str(alias_or_column))
        elif not isinstance(slot, OperationSlot):
            raise EhrqaError("in a measure's SQL, test an admission with {{ in_cohort('v') }}.")
        elif form == "max_value" and (max_value := _find_max_value(slot)):
            return max_value
        elif slot.witness_pair:
            earlier, later = arguments or slot.witness_pair
            roles = ("time", "visit") if slot.has_visits else ("time",)
            arguments = tuple(f"{alias}.{role}" for role in roles for alias in (earlier, later))
        return format_slot_call(name, form, arguments)

    def __str__(self) -> str:
        return self()

    def _get_forms(self) -> set[str]:
        slot = self._slot
        if isinstance(slot, OperationSlot):
            sql_forms = set.intersection(*(set(choice.sql) for choice in slot.choices.values()))
            if _find_max_value(slot):
                sql_forms.add("max_value")
            return {*sql_forms, "text", "choice"}
        if isinstance(slot, WindowSlot):
            return {"default", *_BATCH_SQL_BY_WINDOW_FORM}
        return {"default", "text", *(f"text_{form}" for form in get_phrase_forms(slot))}

    def _get_window_columns(self, slot: WindowSlot, alias_or_column: str) -> tuple[str, ...]:
        """Return the column for each role that the window tests."""
        roles = get_window_roles(slot)
        if "." not in alias_or_column:
            return tuple(f"{alias_or_column}.{role}" for role in roles)
        if slot.visit_kinds:
            raise EhrqaError(
                f"a time column does not identify the stay of a row. Give '{self._name}' an "
                "alias, or only calendar filters: without: [rel-hosp-*, rel-icu-*]."
            )
        return (alias_or_column,) * len(roles)


def _find_max_value(slot: OperationSlot) -> str | None:
    """Return the SQL of the largest choice, if the SQL of every choice is a number.

    Return None if the operation defines a form named `max_value`, which takes precedence.
    """
    choices = slot.choices.values()
    if any("max_value" in choice.sql for choice in choices):
        return None
    values = [choice.sql.get("default", "") for choice in choices]
    if not all(map(_NUMBER_PATTERN.fullmatch, values)):
        return None
    return max(values, key=float, default=None)
