"""Add wordings to templates, and choose one for each question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from stages.common.arrays import HashArray, IntArray
from stages.common.hashing import sample_uniform, scale_to_indices
from stages.common.splits import SPLITS
from stages.rendering.options import RenderOptions
from templates.compiler.compiled_template import CompiledTemplate
from templates.language.edits import is_held_out
from templates.language.wordings import Wording


def append_wordings(
    templates: Mapping[str, CompiledTemplate],
    wordings_by_template_id: Mapping[str, Sequence[Wording]],
) -> dict[str, CompiledTemplate]:
    """Return copies of `templates`, by id, with the new wordings after their existing ones."""
    return {
        template_id: replace(
            template, wordings=(*template.wordings, *wordings_by_template_id.get(template_id, ()))
        )
        for template_id, template in templates.items()
    }


def list_allowed_wordings(wording_count: int, split: str, options: RenderOptions) -> list[int]:
    """Return the indices of the wordings that `split` may use.

    With the wording split "held-out", valid and test use every third wording, or the second of
    two, and train uses the others.
    """
    if options.wording_split == "first" or wording_count == 1:
        return [0]
    indices = list(range(wording_count))
    if options.wording_split == "held-out":
        held_out = [i for i in indices if is_held_out(i)] or indices[1:]
        indices = [i for i in indices if i not in held_out] if split == "train" else held_out
    return indices[: options.max_train_wordings] if split == "train" else indices


def sample_wording_indices(
    wording_count: int, split_indices: IntArray, random_keys: HashArray, options: RenderOptions
) -> IntArray:
    """Choose each question's wording uniformly among those that its split may use."""
    fractions = sample_uniform(random_keys, "wording")
    wording_indices = np.zeros(len(random_keys), np.int64)
    for split_index, split in enumerate(SPLITS):
        allowed = np.array(list_allowed_wordings(wording_count, split, options))
        mask = split_indices == split_index
        wording_indices[mask] = allowed[scale_to_indices(fractions[mask], len(allowed))]
    return wording_indices
