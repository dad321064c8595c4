"""Create eICU's tables of diagnoses, treatments and allergies.

eICU lists these entries again at every review, so a name is published once per hospital stay.
"""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity, RecordGap
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.common.raw_loader import RawTableLoader, build_column_types
from generator.sources.eicu.event_queries import (
    CATEGORY_COLUMN,
    EVENT_COLUMNS_SQL,
    NO_PATIENT_DROP_RULES,
    STAY_TIME_RANGE_SQL,
    build_empty_hospital_gap,
    build_empty_stay_gap,
    build_event_table_spec,
    load_event_table,
)
from generator.sources.eicu.stays import MAX_TIME_COLUMN, MIN_TIME_COLUMN

# These patterns match anywhere in a path of the form `system|group|name|detail|...`.
UNCONFIRMED_PATTERN = (
    r"\b(suspect(ed)?|suspicio\w+|probabl[ey]|possibl[ey]|presum\w+|(un)?likely|questionable"
    r"|rul(e|ed|ing)[- ]out|r/o|unconfirmed|not confirmed|excluded|versus|vs|provisional"
    r"|differential diagnosis|concern for|at risk|risk (of|for)|evidence against|no evidence)\b|\?"
)
NOT_DIAGNOSIS_PATTERN = (
    r"\|(support services|quality measures|diagnostic studies)\||\b(history of|h/o|resolved)\b"
)
NOT_PERFORMED_PATTERN = (
    r"\b(planned|plan (for|to)|scheduled|consider(ed|ing)?|pending|awaiting|declined|refused"
    r"|deferred|cancell?ed|(with)?held|on hold|contraindicated|discontinued|stopped"
    r"|not (given|done|indicated|performed|administered|ordered|required|needed))\b"
    r"|\|(no|none|removal|removed|discontinuation)(\||$)"
)
# A detail that doubts only the cause of a diagnosis, or the explanation of a symptom.
DOUBTFUL_CAUSE_PATTERN = (
    r"\|((un)?likely (bacterial|viral|fungal|[^|]* origin)|[^|]* organism likely)$"
    r"|\|(chest pain|syncope|anuria|oliguria|fever|hypotension[^|]*|swollen extremity[^|]*)"
    r"\|(r/o|suspect) [^|]+$"
)
# A third component that is only a heading. The fourth is then the name.
HEADING_PATTERN = r"surgery|malignancy|hematological effect of infection|other|misc(ellaneous)?"

# These patterns match a whole allergy name.
NO_ALLERGY_PATTERN = (
    r"n\.?k\.?([dfm]\.?)?a\.?|none( known)?|no|nil|denies.*|no known.*|no (\w+ )?allerg.*"
)
UNRECORDED_ALLERGY_PATTERN = (
    r"unk(nown)?\b.*|(please )?(see|refer|per)\b.*|cerner|epic|emr|n/?a|unable\b.*|uta|\W+"
    r"|not (known|assessed|available|on file).*"
)
UNNAMED_ALLERGY_PATTERN = (
    r"(many|multiple|several|other)\b.*|((hives|rash|swelling|itching|anaphylaxis)( and |, )?)+"
)

_FIRST_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}first_entry_time"
_LAST_TIME_COLUMN = f"{INTERNAL_COLUMN_PREFIX}last_entry_time"
_OTHER_NAMES_COLUMN = f"{INTERNAL_COLUMN_PREFIX}other_names"
_IS_IN_STAY_SQL = f"(time >= {MIN_TIME_COLUMN} AND (time <= {MAX_TIME_COLUMN}) IS NOT FALSE)"


def _build_entry_irregularities(table: str, is_recurring: bool = False) -> tuple[Irregularity, ...]:
    """Return the irregularities of the three tables. A recurring entry may be a new occurrence."""
    name, time = f"{table}name", f"{table}time"
    last_time_sql = _LAST_TIME_COLUMN if is_recurring else time
    return (
        Irregularity(
            f"an unconfirmed {table} entry",
            f"{CATEGORY_COLUMN} = 'unconfirmed'",
            (time,),
            "drop",
            (_FIRST_TIME_COLUMN, _LAST_TIME_COLUMN),
        ),
        Irregularity(
            f"{table} entries of one name that give no single time",
            f"{time} IS NOT NULL AND {_FIRST_TIME_COLUMN} < {last_time_sql}",
            (time,),
            "keep",
            (_FIRST_TIME_COLUMN, last_time_sql),
        ),
        Irregularity(
            f"{table} entries that include another name",
            f"len({_OTHER_NAMES_COLUMN}) > 0",
            (name,),
            "keep",
            possible_values_sql={name: f"list_append({_OTHER_NAMES_COLUMN}, {name})"},
        ),
    )


_DIAGNOSIS_COLUMNS = ("diagnosisname", "diagnosisstring", "icd9code")
_TREATMENT_COLUMNS = ("treatmentname", "treatmentstring")
_ALLERGY_COLUMNS = ("drugname", "allergyname")
TABLE_SPECS = {
    "diagnosis": build_event_table_spec(
        "diagnosis",
        "diagnosistime",
        _DIAGNOSIS_COLUMNS,
        _build_entry_irregularities("diagnosis"),
        (build_empty_stay_gap("diagnosis", (*_DIAGNOSIS_COLUMNS, "diagnosistime")),),
    ),
    "treatment": build_event_table_spec(
        "treatment",
        "treatmenttime",
        _TREATMENT_COLUMNS,
        _build_entry_irregularities("treatment", is_recurring=True),
        (build_empty_stay_gap("treatment", (*_TREATMENT_COLUMNS, "treatmenttime")),),
    ),
    "allergy": build_event_table_spec(
        "allergy",
        "allergytime",
        _ALLERGY_COLUMNS,
        (
            *_build_entry_irregularities("allergy"),
            Irregularity(
                "an allergy with no allergen",
                f"regexp_full_match(allergyname, '{UNNAMED_ALLERGY_PATTERN}')",
                ("allergyname",),
            ),
        ),
        (
            build_empty_hospital_gap("allergy", (*_ALLERGY_COLUMNS, "allergytime")),
            RecordGap(
                "allergies that are unknown or recorded elsewhere",
                "FROM _unrecorded_allergy",
                (*_ALLERGY_COLUMNS, "allergytime"),
                STAY_TIME_RANGE_SQL,
            ),
        ),
    ),
}


def create_entry_tables(context: BuildContext, loader: RawTableLoader) -> None:
    """Create `diagnosis`, `treatment` and `allergy`. Requires the table `patient`."""
    is_unconfirmed_sql = f"""
        regexp_matches(
            regexp_replace(path, '{DOUBTFUL_CAUSE_PATTERN}', ''), '{UNCONFIRMED_PATTERN}'
        ) OR regexp_matches(path, '{NOT_DIAGNOSIS_PATTERN}')"""
    _create_path_entry_table(context, loader, "diagnosis", is_unconfirmed_sql, ("icd9code",))
    is_not_performed_sql = f"regexp_matches(path, '{NOT_PERFORMED_PATTERN}')"
    _create_path_entry_table(context, loader, "treatment", is_not_performed_sql)
    _create_allergy_table(context, loader)


def _create_path_entry_table(
    context: BuildContext,
    loader: RawTableLoader,
    table: str,
    is_unconfirmed_sql: str,
    code_columns: tuple[str, ...] = (),
) -> None:
    """Create a table whose source rows hold a path. `is_unconfirmed_sql` can read it as `path`."""
    path_column = f"{table}string"
    column_types = build_column_types(strings=" ".join([path_column, *code_columns]))
    rows_sql = load_event_table(loader, table, f"{table}offset", column_types)
    entries_sql = f"""
        WITH paths AS MATERIALIZED (
            SELECT {path_column}, plain({path_column}) AS path,
                list_transform(string_split(path, '|'), lambda part: trim(part)) AS parts,
                if(regexp_full_match(parts[3], '{HEADING_PATTERN}')
                    AND NOT regexp_matches(parts[4], '{UNCONFIRMED_PATTERN}'), 4, 3) AS name_index,
                nullif(coalesce(parts[name_index], parts[-1]), '') AS name,
                ({is_unconfirmed_sql}) IS TRUE AS is_unconfirmed
            FROM (SELECT DISTINCT {path_column} FROM raw.{table})
        )
        SELECT events.*, path, name, is_unconfirmed,
            list_intersect(parts[3:], (SELECT list(DISTINCT name) FROM paths)) AS included_names
        FROM ({rows_sql}) AS events LEFT JOIN paths USING ({path_column})
    """
    columns_sql = [f"plain({column}) AS {column}" for column in code_columns]
    _create_entry_table(
        context,
        table,
        entries_sql,
        ", ".join(["path", *code_columns]),
        ", ".join([f"name AS {table}name, time AS {table}time", *columns_sql])
        + f", path AS {path_column}",
    )


def _create_allergy_table(context: BuildContext, loader: RawTableLoader) -> None:
    column_types = build_column_types(strings="drugname allergyname")
    rows_sql = f"""
        SELECT *, plain(coalesce(allergyname, drugname)) AS name
        FROM ({load_event_table(loader, "allergy", "allergyoffset", column_types)})"""
    is_unrecorded_sql = f"regexp_full_match(name, '{UNRECORDED_ALLERGY_PATTERN}')"
    context.db.execute(f"""
        CREATE TABLE _unrecorded_allergy AS SELECT DISTINCT {EVENT_COLUMNS_SQL} FROM ({rows_sql})
        WHERE uniquepid IS NOT NULL AND {is_unrecorded_sql}
    """)
    _create_entry_table(
        context,
        "allergy",
        # Free text can list several allergens, and put a doubt or a reaction beside them.
        rf"""SELECT *, regexp_matches(name, '{UNCONFIRMED_PATTERN}') IS TRUE AS is_unconfirmed,
            list_filter(
                list_transform(
                    regexp_split_to_array(name, '[,;(]| / |{UNCONFIRMED_PATTERN}'),
                    lambda part: trim(part, ' )')
                ),
                lambda part: drugname IS NULL AND part <> ''
            ) AS included_names
        FROM ({rows_sql})""",
        "drugname",
        "plain(drugname) AS drugname, name AS allergyname, time AS allergytime",
        {
            "a remark, not an allergy": (
                f"regexp_full_match(name, '{NO_ALLERGY_PATTERN}') OR {is_unrecorded_sql}"
            )
        },
    )


def _create_entry_table(
    context: BuildContext,
    table: str,
    entries_sql: str,
    tie_breaker_sql: str,
    columns_sql: str,
    drop_rules: dict[str, str] | None = None,
) -> None:
    """Create `table` with one row per hospital stay and name: the first confirmed entry, if any.

    `entries_sql` has the columns `name`, `is_unconfirmed` and `included_names`. The row keeps the
    time range and the included names of the entries that it replaces.
    """
    context.create_filtered_table(
        table,
        f"""
        SELECT *, row_number() OVER (same_name ORDER BY
                is_unconfirmed, {_IS_IN_STAY_SQL} IS NOT TRUE, time, patientunitstayid,
                {tie_breaker_sql}
            ) > 1 AND name IS NOT NULL AS is_repeat,
            min(if({_IS_IN_STAY_SQL}, time, {MIN_TIME_COLUMN})) OVER same_name AS first_time,
            max(if({_IS_IN_STAY_SQL}, time, coalesce({MAX_TIME_COLUMN}, 'infinity')))
                OVER same_name AS last_time,
            flatten(list(included_names) FILTER (included_names <> [name]) OVER same_name)
                AS all_names
        FROM ({entries_sql})
        WINDOW same_name AS (PARTITION BY patienthealthsystemstayid, name)
        """,
        {
            **NO_PATIENT_DROP_RULES,
            **(drop_rules or {}),
            "listed earlier in the same hospital stay": "is_repeat",
        },
        f"""{EVENT_COLUMNS_SQL}, {columns_sql},
        if(is_unconfirmed, 'unconfirmed', NULL) AS {CATEGORY_COLUMN},
        first_time AS {_FIRST_TIME_COLUMN}, last_time AS {_LAST_TIME_COLUMN},
        list_filter(list_distinct(all_names), lambda other: other <> name)
            AS {_OTHER_NAMES_COLUMN}""",
    )
