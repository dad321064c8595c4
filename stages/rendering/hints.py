"""Render the record field `hint`."""

import json

import numpy as np
import polars as pl

from stages.common.json_encoding import encode_json_expression
from stages.rendering.expressions import gather_strings
from stages.rendering.question_renderer import PhraseSampler, QuestionRenderer
from stages.rendering.slot_terms import PHRASE_COUNT
from templates.common.placeholders import find_masked_slots


def render_hint(renderer: QuestionRenderer, sample_phrases: PhraseSampler) -> pl.Expr | str:
    """Return the JSON text of the family's sentences, then those of its choices and concepts.

    `sample_phrases` is the question's, so that a slot has the same phrase in both.
    """
    template = renderer.template
    # The sentences for each combination of choices, and each row's index into the combinations.
    combinations: list[tuple[str, ...]] = [()]
    indices = np.zeros(renderer.frame.height, np.int64)
    for name, slot in template.operation_slots.items():
        sentences = [choice.hint for choice in slot.choices.values()]
        if name in template.question_slot_names and any(sentences):
            keys, indices = np.unique(
                indices * len(sentences) + renderer.slot_indices[name], return_inverse=True
            )
            index_pairs = (divmod(key, len(sentences)) for key in keys.tolist())
            combinations = [(*combinations[i], sentences[j]) for i, j in index_pairs]
    has_slots = bool(find_masked_slots(template.hint))
    prefix = "" if has_slots else template.hint
    texts = [
        " ".join(filter(None, dict.fromkeys((prefix, *combination, template.concept_definitions))))
        for combination in combinations
    ]
    if has_slots or renderer.terms_by_slot:
        parts = (
            [renderer.render_question([template.hint], None, sample_phrases)] if has_slots else []
        )
        parts.append(gather_strings([text and f" {text}" for text in texts], indices))
        for name, terms in renderer.terms_by_slot.items():
            parts.append(terms.render_hint(sample_phrases(name, PHRASE_COUNT)))
        return encode_json_expression(pl.concat_str(parts).str.strip_chars_start(" "))
    json_texts = [json.dumps(text, ensure_ascii=False) for text in texts]
    return json_texts[0] if len(json_texts) == 1 else gather_strings(json_texts, indices)
