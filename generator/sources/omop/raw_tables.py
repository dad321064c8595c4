"""Sample the OMOP cohort, and load its rows into the schema `raw`."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.raw_loader import RawTableLoader, build_column_types

V53_COLUMN_BY_V54_COLUMN = {
    "admitted_from_concept_id": "admitting_source_concept_id",
    "discharged_to_concept_id": "discharge_to_concept_id",
}
_LOCATION_COLUMNS = " ".join([*V53_COLUMN_BY_V54_COLUMN, *V53_COLUMN_BY_V54_COLUMN.values()])
# (required columns, optional columns). Every table also has `person_id`.
COLUMN_TYPES_BY_TABLE = {
    "person": (
        build_column_types(integers="gender_concept_id year_of_birth"),
        build_column_types(integers="month_of_birth day_of_birth"),
    ),
    "death": (
        build_column_types(timestamps="death_date"),
        build_column_types(timestamps="death_datetime"),
    ),
    "visit_occurrence": (
        build_column_types(
            integers="visit_occurrence_id visit_concept_id",
            timestamps="visit_start_date visit_end_date",
        ),
        build_column_types(
            integers=f"visit_type_concept_id {_LOCATION_COLUMNS}",
            timestamps="visit_start_datetime visit_end_datetime",
            strings="discharged_to_source_value discharge_to_source_value",
        ),
    ),
    "condition_occurrence": (
        build_column_types(
            integers="condition_occurrence_id condition_concept_id",
            timestamps="condition_start_date",
        ),
        build_column_types(
            integers="""visit_occurrence_id condition_source_concept_id condition_status_concept_id
                condition_type_concept_id""",
            timestamps="condition_start_datetime",
            strings="condition_source_value condition_status_source_value",
        ),
    ),
    "procedure_occurrence": (
        build_column_types(
            integers="procedure_occurrence_id procedure_concept_id", timestamps="procedure_date"
        ),
        build_column_types(
            integers="visit_occurrence_id procedure_source_concept_id",
            timestamps="procedure_datetime",
            strings="procedure_source_value",
        ),
    ),
    "drug_exposure": (
        build_column_types(
            integers="drug_exposure_id drug_concept_id", timestamps="drug_exposure_start_date"
        ),
        build_column_types(
            integers="""visit_occurrence_id route_concept_id drug_source_concept_id
                drug_type_concept_id""",
            timestamps="""drug_exposure_start_datetime drug_exposure_end_date
                drug_exposure_end_datetime""",
            strings="drug_source_value",
        ),
    ),
    "measurement": (
        build_column_types(
            integers="measurement_id measurement_concept_id", timestamps="measurement_date"
        ),
        build_column_types(
            integers="""visit_occurrence_id unit_concept_id operator_concept_id
                measurement_source_concept_id""",
            timestamps="measurement_datetime",
            doubles="value_as_number range_low range_high",
            strings="unit_source_value measurement_source_value value_source_value",
        ),
    ),
}
OPTIONAL_CONCEPT_COLUMN_TYPES = build_column_types(
    strings="domain_id vocabulary_id concept_class_id concept_code"
)


def load_raw_tables(context: BuildContext) -> None:
    """Sample the cohort, and load its rows and the concepts that they reference into `raw`."""
    loader = RawTableLoader(context)
    loader.check_table_dependencies({"person": ["concept"]})
    _load_patient_table(loader, "person", key_columns=["person_id"])
    context.sample_cohort("SELECT person_id FROM raw.person")
    for table in COLUMN_TYPES_BY_TABLE:
        if table != "person":
            key_columns = [] if table == "death" else [f"{table}_id"]  # `death` has no id column
            _load_patient_table(loader, table, key_columns)
    _load_referenced_concepts(loader)


def _load_patient_table(loader: RawTableLoader, table: str, key_columns: list[str]) -> None:
    """Load all rows of `person`, or the rows of another table without the unsampled patients'."""
    required_types, optional_types = COLUMN_TYPES_BY_TABLE[table]
    is_person = table == "person"
    loader.load_table(
        table,
        build_column_types(integers="person_id") | required_types | optional_types,
        required=is_person,
        optional_columns=optional_types,
        exclude_filters=None if is_person else {"person_id": "FROM candidate EXCEPT FROM cohort"},
        key_columns=key_columns,
    )


def _load_referenced_concepts(loader: RawTableLoader) -> None:
    concept_ids_sql = " UNION ".join(
        f"SELECT {column} FROM raw.{table}"
        for table, (required_types, optional_types) in COLUMN_TYPES_BY_TABLE.items()
        for column in required_types | optional_types
        if column.endswith("_concept_id")
    )
    required_types = build_column_types(integers="concept_id", strings="concept_name")
    loader.load_table(
        "concept",
        required_types | OPTIONAL_CONCEPT_COLUMN_TYPES,
        optional_columns=OPTIONAL_CONCEPT_COLUMN_TYPES,
        include_filters={"concept_id": concept_ids_sql},
        key_columns=["concept_id"],
        unquoted_tsv=True,
    )
