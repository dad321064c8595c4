"""Draft a map from the names of a user's tables and columns."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import duckdb

from generator.sources.user_map.roles import KEY_ROLE_BY_KIND, load_builtin_roles
from generator.tabular.parse_options import ParseOptions
from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError
from templates.language.schema_map import CODE_ROLE

# The first pattern that occurs in a table's name determines the table's kind.
TABLE_PATTERN_BY_KIND = {
    "icu_stay": r"icu",
    "care_unit": r"transfer|care_?unit|wards?$",
    "allergy": r"allerg",
    "diagnosis": r"diagnos|condition|problem|(^|_)dx",
    "procedure": r"procedure|surger|operation|treatment",
    "drug": r"drug|medic(ation|ine)|(^|_)meds?$|prescri|(^|_)rx",
    "specimen": r"micro|culture|specimen",
    "vital": r"vital",
    "lab": r"(^|_)lab|measurement|result|(^|_)tests?$",
    "weight": r"weight",
    "height": r"height",
    "intake": r"intake|input",
    "output": r"output",
    "cost": r"cost|charge|bill",
    "admission": r"admission|visit|encounter|stay|hospitali",
    "patient": r"patient|person|people|demograph|subject|member",
}
_ID_SUFFIX_PATTERN = r"_?(id|no|number|nr|key)"
# Each pattern must match a whole column name. Roles are assigned in this order, a role's patterns
# are tried in order, and a column gets at most one role.
COLUMN_PATTERNS_BY_ROLE = {
    "patient": (rf"(patient|person|subject|member|pat|pt)({_ID_SUFFIX_PATTERN})?|mrn|pid",),
    "visit": (
        rf"(hadm|admission|visit|encounter)(_occurrence)?{_ID_SUFFIX_PATTERN}|encounter|visit",
    ),
    "stay": (rf"(icu_?)?stay{_ID_SUFFIX_PATTERN}",),
    "sex": (r"sex|gender",),
    "birth": (r"dob|born(_on)?|birth_?(date|day|datetime)?|date_of_birth",),
    "death": (r"dod|died(_on|_at)?|death_?(date|time|datetime)?|date_of_death",),
    "end_time": (r"(.*_)?(end(ed)?|stop(ped)?|disch(arged?)?|out)_?(at|on|date|time|datetime)?",),
    "time": (
        r"(.*_)?(start(ed)?|admit(ted)?)_?(at|on|date|time|datetime)?",
        r".*(time|timestamp|_at)",
        r".*(date|_on)|when|taken|collected|recorded|measured|onset",
    ),
    "age": (r"age(_at_.*)?",),
    "insurance": (r"insur.*|payer",),
    "language": (r"language",),
    "marital_status": (r"marital.*",),
    "type": (r"((admission|visit|encounter)_?)?type",),
    "unit": (r"(.*_)?(units?|uom)|valueuom",),
    "low": (r"(.*_)?(low|lower)",),
    "high": (r"(.*_)?(high|upper)",),
    "route": (r"route.*",),
    "organism": (r"organism.*|org_name",),
    # A plain `code` may be a local one that has the shape of an ICD code.
    CODE_ROLE: (r"(.*_)?icd_?((9|10)_?(cm)?)?_?((dx|diag|diagnosis)_?)?(codes?|cd)?",),
    "cost": (r"cost|price",),
    "value": (
        r"valuenum|value_as_number",
        r"((.*_)?value|result|dose|dosage|amount|reading|cost|weight|height)",
    ),
    "item": (
        r"(.*_)?(name|description|label|title)",
        r"item|test|lab|analyte|drug|medication|medicine|diagnosis|condition|problem|procedure"
        r"|vital(_sign)?|allergy|allergen|substance|specimen|ward|care_?unit",
    ),
}
REQUIRED_ROLES = ("patient", "time", "item")


class _KindDraft(NamedTuple):
    table: str
    kind_name: str | None
    column_by_role: dict[str, str]


def draft_map(data: Path | str) -> str:
    """Draft a map file for your own tables, by guessing kinds and roles from their names.

    Review the draft before you use it, and validate it with `check_map`.

    Args:
        data: A directory of CSV, Parquet or .xlsx files, one such file, or a DuckDB or SQLite
            database.

    Returns:
        The map as YAML text. Tables and columns that could not be mapped appear as comments.

    Raises:
        EhrqaError: `data` cannot be read or contains no tables.
    """
    with duckdb.connect() as connection:
        reader = TableReader(connection, Path(data), ParseOptions())
        columns_by_table = {
            table: reader.read_column_names(table) for table in reader.list_tables()
        }
    if not columns_by_table:
        raise EhrqaError(f"{data}: no tables were found; expected CSV, Parquet or .xlsx files.")
    builtin_roles_by_kind = load_builtin_roles()
    drafts = []
    for table, columns in columns_by_table.items():
        kind_name = _infer_kind(table)
        builtin_roles = builtin_roles_by_kind.get(kind_name or "", set())
        drafts.append(_KindDraft(table, kind_name, _infer_roles(kind_name, builtin_roles, columns)))
    # Patients, then admissions, then events. If two tables match one kind, the one with more roles
    # comes first and is mapped.
    drafts.sort(
        key=lambda draft: (
            draft.kind_name != "patient",
            draft.kind_name != "admission",
            -len(draft.column_by_role),
        )
    )
    lines = [
        "# Drafted from column names: check every line. The admission kind is for hospital stays",
        "# only; pick them with `where:` if the table holds other visits too.",
        "kinds:",
    ]
    mapped_kinds = set()
    for draft in drafts:
        table, kind_name, column_by_role = draft
        required_roles = {*REQUIRED_ROLES, *(["visit"] if kind_name == "admission" else [])}
        required_roles &= builtin_roles_by_kind.get(kind_name or "", set())
        missing_roles = sorted(required_roles - column_by_role.keys())
        is_mapped = kind_name is not None and kind_name not in mapped_kinds and not missing_roles
        if is_mapped:
            mapped_kinds.add(kind_name)
        prefix = "  " if is_mapped else "  # "
        lines += [prefix + line for line in _format_kind_lines(draft, missing_roles)]
        unused_columns = [
            column for column in columns_by_table[table] if column not in column_by_role.values()
        ]
        if unused_columns:
            lines.append(f"    # not used: {', '.join(unused_columns)}")
    return "\n".join(lines) + "\n"


def _infer_kind(table: str) -> str | None:
    for kind_name, pattern in TABLE_PATTERN_BY_KIND.items():
        if re.search(pattern, table):
            return kind_name
    return None


def _infer_roles(
    kind_name: str | None, builtin_roles: set[str], columns: list[str]
) -> dict[str, str]:
    """Return the column for each role that matches one, in the order of `columns`."""
    column_by_role: dict[str, str] = {}
    for role, patterns in COLUMN_PATTERNS_BY_ROLE.items():
        if role not in (builtin_roles or REQUIRED_ROLES):
            continue
        if role == KEY_ROLE_BY_KIND.get(kind_name or ""):
            patterns = (*patterns, "id")
        matching_columns = (
            column
            for pattern in patterns
            for column in columns
            if column not in column_by_role.values() and re.fullmatch(pattern, column)
        )
        if column := next(matching_columns, None):
            column_by_role[role] = column
    return dict(sorted(column_by_role.items(), key=lambda item: columns.index(item[1])))


def _format_kind_lines(draft: _KindDraft, missing_roles: list[str]) -> list[str]:
    return [
        f"{draft.kind_name or 'KIND'}:",
        f"  table: {_format_yaml_scalar(draft.table)}",
        *(
            f"  {role}: {_format_yaml_scalar(column)}"
            for role, column in draft.column_by_role.items()
        ),
        *(f"  {role}: COLUMN" for role in missing_roles),
    ]


def _format_yaml_scalar(name: str) -> str:
    return json.dumps(name) if name == "null" else name
