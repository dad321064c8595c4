"""Stage 2, visual values: choose the finding that an image question asks about.

The choice is uniform over the findings that occur in the data, so rare findings are asked about as
often as common ones. The item of a cohort question is chosen here too, by the weights of
`item_preferences`, because the items with the most rows would otherwise dominate the cohort
questions. Most items have only one patient, however, so that choice is among the items with as many
patients as the template's `SupportRule` names.
"""

import numpy as np

from stages.common.arrays import BoolArray, FloatArray, IntArray
from stages.common.hashing import sample_uniform, scale_to_indices, scale_to_weighted_indices
from stages.sampling.batch import Batch
from stages.sampling.item_preferences import compute_stratum_weights

# A count may be about any item, so this fraction of its candidates is drawn among all of them.
UNRESTRICTED_COUNT_FRACTION = 0.1


def sample_visual_values(batch: Batch) -> Batch:
    """Set `batch.strata` to each candidate's finding or item, if the template has such a slot.

    Stage 5 then samples the candidate's witness from the rows that have this value.
    """
    if not (role := batch.stratified_role):
        return batch
    weights = compute_stratum_weights(batch)
    options = np.arange(batch.get_first_witness_index(role).stratum_count)
    if weights is not None:
        options = options[weights > 0]

    strata = np.zeros(len(batch), np.int64)
    is_unrestricted = np.ones(len(batch), np.bool_)
    if len(supported := _filter_supported_strata(batch, role, options)):
        fraction = 0 if batch.template.support.is_required else UNRESTRICTED_COUNT_FRACTION
        is_unrestricted = batch.sample_fractions("unrestricted item") < fraction
        mask = ~is_unrestricted
        strata[mask] = _sample_strata(batch, mask, supported, weights, "supported item")
    strata[is_unrestricted] = _sample_strata(batch, is_unrestricted, options, weights, "finding")
    batch.strata = strata
    return batch


def _sample_strata(
    batch: Batch, mask: BoolArray, options: IntArray, weights: FloatArray | None, purpose: str
) -> IntArray:
    """Return one of `options` for each candidate in `mask`. `weights` covers all strata."""
    fractions = sample_uniform(batch.paired_random_keys[mask], purpose)
    indices = scale_to_indices(fractions, len(options))
    if weights is not None:
        is_weighted = batch.uses_item_weights[mask]
        indices[is_weighted] = scale_to_weighted_indices(fractions[is_weighted], weights[options])
    return options[indices]


def _filter_supported_strata(batch: Batch, role: str, strata: IntArray) -> IntArray:
    """Return the `strata` with enough patients. The result is empty if no restriction applies."""
    assert batch.first_witness
    pool, min_patients = batch.get_pool(batch.first_witness), batch.template.support.min_patients
    if min_patients == 1 or "patient" not in pool.frame:
        return np.zeros(0, np.int64)
    return strata[pool.get_patient_counts(role)[strata] >= min_patients]
