"""Notes as a standalone source: `--source notes`, `brat`, `maccrobat` or `i2b2`."""

import polars as pl

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout
from generator.sources.notes.label_map import list_builtin_label_maps
from generator.sources.notes.patient_assignment import assign_missing_patient_ids
from generator.sources.notes.table_builder import NoteTableBuilder
from templates.common.errors import EhrqaError
from templates.common.paths import BUILTIN_MAPS_DIRECTORY
from templates.common.yaml_file import read_yaml
from templates.language.schema_map import Kind, SchemaMap


def read_source(context: BuildContext) -> SourceLayout:
    """Read the notes under `--data`, sample the cohort, and create the cohort's note tables."""
    source = context.options.source
    if context.options.notes:
        raise EhrqaError(
            f"--notes does not apply to --source {source}, which reads its notes from --data. "
            "Remove --notes."
        )
    builtin_map_name = source if source in list_builtin_label_maps() else None
    table_builder = NoteTableBuilder(context)
    notes = table_builder.read_notes(context.options.data_path, builtin_map_name)
    assign_missing_patient_ids(notes)

    patients = pl.DataFrame({"patient": [note.patient_id for note in notes]})
    context.db.register("_note_patient", patients.to_arrow())
    context.sample_cohort("FROM _note_patient", default_size=None)
    cohort = {patient_id for (patient_id,) in context.db.sql("FROM cohort").fetchall()}
    cohort_notes = [note for note in notes if note.patient_id in cohort]

    tables = table_builder.create_tables(cohort_notes, prescriptions_by_note={})
    schema_map = SchemaMap(name=source, kinds=load_note_kinds())
    return SourceLayout(schema_map, tables, should_shift_times=False)


def load_note_kinds() -> dict[str, Kind]:
    """Load the schema map entries of the note tables."""
    return read_yaml(BUILTIN_MAPS_DIRECTORY / "parts" / "notes.yaml").parse_as(dict[str, Kind])
