"""Detect the role of each column in a table of image labels, and load the table."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from generator.sources.common.build_context import BuildContext
from generator.tabular.table_reader import TableReader
from templates.common.errors import EhrqaError
from templates.common.sql_quoting import quote_identifier

# The accepted column names, in order of preference. Matching ignores case, spaces and hyphens.
COLUMN_NAMES_BY_ROLE = {
    "image": (
        "image_path",
        "path",
        "file",
        "filename",
        "image",
        "image_id",
        "image_index",
        "dicom_id",
    ),
    "patient": ("patient_id", "patientid", "patient", "subject_id"),
    "study": ("study_id", "studyid", "study"),
    "position": ("study_order", "studyorder", "order", "follow_up", "follow_up_#"),
    "time": ("studydatetime", "study_datetime", "datetime", "study_date", "studydate", "date"),
    "sex": ("sex", "gender", "patient_sex", "patient_gender"),
    "view": ("view_position", "viewposition", "view", "projection"),
    "finding_list": ("finding_labels", "findings", "labels", "finding", "label"),
}
COLUMN_TYPE_BY_ROLE = {
    "image": "ID",
    "patient": "ID",
    "study": "ID",
    "position": "DOUBLE",
    "time": "TIMESTAMP",
}
REQUIRED_ROLES = ("image", "patient")


@dataclass(frozen=True)
class LabelColumns:
    """The columns of a label table.

    Attributes:
        roles: The keys of `COLUMN_NAMES_BY_ROLE` for which the table has a column.
        other_columns: The names that belong to no role. Each may be a finding.
    """

    roles: set[str]
    other_columns: list[str]


def load_label_rows(context: BuildContext, path: Path) -> LabelColumns:
    """Load `path` into the table `label_row`, and return its columns.

    `label_row` has a column named after every role, NULL if the file lacks it, and then the other
    columns as `other_0`, `other_1`, and so on.

    Raises:
        EhrqaError: The file has no image column or no patient column.
    """
    reader = TableReader(context.db, path)
    table = reader.list_tables()[0]
    known_names = [name for names in COLUMN_NAMES_BY_ROLE.values() for name in names]
    header = reader.read_column_names(table, expected=known_names)
    column_by_role = _match_roles(header, path)
    other_columns = [name for name in header if name not in known_names]
    column_types = {
        column: COLUMN_TYPE_BY_ROLE.get(role, "VARCHAR") for role, column in column_by_role.items()
    } | dict.fromkeys(other_columns, "ID")
    reader.load_table(table, column_types, target_table="label_file")

    sql_by_alias = dict.fromkeys(COLUMN_NAMES_BY_ROLE, "NULL::VARCHAR")
    sql_by_alias |= {role: quote_identifier(column) for role, column in column_by_role.items()}
    sql_by_alias |= {f"other_{i}": quote_identifier(name) for i, name in enumerate(other_columns)}
    columns_sql = ", ".join(
        f"{sql} AS {quote_identifier(alias)}" for alias, sql in sql_by_alias.items()
    )
    context.db.execute(f"CREATE TEMP TABLE label_row AS SELECT {columns_sql} FROM label_file")
    return LabelColumns(set(column_by_role), other_columns)


def _match_roles(header: Collection[str], path: Path) -> dict[str, str]:
    column_by_role = {}
    for role, names in COLUMN_NAMES_BY_ROLE.items():
        if matches := [name for name in names if name in header]:
            column_by_role[role] = matches[0]
        elif role in REQUIRED_ROLES:
            raise EhrqaError(
                f"{path}: no {role} column. Expected a column named one of: {', '.join(names)}."
            )
    return column_by_role
