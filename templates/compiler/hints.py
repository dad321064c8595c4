"""Render the sentences of a family's `hint`."""

from collections.abc import Sequence

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.common.placeholders import find_masked_slots
from templates.compiler.resolved_template import ResolvedTemplate
from templates.language.jinja_rendering import UndeclaredNameError, render_jinja
from templates.language.wordings import Wording


def render_hint_sentence(
    resolved: ResolvedTemplate, source: str, wordings: Sequence[Wording]
) -> str:
    """Return `source` rendered with masks for its slots, which must all be in `wordings`.

    An edit can remove a slot from the question. An inherited sentence that prints such a slot
    would supply the missing value, so the result is then an empty string. So is an inherited
    sentence that needs a kind which the database lacks.
    """
    original = resolved.template.original_family
    is_inherited = original is not None and source in original.hint
    try:
        sentence = " ".join(render_jinja(source, resolved.question_context).split())
    except UndeclaredNameError, UnsupportedTemplateError:
        if is_inherited:
            return ""
        raise
    resolved.check_masks(sentence)
    hidden_slots = find_masked_slots(sentence) - find_masked_slots(wordings[0].text)
    if hidden_slots and not is_inherited:
        raise EhrqaError(
            f"the hint prints the slot '{min(hidden_slots)}', which is not in the question and "
            "could reveal the answer. Remove it from the hint."
        )
    return "" if hidden_slots else sentence
