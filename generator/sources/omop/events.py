"""Create the OMOP tables of conditions, procedures, drug exposures and measurements."""

from collections.abc import Mapping
from functools import partial

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.omop.concepts import (
    POSSIBLE_CONCEPTS_COLUMN,
    build_has_name_sql,
    build_repair_concepts_sql,
)
from generator.sources.omop.persons import MAY_BE_ADMISSION_COLUMN
from generator.sources.omop.times import (
    build_contradicted_time_irregularity,
    build_time_columns_sql,
)

# Standard concept ids. The comments give their LOINC codes.
CONCEPT_IDS_BY_CATEGORY = {
    "vital sign": (
        3027018,  # 8867-4, heart rate
        3024171,  # 9279-1, respiratory rate
        3020891,  # 8310-5, body temperature
        40762499,  # 59408-5, oxygen saturation by pulse oximetry
        3016502,  # 2708-6, oxygen saturation
        3004249,  # 8480-6, systolic blood pressure
        3012888,  # 8462-4, diastolic blood pressure
        3027598,  # 8478-0, mean blood pressure
    ),
    "weight": (3025315, 3013762),  # 29463-7, 3141-9
    "height": (3036277, 3023540),  # 8302-2, 3137-7
}
EQUALS_OPERATOR_CONCEPT_ID = 4172703  # any other operator makes the number a bound, as in "< 5"
PRELIMINARY_DIAGNOSIS_CONCEPT_ID = 32899
# An administration record, a medication list and a patient's own report, in the current vocabulary
# of types and in the one before it.
NON_PRESCRIPTION_TYPE_CONCEPT_IDS = (32818, 32830, 32865, 38000178, 38000179, 38000180, 44787730)

_IS_DOUBTFUL = f"{INTERNAL_COLUMN_PREFIX}is_doubtful"
_IS_BOUND = f"{INTERNAL_COLUMN_PREFIX}is_bound"
_REFUTED_PATTERN = r"ruled.out|refuted|excluded|in.error"
_UNCONFIRMED_PATTERN = (
    r"rule.?out|r/o|suspect|possible|probable|provisional|preliminary|differential|working"
    r"|unconfirmed|history of"
)
_NON_PRESCRIPTION_PATTERN = r"administ|self.report|medication list"

_CATEGORY_WHEN_CLAUSES_SQL = " ".join(
    f"WHEN measurement_concept_id IN {concept_ids} THEN '{category}'"
    for category, concept_ids in CONCEPT_IDS_BY_CATEGORY.items()
)
_MEASUREMENT_CATEGORY_SQL = f"""CASE
    {_CATEGORY_WHEN_CLAUSES_SQL}
    WHEN concept.concept_id IS NULL THEN NULL
    WHEN concept.concept_class_id = 'lab test' THEN 'lab'
    WHEN concept.vocabulary_id IS DISTINCT FROM 'loinc'
        AND bool_or(value_as_number IS NOT NULL) OVER (PARTITION BY concept.concept_id) THEN 'lab'
    ELSE 'other'
END"""
_MEASUREMENT_UNIT_SQL = """coalesce(
    (SELECT plain(units.concept_code) FROM concept AS units
        WHERE units.concept_id = unit_concept_id),
    plain(unit_source_value)
)"""
_IS_BOUND_SQL = f"""(
    operator_concept_id NOT IN (0, {EQUALS_OPERATOR_CONCEPT_ID})
    OR regexp_matches(value_source_value, '^[<>≤≥]')
) IS TRUE"""


def _build_event_irregularities(prefix: str, time_prefix: str) -> tuple[Irregularity, ...]:
    concept_column = f"{prefix}_concept_id"
    return (
        build_contradicted_time_irregularity(time_prefix),
        Irregularity(
            "an event whose concept is 0 or unknown",
            f"coalesce({concept_column}, 0) NOT IN (SELECT concept_id FROM concept)",
            (concept_column,),
            "keep",
            possible_values_sql={concept_column: POSSIBLE_CONCEPTS_COLUMN},
        ),
        Irregularity(
            "a visit that may be a hospital stay",
            f"""visit_occurrence_id IS NOT NULL AND visit_occurrence_id NOT IN (
                SELECT visit_occurrence_id FROM visit_occurrence
                WHERE NOT {MAY_BE_ADMISSION_COLUMN})""",
            ("admission_id",),
            possible_values_sql={"admission_id": "[visit_occurrence_id]"},
        ),
    )


CONDITION_IRREGULARITIES = (
    *_build_event_irregularities("condition", "condition_start"),
    Irregularity("a suspected or past diagnosis", _IS_DOUBTFUL, action="drop"),
)
PROCEDURE_IRREGULARITIES = _build_event_irregularities("procedure", "procedure")
DRUG_IRREGULARITIES = (
    *_build_event_irregularities("drug", "drug_exposure_start"),
    build_contradicted_time_irregularity("drug_exposure_end"),
    Irregularity(
        "a drug exposure with no end time",
        "drug_exposure_end_datetime IS NULL",
        ("drug_exposure_end_datetime",),
        time_range_sql=("drug_exposure_start_datetime", "NULL"),
    ),
    Irregularity("a drug exposure that is not a prescription", _IS_DOUBTFUL, action="keep"),
)
MEASUREMENT_IRREGULARITIES = (
    *_build_event_irregularities("measurement", "measurement"),
    Irregularity(
        "an event whose concept is 0 or unknown",
        "category IS NULL",
        ("category",),
        possible_values_sql={
            "category": f"""
                SELECT list(DISTINCT named.category)
                FROM (SELECT DISTINCT measurement_concept_id, category FROM measurement) AS named
                WHERE list_contains(r.{POSSIBLE_CONCEPTS_COLUMN}, named.measurement_concept_id)"""
        },
    ),
    Irregularity("a result that is a bound", _IS_BOUND, ("value_as_number",)),
)


def create_event_tables(context: BuildContext, is_admission_sql: str) -> None:
    """Create the four event tables. Requires the tables `concept` and `visit_occurrence`.

    `is_admission_sql` is a condition on `visit_occurrence`. An event has an `admission_id` only if
    its visit satisfies it.
    """
    create_event_table = partial(_create_event_table, context, is_admission_sql)
    create_event_table(
        "condition_occurrence",
        "condition",
        "condition_start",
        derived_columns=(
            f"{_build_has_status_sql(_REFUTED_PATTERN)} AS is_refuted",
            f"""condition_status_concept_id = {PRELIMINARY_DIAGNOSIS_CONCEPT_ID}
                OR {_build_has_status_sql(_UNCONFIRMED_PATTERN)} AS {_IS_DOUBTFUL}""",
        ),
        drop_rules={"ruled out, or entered in error": "is_refuted"},
        extra_columns=(_IS_DOUBTFUL,),
    )
    create_event_table("procedure_occurrence", "procedure", "procedure")
    create_event_table(
        "drug_exposure",
        "drug",
        "drug_exposure_start",
        extra_columns=(
            build_time_columns_sql("drug_exposure_end"),
            "route_concept_id",
            f"""drug_type_concept_id IN {NON_PRESCRIPTION_TYPE_CONCEPT_IDS}
                OR {build_has_name_sql("drug_type_concept_id", _NON_PRESCRIPTION_PATTERN)}
                AS {_IS_DOUBTFUL}""",
        ),
    )
    create_event_table(
        "measurement",
        "measurement",
        "measurement",
        derived_columns=(
            f"{_MEASUREMENT_UNIT_SQL} AS unit",
            f"{_MEASUREMENT_CATEGORY_SQL} AS category",
        ),
        extra_columns=(
            "value_as_number, unit, range_low, range_high, category",
            f"{_IS_BOUND_SQL} AS {_IS_BOUND}",
        ),
    )


def _build_has_status_sql(pattern: str) -> str:
    """Return the condition that a condition's status or type matches `pattern`."""
    return f"""(
        regexp_matches(lower(condition_status_source_value), '{pattern}')
        OR {build_has_name_sql("condition_status_concept_id", pattern)}
        OR {build_has_name_sql("condition_type_concept_id", pattern)})"""


def _create_event_table(
    context: BuildContext,
    is_admission_sql: str,
    table: str,
    concept_prefix: str,
    time_prefix: str,
    *,
    derived_columns: tuple[str, ...] = (),
    drop_rules: Mapping[str, str] | None = None,
    extra_columns: tuple[str, ...] = (),
) -> None:
    """Create `table` from the raw events.

    `derived_columns` are evaluated before rows are dropped, and can read the event's `concept`.
    `extra_columns` are evaluated afterwards, and follow the columns that all event tables have.
    """
    concept_column = f"{concept_prefix}_concept_id"
    input_columns = ["events.*, admission.visit_occurrence_id AS admission_id", *derived_columns]
    output_columns = [
        f"{table}_id, person_id, {concept_column}, {build_time_columns_sql(time_prefix)}",
        f"visit_occurrence_id, admission_id, {POSSIBLE_CONCEPTS_COLUMN}",
        *extra_columns,
    ]
    context.create_filtered_table(
        table,
        f"""
        SELECT {", ".join(input_columns)}
        FROM {build_repair_concepts_sql(table, concept_prefix)} AS events
        LEFT JOIN concept ON concept.concept_id = {concept_column}
        LEFT JOIN (
            SELECT person_id, visit_occurrence_id FROM visit_occurrence WHERE {is_admission_sql}
        ) AS admission USING (person_id, visit_occurrence_id)
        """,
        drop_rules or {},
        ", ".join(output_columns),
    )
