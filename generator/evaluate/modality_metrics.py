"""Metrics that only some modalities need. Their modules are imported on first use."""

from collections.abc import Callable
from typing import Any

from generator.storage.records import Record
from templates.common.modalities import NOTE_MODALITIES
lazy from generator.notes import metrics as note_metrics
lazy from generator.vqa_rad import metrics as vqa_rad_metrics

# Takes a record and the predicted answer (None if there is none), and returns metrics from 0 to 1
# by name. The key "correct" overrides the default answer comparison. The keys "is:<class>" and
# "said:<class>" indicate the true and the predicted class, from which macro_f1 is computed.
type MetricFunction = Callable[[Record, Any], dict[str, float]]

# Each lambda defers its lazy import.
METRIC_FUNCTION_BY_MODALITY: dict[str, MetricFunction] = {
    "vqa-rad": lambda record, answer: vqa_rad_metrics.compute_metrics(record, answer),
    **dict.fromkeys(
        NOTE_MODALITIES,
        lambda record, answer: note_metrics.compute_note_metrics(record, answer),
    ),
}

# Modality-specific record fields by which scores are also broken down.
EXTRA_GROUP_FIELDS = (
    "question_type",
    "answer_form",
    "image_organ",
    "subset",
    "agreement",
)
