"""Read the OMOP Common Data Model (CDM) 5.3 or 5.4, keeping its table and column names."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import SourceLayout, TableSpec
from generator.sources.common.missing_stays import add_missing_stays
from generator.sources.common.time_precision import apply_detected_precision
from generator.sources.omop import concepts, events, persons, raw_tables
from templates.language.schema_map import load_builtin_map

MEASUREMENT_VALUE_COLUMNS = ("value_as_number", "unit", "range_low", "range_high", "category")
TABLE_SPECS = {
    "person": TableSpec(patient_sql="person_id"),
    "death": TableSpec(
        patient_sql="person_id", time_sql="death_date", irregularities=persons.DEATH_IRREGULARITIES
    ),
    "visit_occurrence": TableSpec(
        patient_sql="person_id",
        time_sql="visit_start_datetime",
        masked_columns_by_end_time={"visit_end_datetime": ("discharged_to_concept_id",)},
        irregularities=persons.VISIT_IRREGULARITIES,
    ),
    "condition_occurrence": TableSpec(
        patient_sql="person_id",
        time_sql="condition_start_datetime",
        shuffle_columns=("condition_concept_id",),
        irregularities=events.CONDITION_IRREGULARITIES,
    ),
    "procedure_occurrence": TableSpec(
        patient_sql="person_id",
        time_sql="procedure_datetime",
        shuffle_columns=("procedure_concept_id",),
        irregularities=events.PROCEDURE_IRREGULARITIES,
    ),
    "drug_exposure": TableSpec(
        patient_sql="person_id",
        time_sql="drug_exposure_start_datetime",
        shuffle_columns=("drug_concept_id", "route_concept_id"),
        irregularities=events.DRUG_IRREGULARITIES,
    ),
    "measurement": TableSpec(
        patient_sql="person_id",
        time_sql="measurement_datetime",
        shuffle_columns=("measurement_concept_id", *MEASUREMENT_VALUE_COLUMNS),
        irregularities=events.MEASUREMENT_IRREGULARITIES,
    ),
    "concept": TableSpec(),
}


def read_source(context: BuildContext) -> SourceLayout:
    """Sample the cohort, create its OMOP tables, and return their layout."""
    raw_tables.load_raw_tables(context)
    schema_map = load_builtin_map("omop")
    is_admission_sql = schema_map.kinds["admission"].where or "true"
    concepts.create_concept_table(context)
    persons.create_person_tables(context, is_admission_sql)
    events.create_event_tables(context, is_admission_sql)
    concepts.delete_unused_concepts(context, list(TABLE_SPECS))
    context.db.execute("DROP SCHEMA raw CASCADE")
    kinds = {
        name: apply_detected_precision(context, name, kind)
        for name, kind in schema_map.kinds.items()
    }
    return SourceLayout(
        schema_map.model_copy(update={"kinds": kinds}),
        add_missing_stays(context, TABLE_SPECS, "visit_occurrence", "visit_occurrence_id"),
        post_shift_statements=(persons.UPDATE_AGES_SQL,),
    )
