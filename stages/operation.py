"""Stage 3, operation values: choose an age group, an aggregate, a comparison, a rank and so on."""

from stages.sampling.batch import Batch


def sample_operations(batch: Batch) -> Batch:
    """Set `batch.slot_indices` to a uniform choice for each operation slot.

    Operations that select events by time, such as "second", are left to stage 4.
    """
    for name, slot in batch.template.operation_slots.items():
        if not slot.is_time_filter:
            batch.slot_indices[name] = batch.sample_indices(len(slot.choices), "operation", name)
    return batch
