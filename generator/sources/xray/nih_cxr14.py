"""Read NIH ChestX-ray14, a label table whose studies have an order but no dates."""

from dataclasses import replace
from pathlib import Path

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout
from generator.sources.xray.label_table import read_label_table
from templates.common.errors import EhrqaError

# The other 13 findings keep NIH's names. "Mass" and "Emphysema", for example, do not mean exactly
# the same as the nearest Chest ImaGenome labels.
FINDING_RENAMES = {"effusion": "pleural effusion"}


def read_source(context: BuildContext) -> SourceLayout:
    """Read the label file that `--data` names or contains, and return the layout of its tables."""
    path = _find_label_file(context.options.data_path)
    layout = read_label_table(context, path, "nih-cxr14", FINDING_RENAMES)
    return replace(layout, schema_map=layout.schema_map.model_copy(update={"deidentified": True}))


def _find_label_file(data_path: Path) -> Path:
    if data_path.is_file():
        return data_path
    label_paths = [
        path for path in data_path.glob("*") if path.name.lower().startswith("data_entry_2017")
    ]
    if not label_paths:
        raise EhrqaError(
            f"{data_path}: Data_Entry_2017_v2020.csv was not found. "
            "Set --data to that file or to its directory."
        )
    # The 2020 revision, which corrects the order of the studies, sorts last.
    return max(label_paths, key=lambda path: path.name.lower())
