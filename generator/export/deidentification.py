"""Refuse to release questions whose ids, dates and values may identify a patient."""

from pathlib import Path

from generator.storage.database import DatabaseDescription, open_database
from generator.storage.manifest import Manifest
from templates.common.errors import EhrqaError
from templates.language.loader import is_path_selector

# The sample hospital is synthetic, and the publishers of the others de-identify them.
_DEIDENTIFIED_SOURCES = ("sample", "mimic-iv", "mimic-iii", "eicu", "nih-cxr14")


def require_deidentified_source(dataset_directory: Path, manifest: Manifest) -> None:
    """Raise `EhrqaError` unless all that the questions can quote is declared as de-identified."""
    description = open_database(dataset_directory).description
    if not _is_declared_deidentified(description):
        raise EhrqaError(
            f"{dataset_directory}: a release publishes patient ids, dates and values in its "
            f"questions and queries, and the source '{description.source}' is not declared as "
            "de-identified. If they identify nobody, pass --deidentified, or set `deidentified: "
            "true` in your map and generate again. Shifting dates does not de-identify a source."
        )
    # A map does not cover the notes that `--notes` adds. The built-in templates quote notes only in
    # modalities that cannot be released, but a user's template may do so in any modality.
    selectors = manifest.recipe.get("templates") or ()
    if "--notes" in description.build_flags and any(map(is_path_selector, selectors)):
        raise EhrqaError(
            f"{dataset_directory}: your templates can quote the notes from --notes, which are not "
            "declared as de-identified. If they identify nobody, pass --deidentified."
        )


def _is_declared_deidentified(description: DatabaseDescription) -> bool:
    if "deidentified" in description.schema_map.model_fields_set:
        return description.schema_map.deidentified
    # Release 0.2.0 did not store the key. A user's map can have any name, so `description.source`
    # is ambiguous, but the build flags have the map's filename.
    return description.build_flags[:2] in [["--source", name] for name in _DEIDENTIFIED_SOURCES]
