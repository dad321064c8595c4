"""Read MIMIC-III 1.4: clean it with MIMIC-IV's modules, then convert it to EHRSQL's tables."""

import re
from dataclasses import replace

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import CostTableSpec, SourceLayout, TableSpec
from generator.sources.common.missing_stays import add_missing_stays
from generator.sources.mimic_iii import raw_tables
from generator.sources.mimic_iv import hospital_events, icu_events, labs, microbiology, stays
from generator.sources.mimic_iv import reader as mimic_iv
from templates.language.schema_map import load_builtin_map

MASKED_AGE = 90  # replaces any age over 89
# MIMIC-III masks an age over 89 by moving the birth date back 300 years.
MAX_UNMASKED_AGE = 150

_ICD9_CODE_SQL = "replace(icd_code, 'icd9|', '') AS icd9_code"
_ICD_TITLES_SQL = f"""
    SELECT {_ICD9_CODE_SQL}, plain(original.short_title) AS short_title,
        cleaned.* EXCLUDE (icd_code)
    FROM {{table}} AS cleaned
    JOIN iii.{{table}} AS original ON 'icd9|' || lower(original.icd9_code) = cleaned.icd_code"""
_RENAME_STAY_ID_SQL = "* RENAME (stay_id AS icustay_id)"
# Queries that convert the tables of MIMIC-IV's modules to EHRSQL's MIMIC-III tables, in order.
OUTPUT_SQL_BY_TABLE = {
    "admissions": f"""
        SELECT cleaned.* REPLACE (
            if(is_masked, {MASKED_AGE}, cleaned.age) AS age,
            via_emergency OR cleaned.admission_location IS NOT DISTINCT FROM 'emergency room admit'
                AS via_emergency
        ), plain(ethnicity) AS ethnicity
        FROM admissions AS cleaned JOIN iii.admissions USING (hadm_id)
        LEFT JOIN birth_dates ON birth_dates.subject_id = cleaned.subject_id""",
    "patients": """
        SELECT cleaned.* REPLACE (if(is_masked, NULL, birth_dates.dob::DATE) AS dob)
        FROM patients AS cleaned JOIN birth_dates USING (subject_id)""",
    "icustays": """
        SELECT cleaned.* RENAME (stay_id AS icustay_id), first_wardid, last_wardid
        FROM icustays AS cleaned
        JOIN iii.icustays AS original ON original.icustay_id = cleaned.stay_id""",
    "transfers": """
        SELECT cleaned.* EXCLUDE (transfer_id), original.icustay_id, original.curr_wardid AS wardid
        FROM transfers AS cleaned
        JOIN iii.transfers AS original ON original.row_id = cleaned.transfer_id""",
    "diagnoses_icd": f"SELECT * EXCLUDE (icd_code), {_ICD9_CODE_SQL} FROM diagnoses_icd",
    # Procedures have no date. Like diagnoses, they are coded after the discharge.
    "procedures_icd": f"""
        SELECT subject_id, hadm_id, {_ICD9_CODE_SQL}, admittime AS charttime,
            dischtime AS {hospital_events.CODED_TIME_COLUMN},
            cleaned.* EXCLUDE (subject_id, hadm_id, icd_code, charttime)
        FROM procedures_icd AS cleaned LEFT JOIN admissions USING (subject_id, hadm_id)""",
    "d_icd_diagnoses": _ICD_TITLES_SQL.format(table="d_icd_diagnoses"),
    "d_icd_procedures": _ICD_TITLES_SQL.format(table="d_icd_procedures"),
    "prescriptions": """
        SELECT * RENAME (starttime AS startdate, stoptime AS enddate) FROM prescriptions""",
    "labevents": "SELECT * EXCLUDE (ref_range_lower, ref_range_upper) FROM labevents",
    "microbiologyevents": "SELECT * EXCLUDE (test_name, test_id) FROM microbiologyevents",
    "chartevents": f"SELECT {_RENAME_STAY_ID_SQL} FROM chartevents",
    "inputevents_cv": """
        SELECT * RENAME (stay_id AS icustay_id, starttime AS charttime, totalamount AS amount,
            totalamountuom AS amountuom)
        FROM inputevents""",
    "outputevents": f"SELECT {_RENAME_STAY_ID_SQL} FROM outputevents",
    "d_items": """
        SELECT * REPLACE (replace(linksto, 'inputevents', 'inputevents_cv') AS linksto)
        FROM d_items""",
}
COLUMN_RENAMES = {
    "icd_code": "icd9_code",
    "totalamount": "amount",
    "starttime": "startdate",
    "stoptime": "enddate",
}
# Irregularities also read the name of a microbiology test, for which the specimen stands in.
_SQL_RENAMES = COLUMN_RENAMES | {"test_name": "spec_type_desc"}
# A ward has no name, so only an intensive care unit can lack one.
_UNNAMED_ICU_IRREGULARITY = Irregularity(
    "a transfer to an unnamed unit",
    "careunit IS NULL AND icustay_id IS NOT NULL AND eventtype <> 'discharge'",
    ("careunit",),
)
_UNKNOWN_WARD_IRREGULARITY = Irregularity(
    "a transfer with no ward id", "wardid IS NULL AND eventtype <> 'discharge'", ("wardid",)
)


def read_source(context: BuildContext) -> SourceLayout:
    """Sample the cohort, create its MIMIC-III tables, and return their layout."""
    raw_tables.load_raw_tables(context)
    stays.create_stay_tables(context)
    hospital_events.create_hospital_event_tables(context, has_order_times=False)
    microbiology.create_microbiology_table(context)
    labs.create_lab_tables(context)
    icu_events.create_icu_event_tables(context)
    _convert_to_output_tables(context)
    context.db.execute("DROP SCHEMA raw CASCADE; DROP SCHEMA iii CASCADE")
    specs = add_missing_stays(context, _build_table_specs(context), "admissions", "hadm_id")
    return SourceLayout(
        load_builtin_map("mimic-iii"),
        add_missing_stays(context, specs, "icustays", "icustay_id"),
        post_shift_statements=(stays.UPDATE_AGES_SQL,),
        cost_spec=_build_cost_spec(),
    )


def _convert_to_output_tables(context: BuildContext) -> None:
    context.db.execute(f"""
        CREATE TEMP TABLE birth_dates AS
        SELECT subject_id, dob, min(admittime) > dob + INTERVAL {MAX_UNMASKED_AGE} YEAR AS is_masked
        FROM iii.patients JOIN iii.admissions USING (subject_id) GROUP BY subject_id, dob
    """)
    for table, rows_sql in OUTPUT_SQL_BY_TABLE.items():
        context.db.execute(f"CREATE OR REPLACE TABLE {table} AS {rows_sql}")
    for drop_reason, row_count in context.excluded_row_counts.pop("inputevents", {}).items():
        context.record_excluded_rows("inputevents_cv", drop_reason, row_count)


def _build_table_specs(context: BuildContext) -> dict[str, TableSpec]:
    """Return MIMIC-IV's table specs, adapted to the tables and columns of MIMIC-III."""
    specs = dict(mimic_iv.TABLE_SPECS)
    specs["inputevents_cv"] = replace(specs.pop("inputevents"), time_sql="charttime")
    specs["prescriptions"] = replace(specs["prescriptions"], time_sql="startdate")
    specs["procedures_icd"] = replace(
        specs["procedures_icd"], recorded_time_sql=hospital_events.CODED_TIME_COLUMN
    )
    specs["transfers"] = replace(
        specs["transfers"],
        irregularities=(_UNNAMED_ICU_IRREGULARITY, _UNKNOWN_WARD_IRREGULARITY),
    )
    specs["icustays"] = replace(
        specs["icustays"], masked_columns_by_end_time={"outtime": ("last_careunit", "last_wardid")}
    )
    for table, spec in specs.items():
        available_columns = context.db.sql(f"FROM {table}").columns
        specs[table] = replace(
            spec,
            shuffle_columns=_rename_columns(spec.shuffle_columns, available_columns),
            irregularities=tuple(
                _adapt_irregularity(irregularity, available_columns)
                for irregularity in spec.irregularities
            ),
        )
    return specs


def _rename_columns(columns: tuple[str, ...], available_columns: list[str]) -> tuple[str, ...]:
    """Return MIMIC-III's names for those of MIMIC-IV's `columns` that it has."""
    renamed_columns = (COLUMN_RENAMES.get(column, column) for column in columns)
    return tuple(column for column in renamed_columns if column in available_columns)


def _rename_in_sql(sql: str) -> str:
    return re.sub(r"\w+", lambda match: _SQL_RENAMES.get(match[0], match[0]), sql)


def _adapt_irregularity(irregularity: Irregularity, available_columns: list[str]) -> Irregularity:
    earliest_sql, latest_sql = map(_rename_in_sql, irregularity.time_range_sql)
    return replace(
        irregularity,
        condition_sql=_rename_in_sql(irregularity.condition_sql),
        columns=_rename_columns(irregularity.columns, available_columns),
        time_range_sql=(earliest_sql, latest_sql),
        possible_values_sql={
            _rename_in_sql(column): _rename_in_sql(values_sql)
            for column, values_sql in irregularity.possible_values_sql.items()
        },
    )


def _build_cost_spec() -> CostTableSpec:
    item_sql_by_table = {
        table: _rename_in_sql(item_sql)
        for table, item_sql in mimic_iv.COST_SPEC.item_sql_by_table.items()
    }
    return replace(mimic_iv.COST_SPEC, item_sql_by_table=item_sql_by_table)
