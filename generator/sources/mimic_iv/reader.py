"""Read MIMIC-IV 2.2 or 3.x into the 17 clinical tables of EHRSQL and EHRXQA."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import CostTableSpec, SourceLayout, TableSpec
from generator.sources.common.missing_stays import add_missing_stays
from generator.sources.mimic_iv import (
    fluids,
    hospital_events,
    icu_events,
    labs,
    microbiology,
    raw_tables,
    stays,
)
from templates.language.schema_map import load_builtin_map


def _build_event_table_spec(
    time_column: str,
    irregularities: tuple[Irregularity, ...],
    *,
    recorded_time_column: str | None = None,
    shuffle_columns: tuple[str, ...] = (),
    shuffle_group_column: str | None = None,
) -> TableSpec:
    return TableSpec(
        patient_sql="subject_id",
        time_sql=time_column,
        recorded_time_sql=recorded_time_column,
        row_id_column="row_id",
        shuffle_columns=shuffle_columns,
        shuffle_group_column=shuffle_group_column,
        irregularities=irregularities,
    )


LOOKUP_TABLE_SPEC = TableSpec(row_id_column="row_id")
TABLE_SPECS = {
    "patients": TableSpec(
        patient_sql="subject_id",
        row_id_column="row_id",
        irregularities=stays.PATIENT_IRREGULARITIES,
    ),
    "admissions": TableSpec(
        patient_sql="subject_id",
        time_sql="admittime",
        masked_columns_by_end_time={"dischtime": ("discharge_location", "hospital_expire_flag")},
        row_id_column="row_id",
        irregularities=stays.ADMISSION_IRREGULARITIES,
    ),
    "icustays": TableSpec(
        patient_sql="subject_id",
        time_sql="intime",
        masked_columns_by_end_time={"outtime": ("last_careunit",)},
        row_id_column="row_id",
    ),
    "transfers": _build_event_table_spec("intime", stays.TRANSFER_IRREGULARITIES),
    "diagnoses_icd": _build_event_table_spec(
        "charttime",
        (hospital_events.build_untitled_code_irregularity("d_icd_diagnoses"),),
        recorded_time_column=hospital_events.CODED_TIME_COLUMN,
        shuffle_columns=("icd_code",),
    ),
    "procedures_icd": _build_event_table_spec(
        "charttime",
        (hospital_events.build_untitled_code_irregularity("d_icd_procedures"),),
        shuffle_columns=("icd_code",),
    ),
    "prescriptions": _build_event_table_spec(
        "starttime",
        hospital_events.PRESCRIPTION_IRREGULARITIES,
        shuffle_columns=(
            *("drug", "dose_val_rx", "dose_unit_rx", "route", "dose_text"),
            *("prod_strength", "form_val_disp", "form_unit_disp"),
        ),
    ),
    "labevents": _build_event_table_spec(
        "charttime",
        labs.IRREGULARITIES,
        shuffle_columns=(
            *("itemid", "valuenum", "valueuom", "value_text"),
            *("ref_range_lower", "ref_range_upper"),
        ),
    ),
    "microbiologyevents": _build_event_table_spec(
        "charttime",
        microbiology.IRREGULARITIES,
        recorded_time_column=microbiology.RECORDED_TIME_COLUMN,
        shuffle_columns=("spec_type_desc", "test_name", "org_name", "test_id"),
        shuffle_group_column="specimen_id",
    ),
    "chartevents": _build_event_table_spec(
        "charttime",
        icu_events.CHART_IRREGULARITIES,
        shuffle_columns=("itemid", "valuenum", "valueuom"),
    ),
    "inputevents": _build_event_table_spec(
        "starttime",
        fluids.INTAKE_IRREGULARITIES,
        shuffle_columns=("itemid", "totalamount"),
    ),
    "outputevents": _build_event_table_spec("charttime", (), shuffle_columns=("itemid", "value")),
    "d_icd_diagnoses": LOOKUP_TABLE_SPEC,
    "d_icd_procedures": LOOKUP_TABLE_SPEC,
    "d_labitems": LOOKUP_TABLE_SPEC,
    "d_items": LOOKUP_TABLE_SPEC,
}

# Prices depend on the title, because an ICD-9 and an ICD-10 code can denote the same diagnosis.
_ICD_TITLE_SQL = """coalesce((
    SELECT dictionary.long_title FROM d_icd_{event_type} AS dictionary
    WHERE dictionary.icd_code = {event_type}_icd.icd_code), icd_code)"""
COST_SPEC = CostTableSpec(
    patient_column="subject_id",
    visit_column="hadm_id",
    item_sql_by_table={
        "diagnoses_icd": _ICD_TITLE_SQL.format(event_type="diagnoses"),
        "procedures_icd": _ICD_TITLE_SQL.format(event_type="procedures"),
        "prescriptions": "drug",
        "labevents": "itemid",
    },
    typical_price_by_table={
        "diagnoses_icd": 150,
        "procedures_icd": 2000,
        "prescriptions": 30,
        "labevents": 15,
    },
)


def read_source(context: BuildContext) -> SourceLayout:
    """Sample the cohort, create its MIMIC-IV tables, and return their layout."""
    with raw_tables.load_raw_tables(context):
        stays.create_stay_tables(context)
        hospital_events.create_hospital_event_tables(context)
        microbiology.create_microbiology_table(context)
        labs.create_lab_tables(context)
    icu_events.create_icu_event_tables(context)
    context.db.execute("DROP SCHEMA raw CASCADE")
    specs = add_missing_stays(context, TABLE_SPECS, "admissions", "hadm_id")
    return SourceLayout(
        load_builtin_map("mimic-iv"),
        add_missing_stays(context, specs, "icustays", "stay_id"),
        post_shift_statements=(stays.UPDATE_AGES_SQL,),
        cost_spec=COST_SPEC,
    )
