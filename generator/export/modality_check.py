"""Check that a data set has questions of the one modality that a format exports."""

from pathlib import Path

from generator.storage.manifest import read_manifest
from templates.common.errors import EhrqaError


def require_modality(dataset_directory: Path, modality: str) -> None:
    """Raise `EhrqaError` unless the data set has questions of `modality`."""
    if not read_manifest(dataset_directory).has_modality(modality):
        raise EhrqaError(
            f"{dataset_directory}: the data set has no {modality} questions. Generate them with "
            f"`ehrqa generate --modality {modality}`."
        )
