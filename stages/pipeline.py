"""The pipeline: the steps that turn a compiled template into accepted questions.

Steps 1 to 5, the five stages, produce candidates. Step 6 validates them, and `extend_streams`
repeats these six steps until a template has enough questions. Step 7 optionally adds wordings.

Steps 1 to 6 work on a `Batch`, which holds many candidates of one template as arrays. Afterwards,
`stages.rendering` writes the accepted questions as records. docs/concepts.md defines the terms and
traces one question through all steps.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from stages.common.arrays import IntArray
from stages.condition import sample_conditions
from stages.execution.batch_engine import BatchQueryError
from stages.execution.limit_forms import compute_tie_free_mask
from stages.operation import sample_operations
from stages.rendering.wordings import append_wordings
from stages.sampling.admission import admit_batch
from stages.sampling.batch import Batch, concat_batches
from stages.sampling.context import SamplingContext
from stages.sampling.stream import Stream, estimate_batch_sizes, has_witnesses
from stages.selection import create_batch
from stages.time import sample_time_filters
from stages.validation import validate_batch
from stages.visual import sample_visual_values
from templates.common.errors import EhrqaError
from templates.compiler.compiled_template import CompiledTemplate
from templates.language.jinja_rendering import locate_errors
from templates.language.wordings import Wording
lazy from stages.paraphrase.masking import mask_template
lazy from stages.paraphrase.paraphraser import generate_paraphrases
lazy from stages.paraphrase.settings import ParaphraseSettings

logger = logging.getLogger(f"ehrqa.{__name__}")


def sample_candidates(
    template: CompiledTemplate,
    context: SamplingContext,
    seed: int,
    index_range_by_split: Mapping[str, range],
    preference_level_by_split: Mapping[str, int] | None = None,
) -> Batch:
    """Run the five stages, and return the candidates at the given indices of each split."""
    # 1. Template selection: create empty candidates of the template.
    batch = create_batch(template, context, seed, index_range_by_split, preference_level_by_split)
    # 2. Visual values: choose the finding that an image question asks about.
    batch = sample_visual_values(batch)
    # 3. Operation values: choose each aggregate, comparison, age group and so on.
    batch = sample_operations(batch)
    # 4. Time filters: choose the type of each filter, such as "in a given year".
    batch = sample_time_filters(batch)
    # 5. Condition values: take the patient, items and dates from a witness row.
    return sample_conditions(batch)


def validate_candidates(batch: Batch, stream_by_split: Mapping[str, Stream]) -> None:
    """Answer the candidates, and append those that pass validation to their split's stream."""
    # 6. Validation: execute the SQL, then admit the valid candidates that keep a stream balanced.
    answers = validate_batch(batch)
    admit_batch(batch, answers, stream_by_split)


def extend_streams(
    template: CompiledTemplate,
    context: SamplingContext,
    seed: int,
    stream_by_split: Mapping[str, Stream],
    requested_counts: Mapping[str, int],
    *,
    single_batch: bool = False,
) -> None:
    """Repeat steps 1 to 6 until each stream has `requested_counts[split]` rows or is exhausted.

    With `single_batch`, stop after one batch. Raises `EhrqaError`, with the template's file and
    line, if the template's SQL fails.
    """
    with locate_errors(template.location):
        try:
            if not has_witnesses(template, context):
                for stream in stream_by_split.values():
                    stream.is_exhausted = stream.lacks_witnesses = True
            while batch_sizes := estimate_batch_sizes(template, stream_by_split, requested_counts):
                unfilled = {split: stream_by_split[split] for split in batch_sizes}
                batch = _sample_unseen_candidates(template, context, seed, unfilled, batch_sizes)
                logger.debug("%s: validating %d candidates", template.id, len(batch))
                if len(batch):
                    validate_candidates(batch, unfilled)
                for stream in unfilled.values():
                    stream.finalize_if_exhausted()
                if single_batch:
                    break
            if template.query and template.query.limit_form:
                _check_ties(template, context, list(stream_by_split.values()))
        except BatchQueryError as error:
            period = "" if str(error).endswith((".", "?")) else "."
            raise EhrqaError(f"the SQL of '{template.id}' fails: {error}{period}") from None


def _check_ties(
    template: CompiledTemplate, context: SamplingContext, streams: list[Stream]
) -> None:
    """Record which of the newly accepted questions can be published with LIMIT for RANK()."""
    frames = [stream.get_unchecked_questions() for stream in streams]
    if not any(map(len, frames)):
        return
    mask = compute_tie_free_mask(template, context, pl.concat(filter(len, frames)))
    for stream, frame in zip(streams, frames, strict=True):
        stream.tie_free_mask = np.concatenate([stream.tie_free_mask, mask[: len(frame)]])
        mask = mask[len(frame) :]


def _sample_unseen_candidates(
    template: CompiledTemplate,
    context: SamplingContext,
    seed: int,
    stream_by_split: Mapping[str, Stream],
    batch_sizes: Mapping[str, int],
) -> Batch:
    """Repeat steps 1 to 5 until each split has `batch_sizes[split]` candidates that are new to it.

    A split gets fewer if its stream becomes exhausted. Sampling costs far less than validation, so
    duplicates are removed here, before any query runs.
    """
    selections: list[tuple[Batch, IntArray]] = []
    missing_counts = dict(batch_sizes)
    while missing_counts:
        index_range_by_split = {
            split: stream_by_split[split].estimate_index_range(count)
            for split, count in missing_counts.items()
        }
        level_by_split = {
            split: stream.preferences.level for split, stream in stream_by_split.items()
        }
        batch = sample_candidates(template, context, seed, index_range_by_split, level_by_split)
        for split, index_range in index_range_by_split.items():
            stream = stream_by_split[split]
            rows = stream.consume_candidates(batch, split, index_range, missing_counts[split])
            selections.append((batch, rows))
            missing_counts[split] -= len(rows)
            if missing_counts[split] <= 0 or stream.is_exhausted:
                del missing_counts[split]
    return concat_batches(selections)


@dataclass(frozen=True)
class ParaphrasedTemplates:
    """The result of `paraphrase_templates`."""

    templates: dict[str, CompiledTemplate]  # by id, with the added wordings
    manifest_section: dict[str, Any]  # the counts of accepted and rejected paraphrases
    summary: str  # for the user; in a dry run, the requests that would be sent


def paraphrase_templates(
    templates: Mapping[str, CompiledTemplate],
    settings: ParaphraseSettings,
    former_wordings: Mapping[str, str | None],
) -> ParaphrasedTemplates:
    """Add a language model's wordings to `templates`, which are keyed by id.

    This step reads no candidate, so it is independent of steps 1 to 6. `generate` runs it before
    them, and an unreachable endpoint therefore fails early. `former_wordings` has each template's
    first wording in release 0.2.0, under which an older bank has its paraphrases.
    """
    # 7. Paraphrase: the model sees wordings with masked slots, and never a value from the data.
    masked_templates = [
        mask_template(template, former_wordings.get(template.id)) for template in templates.values()
    ]
    result = generate_paraphrases(settings, masked_templates)
    wordings_by_template_id = {
        template_id: [Wording(wording.text, "machine", wording.model) for wording in wordings]
        for template_id, wordings in result.wordings_by_template_id.items()
    }
    return ParaphrasedTemplates(
        append_wordings(templates, wordings_by_template_id), result.manifest_section, result.summary
    )
