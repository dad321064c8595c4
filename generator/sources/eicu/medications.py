"""Create eICU's `medication` table, with parsed doses and normalized routes and units."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.common.raw_loader import RawTableLoader, build_column_types
from generator.sources.common.sql_fragments import INTEGER_PATTERN
from generator.sources.eicu.event_queries import (
    EVENT_COLUMNS_SQL,
    NO_PATIENT_DROP_RULES,
    UNLISTED_NAME,
    build_empty_stay_gap,
    build_event_table_spec,
    build_is_duplicate_sql,
    build_normalize_spelling_sql,
    load_event_table,
)
from generator.sources.eicu.stays import MAX_TIME_COLUMN, build_undated_irregularity

# Hospitals spell routes and units differently. Each pattern must match the whole text.
PATTERN_BY_ROUTE = {
    "iv": r"iv(p|pb|push| .*)?|(central|periph|cosig) iv|intraven.*",
    "po": r"po( \(oral\))?|oral(ly)?|by mouth",
    "sc": r"s[cq]|sub[- ]?q|subcut.*",
    "im": r"im .*|intramusc.*",
    "sl": r"subling.*",
    "pr": r"re|rec|rect(al)?|per rectum.*",
    "inhaled": r"inh(l|al.*|/neb)?|neb.*|svn",
    "topical": r"tp|top(l|ical.*)?",
    "transdermal": r"td|transderm.*",
    "ng": r"ngt|(per )?ng[- ]?tube|(ng- )?nasogast.*",
}
# Text that names no route, or a choice of routes.
UNKNOWN_ROUTE_PATTERN = (
    r"\.?route|mis(c|cell.*)?|see .*|device|z?pyx.*|\.?stk.*|other|n/?a|x+|none|note"
    r"|.* or .*|(po|oral|iv|im|sc|subcut)[/_](po|ng|tube|iv|im|sc|sl|pr)"
)
PATTERN_BY_UNIT = {
    "g": r"gm|grams?",
    "unit": r"units|unit\(s\)",
    "tablet": r"tabs?|tab\(s\)|tablets",
}
# A start offset of 0 also means that none was entered. It is trusted this close to the order.
MAX_ORDER_DELAY_MINUTES = 60
# Captures the amount and the unit of "1,000 mL". It does not match a range, a rate, or a number
# followed by a hospital's numeric unit code ("5 3").
_DOSE_PATTERN = rf"^({INTEGER_PATTERN}(?:\.\d+)?|\.\d+) ?([a-z][a-z()]*)$"
_INGREDIENT_WORD_PATTERN = "[a-z]{5,}"

_CODE_COLUMN = f"{INTERNAL_COLUMN_PREFIX}code"
_IS_REPEAT_COLUMN = f"{INTERNAL_COLUMN_PREFIX}is_repeat"
_DOUBTFUL_START_COLUMN = f"{INTERNAL_COLUMN_PREFIX}order_time"  # NULL if the start is trusted
_VALUE_COLUMNS = ("drugname", "dosage", "dosevalue", "doseunit", "routeadmin")

MEDICATION_TABLE_SPEC = build_event_table_spec(
    "medication",
    "drugstarttime",
    _VALUE_COLUMNS,
    irregularities=(
        Irregularity(
            "a drug order with no name",
            "drugname IS NULL",
            ("drugname",),
            possible_values_sql={
                "drugname": f"SELECT names FROM _drug_code WHERE code = r.{_CODE_COLUMN}"
            },
        ),
        Irregularity("a drug order that may repeat another", _IS_REPEAT_COLUMN, action="keep"),
        Irregularity(
            "a drug order with a default start time",
            f"{_DOUBTFUL_START_COLUMN} IS NOT NULL",
            ("drugstarttime",),
            "keep",
            (
                f"least(drugstarttime, {_DOUBTFUL_START_COLUMN})",
                f"greatest({_DOUBTFUL_START_COLUMN}, coalesce(drugstoptime, {MAX_TIME_COLUMN}))",
            ),
        ),
        Irregularity(
            "a drug order with no stop time",
            "drugstoptime IS NULL",
            ("drugstoptime",),
            time_range_sql=("drugstarttime", MAX_TIME_COLUMN),
        ),
        build_undated_irregularity("drugstoptime"),
    ),
    gaps=(build_empty_stay_gap("medication", (*_VALUE_COLUMNS, "drugstarttime", "drugstoptime")),),
)


def create_medication_table(context: BuildContext, loader: RawTableLoader) -> None:
    """Create `medication` from the orders that were not cancelled."""
    rows_sql = load_event_table(
        loader,
        "medication",
        "drugstartoffset",
        build_column_types(
            integers="drugstopoffset", strings="drugname dosage routeadmin drugordercancelled"
        ),
        build_column_types(integers="drughiclseqno drugorderoffset", strings="frequency prn"),
    )
    _create_drug_code_table(context, loader)
    route_sql = build_normalize_spelling_sql("plain(routeadmin)", PATTERN_BY_ROUTE)
    unit_sql = build_normalize_spelling_sql("unit", PATTERN_BY_UNIT)
    is_repeat_sql = build_is_duplicate_sql(
        "name, drughiclseqno, dosage, route, frequency, prn, order_time, time, stop_time, "
        "is_cancelled"
    )
    context.create_filtered_table(
        "medication",
        f"""
        WITH parsed AS (
            SELECT * REPLACE (plain(drugname) AS drugname, plain(dosage) AS dosage),
                replace(regexp_extract(plain(dosage), '{_DOSE_PATTERN}', 1), ',', '') AS amount,
                nullif(TRY_CAST(amount AS DOUBLE), 0) AS dose,
                regexp_extract(plain(dosage), '{_DOSE_PATTERN}', 2) AS unit,
                CASE WHEN NOT regexp_full_match(plain(routeadmin), '{UNKNOWN_ROUTE_PATTERN}')
                    THEN {route_sql} END AS route,
                plain(drugordercancelled) IN ('yes', 'true') IS TRUE AS is_cancelled,
                unitadmittime + to_minutes(drugorderoffset) AS order_time,
                -- An offset of 0 means that no stop time was entered.
                unitadmittime + to_minutes(nullif(drugstopoffset, 0)) AS stop_time
            FROM ({rows_sql})
        ), named AS (
            -- A code identifies only the ingredient, so the product must match as well.
            SELECT parsed.*, coalesce(drugname, CASE
                WHEN name_count = 1 AND dosage IS NOT NULL AND route IS NOT NULL THEN
                    min(drugname) OVER (PARTITION BY drughiclseqno, hospitalid, dosage, route)
            END) AS name
            FROM parsed LEFT JOIN _drug_code ON code = drughiclseqno
        )
        SELECT *, {is_repeat_sql} AS is_repeat FROM named
        """,
        {
            "the order was cancelled": "is_cancelled",
            **NO_PATIENT_DROP_RULES,
            "repeats another row": "is_repeat AND name IS NOT NULL AND time IS NOT NULL",
        },
        f"""{EVENT_COLUMNS_SQL}, name AS drugname, dosage, route AS routeadmin,
        time AS drugstarttime, stop_time AS drugstoptime, dose AS dosevalue,
        CASE WHEN dose IS NOT NULL THEN {unit_sql} END AS doseunit,
        drughiclseqno AS {_CODE_COLUMN}, is_repeat AS {_IS_REPEAT_COLUMN},
        CASE WHEN drugstartoffset = 0 AND abs(drugorderoffset) > {MAX_ORDER_DELAY_MINUTES}
            THEN order_time END AS {_DOUBTFUL_START_COLUMN}""",
    )


def _create_drug_code_table(context: BuildContext, loader: RawTableLoader) -> None:
    """Create `_drug_code(code, name_count, names)` from the orders of all patients.

    `name_count` is the number of names that occur with the code. `names` has those that an order
    with the code could have. It includes a name that never has a code, unless the code has names
    and none of them shares a word with it.
    """
    loader.load_table(
        "medication",
        build_column_types(integers="drughiclseqno", strings="drugname"),
        target_table="raw.drug_name",
        optional_columns=["drughiclseqno"],
    )
    context.db.execute(f"""
        CREATE TABLE _drug_code AS
        WITH pairs AS MATERIALIZED (
            SELECT DISTINCT drughiclseqno AS code, plain(drugname) AS name
            FROM (SELECT DISTINCT * FROM raw.drug_name)
        ), codes AS (
            SELECT code, count(name) AS name_count, list(name) FILTER (name IS NOT NULL) AS names,
                regexp_extract_all(string_agg(name, ' '), '{_INGREDIENT_WORD_PATTERN}') AS words
            FROM pairs WHERE code IS NOT NULL GROUP BY code
        ), uncoded AS (
            SELECT name, regexp_extract_all(name, '{_INGREDIENT_WORD_PATTERN}') AS words
            FROM pairs WHERE name IS NOT NULL GROUP BY name HAVING count(code) = 0
        )
        SELECT code, name_count, list_concat(names, ['{UNLISTED_NAME}'], (
            SELECT list(name) FROM uncoded
            WHERE name_count = 0 OR list_has_any(uncoded.words, codes.words)
        )) AS names
        FROM codes
    """)
