"""Describe a compiled template to a language model without any value from the data."""

from stages.paraphrase.prompts import MaskedTemplate
from templates.common.placeholders import MASK_PATTERN
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.slots import BARE_FORM, PLURAL_FORM, OperationSlot, Slot, ValueSlot
from templates.composition.clause_slot import ClauseSlot
from templates.language.wordings import has_valid_masks

_DESCRIPTION_BY_CONCEPT_FORM = {
    BARE_FORM: 'a clinical term without an article, such as "beta blocker"',
    PLURAL_FORM: 'a clinical term in the plural, such as "beta blockers"',
}
MAX_EXAMPLE_PHRASES = 4  # in the description of an operation slot


def mask_template(template: CompiledTemplate, former_wording: str | None = None) -> MaskedTemplate:
    """Return the masked wordings of `template`, with a description of each mask in them.

    `former_wording` is ignored if the template no longer has its slots.
    """
    texts = [wording.text for wording in template.wordings]
    description_by_mask = {}
    for mask in dict.fromkeys(MASK_PATTERN.findall(" ".join(texts))):
        slot_name, _, form = mask.partition(".")
        description_by_mask[mask] = _describe_slot(template.slots[slot_name], form or "default")
    if former_wording and not has_valid_masks(former_wording, texts[0], template.valid_masks):
        former_wording = None
    return MaskedTemplate(
        template.id, texts, description_by_mask, template.hint, former_wording, template.valid_masks
    )


def _describe_slot(slot: Slot, form: str) -> str:
    """Return the prompt text that explains what fills `slot`, in the phrase form `form`."""
    if isinstance(slot, ValueSlot):
        if slot.concepts and form in _DESCRIPTION_BY_CONCEPT_FORM:
            return _DESCRIPTION_BY_CONCEPT_FORM[form]
        if slot.concepts:
            return 'a clinical term, such as "a beta blocker" or "BUN", with any article it needs'
        if slot.is_moment:
            return "a date and time"
        if slot.is_identity:
            return f"a {slot.role}'s id"
        return f"a value from the data: the {slot.visual_tag or slot.role}"
    if isinstance(slot, ClauseSlot):
        example = "had an ICU stay" if form == "did" else "an ICU stay"
        return f'a whole criterion with any negation and timing, such as "{example}"'
    if isinstance(slot, OperationSlot):
        choices = list(slot.choices.values())[:MAX_EXAMPLE_PHRASES]
        examples = ", ".join(f'"{choice.words[form][0]}"' for choice in choices)
        subject = "a phrase whose object is the earlier event" if slot.witness_pair else "a phrase"
        return f"{subject}, such as {examples}"
    return 'a whole time phrase, such as "last month" or "in their first ICU stay", or nothing'
