"""Read the eICU Collaborative Research Database 2.0 into EHRSQL's tables."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import CostTableSpec, SourceLayout
from generator.sources.common.raw_loader import RawTableLoader
from generator.sources.eicu import entries, fluids, laboratory, medications, stays, vital_signs
from generator.sources.eicu.stay_irregularities import PATIENT_TABLE_SPEC
from templates.language.schema_map import load_builtin_map

TABLE_SPECS = {
    "patient": PATIENT_TABLE_SPEC,
    **entries.TABLE_SPECS,
    **laboratory.TABLE_SPECS,
    "medication": medications.MEDICATION_TABLE_SPEC,
    "intakeoutput": fluids.INTAKE_OUTPUT_TABLE_SPEC,
    **vital_signs.TABLE_SPECS,
}
COST_SPEC = CostTableSpec(
    patient_column="uniquepid",
    visit_column="patienthealthsystemstayid",
    item_sql_by_table={
        "diagnosis": "diagnosisname",
        "treatment": "treatmentname",
        "medication": "drugname",
        "lab": "labname",
    },
    typical_price_by_table={"diagnosis": 150, "treatment": 500, "medication": 30, "lab": 15},
    column_renames={"row_id": "costid", "event_type": "eventtype", "event_id": "eventid"},
)


def read_source(context: BuildContext) -> SourceLayout:
    """Sample the cohort, create its eICU tables, and return their layout."""
    loader = RawTableLoader(context)
    stays.create_patient_table(context, loader)
    entries.create_entry_tables(context, loader)
    laboratory.create_laboratory_tables(context, loader)
    medications.create_medication_table(context, loader)
    fluids.create_intake_output_table(context, loader)
    vital_signs.create_vital_sign_tables(context, loader)
    context.db.execute("DROP SCHEMA raw CASCADE")
    return SourceLayout(load_builtin_map("eicu"), TABLE_SPECS, cost_spec=COST_SPEC)
