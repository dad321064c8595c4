"""Load MIMIC-III's files into the schema `iii`, and adapt them to MIMIC-IV's in `raw`.

MIMIC-IV's modules can then clean both databases.
"""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.measures import FAHRENHEIT_ITEM_ID, INCHES_ITEM_ID
from generator.sources.common.raw_loader import RawTableLoader, build_column_types
from generator.sources.mimic_iv import raw_tables as mimic_iv
from generator.sources.mimic_iv.culture_reports import MASKED_TEXT
from generator.tabular.cell_parsing import get_storage_type

_VISIT_ID_COLUMNS = "subject_id hadm_id"
_STAY_ID_COLUMNS = "subject_id hadm_id icustay_id"
COLUMN_TYPES_BY_TABLE = {
    "patients": build_column_types(integers="subject_id", timestamps="dob dod", strings="gender"),
    "admissions": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} hospital_expire_flag",
        timestamps="admittime dischtime deathtime edregtime",
        strings="""admission_type admission_location discharge_location insurance language
            marital_status ethnicity""",
    ),
    "icustays": build_column_types(
        integers=f"{_STAY_ID_COLUMNS} first_wardid last_wardid",
        timestamps="intime outtime",
        strings="first_careunit last_careunit",
    ),
    "transfers": build_column_types(
        integers=f"row_id {_STAY_ID_COLUMNS} curr_wardid",
        timestamps="intime outtime",
        strings="eventtype curr_careunit",
    ),
    "diagnoses_icd": build_column_types(integers=_VISIT_ID_COLUMNS, strings="icd9_code"),
    "procedures_icd": build_column_types(integers=_VISIT_ID_COLUMNS, strings="icd9_code"),
    "prescriptions": build_column_types(
        integers=_VISIT_ID_COLUMNS,
        timestamps="startdate enddate",
        strings="""drug_type drug prod_strength dose_val_rx dose_unit_rx form_val_disp
            form_unit_disp route""",
    ),
    "labevents": build_column_types(
        integers=f"{_VISIT_ID_COLUMNS} itemid",
        timestamps="charttime",
        doubles="valuenum",
        strings="value valueuom",
    ),
    "microbiologyevents": build_column_types(
        integers=_VISIT_ID_COLUMNS,
        timestamps="chartdate charttime",
        strings="spec_type_desc org_name",
    ),
    "chartevents": build_column_types(
        integers=f"{_STAY_ID_COLUMNS} itemid error",
        timestamps="charttime",
        doubles="valuenum",
        strings="value stopped",
    ),
    "inputevents_cv": build_column_types(
        integers=f"{_STAY_ID_COLUMNS} itemid",
        timestamps="charttime",
        doubles="amount rate",
        strings="amountuom stopped",
    ),
    "inputevents_mv": build_column_types(
        integers=f"{_STAY_ID_COLUMNS} itemid",
        timestamps="starttime endtime",
        doubles="amount",
        strings="amountuom statusdescription",
    ),
    "outputevents": build_column_types(
        integers=f"{_STAY_ID_COLUMNS} itemid iserror",
        timestamps="charttime",
        doubles="value",
        strings="valueuom",
    ),
    "d_icd_diagnoses": build_column_types(strings="icd9_code short_title long_title"),
    "d_icd_procedures": build_column_types(strings="icd9_code short_title long_title"),
    "d_labitems": build_column_types(integers="itemid", strings="label fluid category"),
    "d_items": build_column_types(integers="itemid", strings="label abbreviation linksto category"),
}
OPTIONAL_COLUMNS = (
    *("deathtime", "edregtime", "ethnicity", "first_wardid", "last_wardid", "curr_wardid"),
    *("drug_type", "prod_strength", "form_val_disp", "form_unit_disp", "statusdescription"),
    *("error", "iserror", "short_title", "abbreviation", "rate", "stopped"),
)
KEY_COLUMNS_BY_TABLE = {
    "patients": ["subject_id"],
    "admissions": ["hadm_id"],
    "icustays": ["icustay_id"],
    "transfers": ["row_id"],
    "d_icd_diagnoses": ["icd9_code"],
    "d_icd_procedures": ["icd9_code"],
    "d_labitems": ["itemid"],
    "d_items": ["itemid"],
}
ICU_EVENT_TABLES = ("chartevents", "inputevents_cv", "inputevents_mv", "outputevents")
_IS_DISCONTINUED_SQL = "plain(stopped) = 'd/c''d'"
# For each table, the rows that are certainly not events, by drop reason.
DROP_RULES_BY_TABLE = {
    "chartevents": {
        "marked as an error": "error = 1",
        "marks the end of charting": f"{_IS_DISCONTINUED_SQL} AND concat(value, valuenum) = ''",
    },
    "inputevents_cv": {
        "marks the end of charting": f"{_IS_DISCONTINUED_SQL} AND amount IS NULL",
        "the rate of a drug": "rate IS NOT NULL AND amount IS NULL AND amountuom IS NULL",
    },
    "outputevents": {"marked as an error": "iserror = 1"},
}
# The results of these tests are never in `org_name`, and MIMIC-III has no other column for them.
_SEROLOGY_PATTERN = r"serology|immunology|^blood \("

# MIMIC-III combines two ICU systems. MIMIC-IV has only MetaVision's item ids.
METAVISION_ID_BY_CAREVUE_ID = {
    211: 220045,
    618: 220210,
    646: 220277,
    676: 223762,
    678: FAHRENHEIT_ITEM_ID,
    51: 220050,
    8368: 220051,
    52: 220052,
    6701: 225309,
    8555: 225310,
    6702: 225312,
    455: 220179,
    8441: 220180,
    456: 220181,
    442: 224167,
    8440: 224643,
    443: 220181,
    763: 224639,
    762: 226512,
    920: INCHES_ITEM_ID,
}
_ITEM_ID_CASES_SQL = " ".join(
    f"WHEN {carevue_id} THEN {metavision_id}"
    for carevue_id, metavision_id in METAVISION_ID_BY_CAREVUE_ID.items()
)
_SELECT_ICD_SQL = "SELECT *, icd9_code AS icd_code, 9 AS icd_version"
# Queries with the columns of MIMIC-IV's raw tables. An unlisted table needs no adapter.
MIMIC_IV_ADAPTER_SQL_BY_TABLE = {
    "icustays": "SELECT *, icustay_id AS stay_id FROM iii.icustays",
    "transfers": "SELECT *, row_id AS transfer_id, curr_careunit AS careunit FROM iii.transfers",
    "diagnoses_icd": f"{_SELECT_ICD_SQL} FROM iii.diagnoses_icd",
    "procedures_icd": f"""{_SELECT_ICD_SQL}, admittime AS chartdate FROM iii.procedures_icd
        LEFT JOIN (SELECT hadm_id, admittime FROM iii.admissions) USING (hadm_id)""",
    "d_icd_diagnoses": f"{_SELECT_ICD_SQL} FROM iii.d_icd_diagnoses",
    "d_icd_procedures": f"{_SELECT_ICD_SQL} FROM iii.d_icd_procedures",
    "prescriptions": "SELECT *, startdate AS starttime, enddate AS stoptime FROM iii.prescriptions",
    "microbiologyevents": f"""
        SELECT *, spec_type_desc AS test_name, dense_rank() OVER (
            ORDER BY subject_id, coalesce(charttime, chartdate), plain(spec_type_desc)
        ) AS micro_specimen_id,
            if(regexp_matches(plain(spec_type_desc), '{_SEROLOGY_PATTERN}'), '{MASKED_TEXT}', NULL)
                AS comments
        FROM iii.microbiologyevents""",
    "chartevents": f"""
        SELECT * REPLACE (CASE itemid {_ITEM_ID_CASES_SQL} ELSE itemid END AS itemid),
            icustay_id AS stay_id
        FROM iii.chartevents""",
    "inputevents": """
        SELECT *, icustay_id AS stay_id FROM (
            FROM iii.inputevents_mv UNION ALL BY NAME
            SELECT *, charttime AS starttime, charttime AS endtime FROM iii.inputevents_cv
        )""",
    "outputevents": "SELECT *, icustay_id AS stay_id FROM iii.outputevents",
    "d_items": """
        SELECT * REPLACE (regexp_replace(plain(linksto), '_[cm]v$', '') AS linksto)
        FROM iii.d_items""",
}


def load_raw_tables(context: BuildContext) -> None:
    """Sample the cohort, and load its rows into the schemas `iii` and `raw`."""
    loader = RawTableLoader(context)
    loader.check_table_dependencies(mimic_iv.build_table_dependencies(ICU_EVENT_TABLES))
    context.db.execute("CREATE SCHEMA iii")
    for table in mimic_iv.SAMPLING_TABLES:
        _load_table(loader, table, include_all_patients=True)
    _sample_admitted_patients(context)
    context.db.execute(
        "CREATE TABLE iii.unsampled AS SELECT subject_id FROM iii.patients EXCEPT FROM cohort"
    )
    for table in mimic_iv.SAMPLING_TABLES:
        context.db.execute(f"DELETE FROM iii.{table} WHERE subject_id IN (FROM iii.unsampled)")
    for table, column_types in COLUMN_TYPES_BY_TABLE.items():
        if table not in mimic_iv.SAMPLING_TABLES:
            _load_table(loader, table, include_all_patients="subject_id" not in column_types)
    _delete_non_events(context)
    _create_mimic_iv_tables(context)


def _load_table(loader: RawTableLoader, table: str, include_all_patients: bool) -> None:
    loader.load_table(
        table,
        COLUMN_TYPES_BY_TABLE[table],
        target_table=f"iii.{table}",
        required=table in mimic_iv.REQUIRED_TABLES,
        optional_columns=OPTIONAL_COLUMNS + (("value",) if table == "chartevents" else ()),
        exclude_filters=None if include_all_patients else {"subject_id": "FROM iii.unsampled"},
        key_columns=KEY_COLUMNS_BY_TABLE.get(table, ()),
    )


def _sample_admitted_patients(context: BuildContext) -> None:
    """Sample the cohort without newborns, because the vital sign and weight ranges are adult."""
    admitted_sql = """SELECT subject_id FROM iii.patients
        INTERSECT SELECT subject_id FROM iii.admissions"""
    newborns_sql = """SELECT subject_id FROM iii.admissions JOIN iii.patients USING (subject_id)
        WHERE admittime < dob + INTERVAL 1 YEAR"""
    mimic_iv.sample_cohort(context, f"({admitted_sql}) EXCEPT {newborns_sql}", schema="iii")
    patient_count, admitted_count, candidate_count, cohort_count = map(
        context.count_rows, ("iii.patients", f"({admitted_sql})", "candidate", "cohort")
    )
    context.record_excluded_rows("patients", "never admitted", patient_count - admitted_count)
    context.record_excluded_rows("patients", "a newborn", admitted_count - candidate_count)
    context.record_excluded_rows("patients", "not in the sample", candidate_count - cohort_count)


def _delete_non_events(context: BuildContext) -> None:
    for table, drop_rules in DROP_RULES_BY_TABLE.items():
        for drop_reason, condition_sql in drop_rules.items():
            delete_sql = f"DELETE FROM iii.{table} WHERE {condition_sql}"
            [(row_count,)] = context.db.execute(delete_sql).fetchall()
            context.record_excluded_rows(table, drop_reason, row_count)


def _create_mimic_iv_tables(context: BuildContext) -> None:
    """Create MIMIC-IV's tables in `raw`. A column that MIMIC-III lacks is NULL."""
    for table, column_types in mimic_iv.COLUMN_TYPES_BY_TABLE.items():
        rows_sql = MIMIC_IV_ADAPTER_SQL_BY_TABLE.get(table, f"FROM iii.{table}")
        available_columns = context.db.sql(rows_sql).columns
        columns_sql = ", ".join(
            f"CAST({column if column in available_columns else 'NULL'} "
            f"AS {get_storage_type(column_type)}) AS {column}"
            for column, column_type in column_types.items()
        )
        context.db.execute(f"CREATE TABLE raw.{table} AS SELECT {columns_sql} FROM ({rows_sql})")
