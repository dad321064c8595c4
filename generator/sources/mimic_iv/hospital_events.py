"""Create MIMIC-IV's tables of diagnoses, procedures and prescriptions."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.common.sql_fragments import INTEGER_PATTERN
from generator.sources.mimic_iv.stay_links import build_link_admissions_sql

# When a row entered the record. The build removes rows that were recorded after "now".
CODED_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}coded"
_ICD_CATEGORY = f"{INTERNAL_COLUMN_PREFIX}category"
_HAS_SEVERAL_FORMS = f"{INTERNAL_COLUMN_PREFIX}has_several_forms"

_ICD_CATEGORY_LENGTH = 3  # leading characters of a code
_NUMBER_PATTERN = rf"{INTEGER_PATTERN}(\.\d*)?|\.\d+"

PRESCRIPTION_IRREGULARITIES = (
    Irregularity(
        "a prescription of a past stay with no end time",
        """stoptime IS NULL
            AND hadm_id IN (SELECT hadm_id FROM admissions WHERE dischtime IS NOT NULL)""",
        ("stoptime",),
        time_range_sql=("starttime", "NULL"),
    ),
    Irregularity(
        "an order for one of several forms of a drug",
        _HAS_SEVERAL_FORMS,
        ("prod_strength", "form_val_disp", "form_unit_disp"),
        "keep",
    ),
)


def build_untitled_code_irregularity(dictionary_table: str) -> Irregularity:
    """Return the irregularity of an ICD code with no title, which stands for its category."""
    return Irregularity(
        "an ICD code with no title",
        f"icd_code IS NOT NULL AND icd_code NOT IN (SELECT icd_code FROM {dictionary_table})",
        ("icd_code",),
        "keep",
        possible_values_sql={
            "icd_code": f"""list_append((
                SELECT list(titled.icd_code) FROM {dictionary_table} AS titled
                WHERE titled.{_ICD_CATEGORY} = r.{_ICD_CATEGORY}
            ), r.icd_code)"""
        },
    )


def create_hospital_event_tables(context: BuildContext, has_order_times: bool = True) -> None:
    """Create the event tables and ICD dictionaries. Requires the table `admissions`.

    If `has_order_times` is false, prescriptions have only dates. Identical rows may then be
    separate orders on one day, so they are not deduplicated.
    """
    _create_diagnoses_table(context)
    _create_procedures_table(context)
    _create_prescriptions_table(context, has_order_times)


def _prepare_icd_events_query(context: BuildContext, event_type: str) -> str:
    """Create the dictionary of the codes in use, and return a query for the events with titles.

    `event_type` is "diagnoses" or "procedures".
    """
    code_sql = "'icd' || icd_version || '|' || lower(icd_code)"
    category_sql = f"icd_version || '|' || lower(icd_code[:{_ICD_CATEGORY_LENGTH}])"
    # An ICD-9 and an ICD-10 code may share a title. Within one version, codes of different
    # categories are different concepts, so a title that they share gets the code appended.
    context.create_filtered_table(
        f"d_icd_{event_type}",
        f"FROM raw.d_icd_{event_type}",
        {
            "no patient in the cohort has it": f"""({code_sql} IN (
                SELECT {code_sql} FROM raw.{event_type}_icd)) IS NOT TRUE""",
            "no name": "long_title IS NULL",
        },
        f"""{code_sql} AS icd_code, plain(long_title) || if(
            count(DISTINCT icd_code[:{_ICD_CATEGORY_LENGTH}])
                OVER (PARTITION BY icd_version, plain(long_title)) > 1,
            ' (' || lower(icd_code) || ')', ''
        ) AS long_title, {category_sql} AS {_ICD_CATEGORY}""",
    )
    return f"""
        SELECT events.*, dictionary.long_title, admission.admittime, admission.dischtime
        FROM (
            SELECT * REPLACE ({code_sql} AS icd_code), {category_sql} AS {_ICD_CATEGORY}
            FROM raw.{event_type}_icd
        ) AS events
        LEFT JOIN d_icd_{event_type} AS dictionary USING (icd_code)
        LEFT JOIN admissions AS admission USING (subject_id, hadm_id)
    """


def _create_diagnoses_table(context: BuildContext) -> None:
    # Diagnoses are coded after the discharge. Those of an ongoing stay would reveal its outcome.
    context.create_filtered_table(
        "diagnoses_icd",
        _prepare_icd_events_query(context, "diagnoses"),
        {
            "repeats another row": """hadm_id IS NOT NULL AND icd_code IS NOT NULL
                AND row_number() OVER (
                    PARTITION BY subject_id, hadm_id, coalesce(long_title, icd_code)
                    ORDER BY icd_code) > 1""",
        },
        f"""subject_id, hadm_id, icd_code, admittime AS charttime,
        dischtime AS {CODED_TIME_COLUMN}, {_ICD_CATEGORY}""",
    )


def _create_procedures_table(context: BuildContext) -> None:
    procedures_sql = f"({_prepare_icd_events_query(context, 'procedures')})"
    end_of_day_sql = "chartdate + INTERVAL '23:59:59'"
    context.db.execute(f"""
        CREATE TABLE procedures_icd AS
        SELECT subject_id, hadm_id, icd_code, chartdate::DATE AS charttime, {_ICD_CATEGORY}
        FROM {build_link_admissions_sql(procedures_sql, "chartdate", end_of_day_sql)}
    """)


def _create_prescriptions_table(context: BuildContext, has_order_times: bool) -> None:
    # A dose of 0 denotes a sliding scale or a dose that is recorded elsewhere, so it becomes NULL.
    orders_sql = f"""
        SELECT subject_id, hadm_id, poe_id, starttime, stoptime, plain(drug) AS drug,
            nullif(if(
                regexp_full_match(dose_val_rx, '{_NUMBER_PATTERN}'),
                replace(dose_val_rx, ',', ''), NULL
            )::DOUBLE, 0) AS dose,
            plain(dose_val_rx || coalesce(' ' || dose_unit_rx, '')) AS dose_text,
            plain(prod_strength) AS prod_strength, plain(form_val_disp) AS form_val_disp,
            plain(form_unit_disp) AS form_unit_disp,
            plain(dose_unit_rx) AS dose_unit_rx, plain(route) AS route,
            plain(drug_type) IS NOT DISTINCT FROM 'base' AND pharmacy_id IS NOT NULL
                AND bool_or(plain(drug_type) <> 'base') OVER (PARTITION BY subject_id, pharmacy_id)
                AS is_carrier
        FROM {build_link_admissions_sql("raw.prescriptions", "starttime")}
    """
    # The pharmacy lists an order once for each form in which it can be dispensed.
    same_order_sql = """PARTITION BY subject_id, hadm_id, poe_id, starttime, stoptime, drug,
        dose_text, dose_unit_rx, route, is_carrier"""
    form_sql = "(prod_strength, form_val_disp, form_unit_disp)"
    context.create_filtered_table(
        "prescriptions",
        f"""
        SELECT *, {has_order_times} AND starttime IS NOT NULL AND drug IS NOT NULL AS is_identified,
            row_number() OVER same_order AS form_rank,
            {form_sql} IS DISTINCT FROM last_value({form_sql}) OVER same_order AS has_several_forms
        FROM ({orders_sql})
        WINDOW same_order AS (
            {same_order_sql} ORDER BY {form_sql}
            ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
        """,
        {
            "the bag or solution that carries another drug": "is_carrier",
            "repeats another row": "is_identified AND form_rank > 1",
        },
        f"""subject_id, hadm_id, starttime, stoptime, drug, dose AS dose_val_rx, dose_unit_rx,
        route, dose_text, prod_strength, form_val_disp, form_unit_disp,
        is_identified AND has_several_forms AS {_HAS_SEVERAL_FORMS}""",
    )
