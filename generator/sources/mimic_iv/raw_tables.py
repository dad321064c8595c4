"""Sample the MIMIC-IV cohort, and load its rows into the schema `raw` in one pass per file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from generator.sources.common.build_context import BuildContext
from generator.sources.common.measures import MEASURE_SPECS
from generator.sources.common.raw_loader import RawTableLoader, build_column_types

_VISIT_ID_COLUMNS = "subject_id hadm_id"
_STAY_ID_COLUMNS = "subject_id hadm_id stay_id"
COLUMN_TYPES_BY_TABLE = {
    "patients": build_column_types(
        integers="subject_id anchor_age anchor_year", timestamps="dob dod", strings="gender"
    ),
    "admissions": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} hospital_expire_flag",
        timestamps="admittime dischtime deathtime edregtime",
        strings="""admission_type admission_location discharge_location insurance language
            marital_status""",
    ),
    "icustays": build_column_types(
        integers=_STAY_ID_COLUMNS,
        timestamps="intime outtime",
        strings="first_careunit last_careunit",
    ),
    "transfers": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} transfer_id",
        timestamps="intime outtime",
        strings="eventtype careunit",
    ),
    "diagnoses_icd": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} icd_version", strings="icd_code"
    ),
    "procedures_icd": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} icd_version", timestamps="chartdate", strings="icd_code"
    ),
    "prescriptions": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} pharmacy_id",
        timestamps="starttime stoptime",
        strings="""drug_type drug dose_val_rx dose_unit_rx route prod_strength form_val_disp
            form_unit_disp poe_id""",
    ),
    "labevents": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} itemid",
        timestamps="charttime",
        doubles="valuenum ref_range_lower ref_range_upper",
        strings="value valueuom comments",
    ),
    "microbiologyevents": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} micro_specimen_id",
        timestamps="chartdate charttime storedate storetime",
        strings="spec_type_desc test_name org_name comments",
    ),
    "chartevents": build_column_types(
        integers=f"{_STAY_ID_COLUMNS} itemid",
        timestamps="charttime",
        doubles="valuenum",
        strings="value",
    ),
    "inputevents": build_column_types(
        integers=f"{_STAY_ID_COLUMNS} itemid",
        timestamps="starttime endtime",
        doubles="amount",
        strings="amountuom statusdescription",
    ),
    "outputevents": build_column_types(
        integers=f"{_STAY_ID_COLUMNS} itemid",
        timestamps="charttime",
        doubles="value",
        strings="valueuom",
    ),
    "d_icd_diagnoses": build_column_types(integers="icd_version", strings="icd_code long_title"),
    "d_icd_procedures": build_column_types(integers="icd_version", strings="icd_code long_title"),
    "d_labitems": build_column_types(integers="itemid", strings="label fluid category"),
    "d_items": build_column_types(integers="itemid", strings="label abbreviation linksto category"),
}
OPTIONAL_COLUMNS = (
    *("deathtime", "storedate", "storetime", "statusdescription", "comments"),
    *("pharmacy_id", "poe_id", "prod_strength", "form_val_disp", "form_unit_disp"),
)
# Only the sample hospital has `dob`.
OPTIONAL_COLUMNS_BY_TABLE = {"patients": ("dob",), "chartevents": ("value",)}
KEY_COLUMNS_BY_TABLE = {
    "patients": ["subject_id"],
    "admissions": ["hadm_id"],
    "icustays": ["stay_id"],
    "d_icd_diagnoses": ["icd_code", "icd_version"],
    "d_icd_procedures": ["icd_code", "icd_version"],
    "d_labitems": ["itemid"],
    "d_items": ["itemid"],
}
# Seven in eight rows of `chartevents` belong to other items, and need not be parsed in full.
_MEASURE_ITEM_IDS = [item_id for measure in MEASURE_SPECS for item_id in measure.item_ids]
FULL_ROW_FILTER_BY_TABLE = {"chartevents": ("itemid", ", ".join(map(str, _MEASURE_ITEM_IDS)))}
REQUIRED_TABLES = ("patients", "admissions")
# Sampling reads these tables, so they are loaded first and for all patients.
SAMPLING_TABLES = (*REQUIRED_TABLES, "icustays")


def build_table_dependencies(icu_event_tables: Iterable[str]) -> dict[str, list[str]]:
    """Return the tables that each event table requires. MIMIC-III has other `icu_event_tables`."""
    return {
        "diagnoses_icd": ["d_icd_diagnoses"],
        "procedures_icd": ["d_icd_procedures"],
        "labevents": ["d_labitems"],
        **{table: ["d_items", "icustays"] for table in icu_event_tables},
    }


def sample_cohort(context: BuildContext, candidates_sql: str, schema: str) -> None:
    """Sample the table `cohort` from the patients that `candidates_sql` selects.

    Even a small cohort includes some patients with a stay of over a day in `{schema}.icustays`.
    """
    context.sample_cohort(
        candidates_sql,
        required_subset_sql=(
            f"SELECT subject_id FROM {schema}.icustays WHERE outtime > intime + INTERVAL 1 DAY"
        ),
    )


@contextmanager
def load_raw_tables(context: BuildContext) -> Iterator[None]:
    """Sample the cohort, and load its rows into the schema `raw`.

    `raw.chartevents` exists only after the `with` block. Its file is larger than all others
    together, and gzip uses one core, so it loads in the background while the block runs.
    """
    loader = RawTableLoader(context)
    loader.check_table_dependencies(
        build_table_dependencies(["chartevents", "inputevents", "outputevents"])
    )
    for table in SAMPLING_TABLES:
        _load_table(loader, table, include_all_patients=True)
    _sample_admitted_patients(context)
    for table in SAMPLING_TABLES:
        context.db.execute(f"DELETE FROM raw.{table} WHERE subject_id NOT IN (FROM cohort)")
    with context.run_in_background(_load_chart_events):
        for table, column_types in COLUMN_TYPES_BY_TABLE.items():
            if table not in (*SAMPLING_TABLES, "chartevents"):
                _load_table(loader, table, include_all_patients="subject_id" not in column_types)
        yield


def _load_chart_events(context: BuildContext) -> None:
    _load_table(RawTableLoader(context), "chartevents")


def _load_table(loader: RawTableLoader, table: str, include_all_patients: bool = False) -> None:
    # The background connection cannot see the temporary table `cohort`.
    cohort_filter = {"subject_id": "SELECT subject_id FROM raw.patients"}
    loader.load_table(
        table,
        COLUMN_TYPES_BY_TABLE[table],
        required=table in REQUIRED_TABLES,
        optional_columns=OPTIONAL_COLUMNS + OPTIONAL_COLUMNS_BY_TABLE.get(table, ()),
        include_filters=None if include_all_patients else cohort_filter,
        full_row_filter=FULL_ROW_FILTER_BY_TABLE.get(table),
        key_columns=KEY_COLUMNS_BY_TABLE.get(table, ()),
    )


def _sample_admitted_patients(context: BuildContext) -> None:
    admitted_sql = """SELECT subject_id FROM raw.patients
        WHERE subject_id IN (SELECT subject_id FROM raw.admissions)"""
    sample_cohort(context, admitted_sql, schema="raw")
    patient_count, candidate_count, cohort_count = map(
        context.count_rows, ("raw.patients", "candidate", "cohort")
    )
    context.record_excluded_rows("patients", "never admitted", patient_count - candidate_count)
    context.record_excluded_rows("patients", "not in the sample", candidate_count - cohort_count)
