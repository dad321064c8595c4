"""The helpers that a template can use in Jinja, and the phrase forms that each slot has."""

from collections.abc import Mapping
from typing import Any

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.compiler.kind_resolution import get_kind
from templates.compiler.query import PARAMETER_TABLE, CompileTarget, format_either_call
from templates.compiler.slots import (
    BARE_FORM,
    PLURAL_FORM,
    CohortSlot,
    OperationSlot,
    Slot,
    ValueSlot,
    WitnessQuery,
)
from templates.compiler.within_filters import LATER_SQL_BY_PRECISION, get_coarser_precision
from templates.composition.clause_slot import PHRASE_FORMS, ClauseSlot
from templates.vqa.phrases import get_visual_phrases_by_form
from templates.vqa.sql import build_vqa_helpers


def get_phrase_forms(slot: Slot) -> set[str]:
    """Return the forms in which a wording can print `slot`, such as "default" and "adjective"."""
    if isinstance(slot, OperationSlot):
        return set.intersection(*(set(choice.words) for choice in slot.choices.values()))
    if isinstance(slot, CohortSlot | ClauseSlot):
        return set(CohortSlot.FORMS if isinstance(slot, CohortSlot) else PHRASE_FORMS)
    if isinstance(slot, ValueSlot) and slot.concepts:
        return {"default", BARE_FORM, PLURAL_FORM}
    is_visual = isinstance(slot, ValueSlot) and slot.visual_tag
    return {"default", *(get_visual_phrases_by_form() if is_visual else ())}


def build_schema_helpers(target: CompileTarget) -> dict[str, Any]:
    """Return the helpers that depend only on `target`, by their names in Jinja."""
    schema = target.schema

    def has_kind(kind: object, *roles: object) -> bool:
        mapped_kind = schema.kinds.get(str(kind))
        return mapped_kind is not None and all(str(role) in mapped_kind.roles for role in roles)

    def get_followed_days() -> int:
        if schema.followed_days is None:
            raise UnsupportedTemplateError("the map does not say how long patients are followed")
        return schema.followed_days

    def raise_unsupported(reason: object) -> None:
        raise UnsupportedTemplateError(str(reason))

    return {
        "has": has_kind,
        "precision": lambda kind: get_kind(schema, str(kind)).precision,
        "followed_days": get_followed_days,
        "visits_ordered": schema.visits_ordered,
        "unsupported": raise_unsupported,
        "now": target.now_sql,
        "either": format_either_call,
        "candidates": PARAMETER_TABLE,
        **build_vqa_helpers(schema),
    }


def build_sequence_helpers(
    target: CompileTarget, witness_queries: Mapping[str, WitnessQuery]
) -> dict[str, Any]:
    """Return the helpers that also depend on the template's witnesses, by their names in Jinja."""

    def build_later_sql(second: object, first: object) -> str:
        """Return the condition that `second` is later than `first`, at their coarser precision.

        Each event is the name of a witness, or `alias:kind`.
        """
        aliases, precisions = [], []
        for event in map(str, (first, second)):
            alias, _, explicit_kind = event.partition(":")
            witness_kind = witness_queries[alias].kind if alias in witness_queries else None
            if not (kind_name := explicit_kind or witness_kind):
                raise EhrqaError(f"later() needs the kind of '{alias}', as in '{alias}:lab'.")
            aliases.append(alias)
            precisions.append(get_kind(target.schema, kind_name).precision)
        columns = [f"{alias}.{role}" for role in ("time", "visit") for alias in aliases]
        return LATER_SQL_BY_PRECISION[get_coarser_precision(*precisions)].format(*columns)

    return {"later": build_later_sql}
