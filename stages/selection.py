"""Stage 1, template selection: find the templates that a database supports, and create candidates.

`stages.sampling.quotas` decides how many questions each supported template contributes.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from stages.common.hashing import combine_hashes, hash_parts, mix_hashes
from stages.common.splits import SPLITS
from stages.sampling.batch import Batch, PreferenceLevel
from stages.sampling.context import SamplingContext
from templates.common.errors import UnmappedNameError, UnsupportedTemplateError
from templates.compiler.compile import compile_template
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.custom_names import find_possible_answer_source
from templates.compiler.query import CompileTarget
from templates.compiler.union_schema import find_misspelled_name, format_skip_reason
from templates.language.loader import Template


@dataclass(frozen=True)
class TemplateExclusion:
    """Why a template is not used on a database."""

    reason: str  # as the manifest states it
    lacks_kind: bool = False  # the template needs a correctly spelled kind that the database lacks
    custom_name: str | None = None  # the kind or role that may answer an unanswerable template


def compile_supported_templates(
    templates: Iterable[Template],
    target: CompileTarget,
    on_compiled: Callable[[CompiledTemplate], None],
    selectors: Collection[str] = (),
) -> tuple[list[CompiledTemplate], dict[str, TemplateExclusion]]:
    """Compile the templates that `target` supports, and call `on_compiled` with each of them.

    Returns the compiled templates, and the exclusions of all others by template id. Of several
    templates that compile to the same SQL, only the first is supported. A built-in unanswerable
    template that a custom kind or role could answer is supported only if one of `selectors` starts
    with the id of its family.
    """
    supported: list[CompiledTemplate] = []
    exclusions: dict[str, TemplateExclusion] = {}
    first_id_by_signature: dict[Hashable, str] = {}
    for template in templates:
        try:
            compiled = compile_template(template, target)
        except UnsupportedTemplateError as error:
            exclusions[template.id] = _build_exclusion(template, target, error)
            continue
        if exclusion := _find_custom_name_exclusion(template, compiled, target, selectors):
            exclusions[template.id] = exclusion
            continue
        signature = compiled.signature
        first_id = first_id_by_signature.setdefault(signature, compiled.id)
        if first_id == compiled.id:
            supported.append(compiled)
            on_compiled(compiled)
        else:
            reason = f"on this database its SQL is that of '{first_id}'"
            exclusions[compiled.id] = TemplateExclusion(reason)
    return supported, exclusions


def _find_custom_name_exclusion(
    template: Template,
    compiled: CompiledTemplate,
    target: CompileTarget,
    selectors: Collection[str],
) -> TemplateExclusion | None:
    name = template.is_builtin and find_possible_answer_source(compiled, target.schema)
    if not name or any(selector.startswith(template.family.id) for selector in selectors):
        return None
    return TemplateExclusion(
        f"it may be answerable here: the map has the custom name '{name}'. If it is not, select it "
        f"with --templates '{template.family.id}*'",
        custom_name=name,
    )


def _build_exclusion(
    template: Template, target: CompileTarget, error: UnsupportedTemplateError
) -> TemplateExclusion:
    is_unmapped_kind = isinstance(error, UnmappedNameError) and not error.role
    if template.is_builtin:
        return TemplateExclusion(str(error), lacks_kind=is_unmapped_kind)
    # In a user-defined template, an unmapped name may be a misspelling and not a gap in the data.
    return TemplateExclusion(
        format_skip_reason(error, target.schema),
        lacks_kind=is_unmapped_kind and not find_misspelled_name(error, target.schema),
    )


def create_batch(
    template: CompiledTemplate,
    context: SamplingContext,
    seed: int,
    index_range_by_split: Mapping[str, range],
    preference_level_by_split: Mapping[str, int] | None = None,
) -> Batch:
    """Create one empty candidate for each index of each split.

    A candidate's random key depends only on `seed`, the template's id, the split and the index,
    so the candidate is the same in any batch. The default preference level is the highest.
    """
    splits, index_ranges = index_range_by_split.keys(), index_range_by_split.values()
    counts = [len(index_range) for index_range in index_ranges]
    split_indices = np.repeat([SPLITS.index(split) for split in splits], counts)
    stream_indices = np.concatenate(
        [np.arange(index_range.start, index_range.stop) for index_range in index_ranges]
    )
    stream_keys = mix_hashes(
        np.repeat([hash_parts(seed, template.id, split) for split in splits], counts)
    )
    random_keys = paired_random_keys = combine_hashes(stream_keys, stream_indices)
    if template.answer_type == "boolean":
        # Candidates 2i and 2i + 1 make the same choices, and the second becomes a near miss.
        paired_random_keys = combine_hashes(stream_keys, stream_indices // 2 * 2)
    levels = [
        (preference_level_by_split or {}).get(split, max(PreferenceLevel)) for split in splits
    ]
    return Batch(
        template,
        context,
        split_indices,
        stream_indices,
        random_keys,
        paired_random_keys,
        np.repeat(levels, counts),
    )
