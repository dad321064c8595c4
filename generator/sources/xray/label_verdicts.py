"""Convert the rows of a label table to verdicts: whether a finding is present in an image."""

import re
from pathlib import Path

import polars as pl

from generator.sources.common.build_context import BuildContext
from generator.sources.word_forms import compute_stem
from generator.sources.xray.label_columns import LabelColumns
from templates.common.errors import EhrqaError

# These tuples are interpolated into SQL, where their `repr` is a valid list for `IN`.
NO_FINDING_LABELS = (
    "no finding",
    "no findings",
    "normal",
    "none",
    "no abnormality",
    "no acute findings",
)
PRESENT_VALUES = ("1", "yes", "y", "true")
ABSENT_VALUES = ("0", "no", "n", "false")
UNCERTAIN_VALUES = ("-1", "\N{MINUS SIGN}1", "uncertain", "?")
LABEL_VALUES = PRESENT_VALUES + ABSENT_VALUES + UNCERTAIN_VALUES
NULL_VALUES = ("na", "n/a", "nan", "null")
# In a list of findings, these mean that the image has not been fully labeled.
UNLABELED_VALUES = (
    *NULL_VALUES, *UNCERTAIN_VALUES, "unknown", "unlabeled", "unlabelled", "not labeled",
    "not labelled", "no label", "no labels", "pending", "missing", "unread", "not read",
    "unreadable", "no report", "not available", "tbd", "#n/a", "<na>",
)  # fmt: skip
# The words around a finding's name in a list that make it uncertain or absent.
HEDGE_PATTERN = re.compile(
    r"^(?:(?:possible|probable|suspected|questionable|likely|uncertain|rule out|r/o) |\? ?)"
    r"| ?(?:\?|\((?:possible|probable|suspected|uncertain)\))$"
)
NEGATION_PATTERN = re.compile(r"^(?:no evidence of|no|without|negative for) ")
# A column with at least this fraction of `LABEL_VALUES` is a finding, so any other value in it is
# an error. A column with a smaller fraction is ignored.
MIN_LABEL_VALUE_FRACTION = 0.6


def create_verdict_table(context: BuildContext, path: Path, columns: LabelColumns) -> None:
    """Create `label_verdict(image, finding, present)` from `label_row`, omitting unknown verdicts.

    Raises:
        EhrqaError: The file at `path` has no findings, or an invalid finding name or value.
    """
    context.db.execute(r"""
        CREATE TEMP MACRO normalize_finding(name) AS
            trim(regexp_replace(lower(name), '[\s_-]+', ' ', 'g'))
    """)
    if "finding_list" in columns.roles:
        _create_verdicts_from_lists(context)
    else:
        _create_verdicts_from_columns(context, path, columns.other_columns)
    if context.count_rows(r"label_verdict WHERE NOT regexp_matches(finding, '\pL')"):
        raise EhrqaError(
            f"{path}: some findings are numbers or symbols. Replace them with the findings' names."
        )
    if not context.count_rows("label_verdict"):
        raise EhrqaError(
            f"{path}: no findings. List each image's findings in a column named `findings`, or add "
            "one column per finding with the values 1 (present), 0 (absent) and -1 or empty "
            "(unknown)."
        )


def _create_verdicts_from_lists(context: BuildContext) -> None:
    """Treat each list as complete: a finding that only other images list is absent.

    An image has no verdicts if it has no entry, an unlabeled row, or both "no finding" and a
    finding. A finding that its list hedges or contradicts has no verdict.
    """
    context.db.execute("""
        CREATE TEMP TABLE label_entry AS
        SELECT image, if(raw_entry = '-1', raw_entry, normalize_finding(raw_entry)) AS entry
        FROM (
            SELECT image, trim(
                unnest(regexp_split_to_array(coalesce(finding_list, 'null'), '[|;,]')), ' .[]{}''"'
            ) AS raw_entry
            FROM label_row
        )
    """)
    entries = context.db.sql(
        "SELECT entry FROM label_entry WHERE entry <> '' GROUP BY 1 ORDER BY count(*) DESC, 1"
    ).fetchall()
    context.db.register("entry_meaning", _parse_entries([entry for (entry,) in entries]).to_arrow())
    context.db.execute("""
        CREATE TEMP TABLE label_verdict AS
        WITH image_lists AS (
            SELECT image,
                coalesce(list(finding) FILTER (status = 'present'), []) AS present_findings,
                coalesce(list(finding) FILTER (status = 'absent'), []) AS absent_findings,
                coalesce(list(finding) FILTER (status = 'uncertain'), []) AS uncertain_findings
            FROM label_entry JOIN entry_meaning USING (entry) GROUP BY image
            HAVING NOT bool_or(status = 'unlabeled')
                AND NOT (bool_or(status = 'clear') AND bool_or(status = 'present'))
        )
        SELECT image, finding, list_contains(present_findings, finding) AS present
        FROM image_lists, (SELECT DISTINCT finding FROM entry_meaning WHERE finding IS NOT NULL)
        WHERE NOT list_contains(if(present, absent_findings, uncertain_findings), finding)
    """)


def _parse_entries(entries: list[str]) -> pl.DataFrame:
    """Return the finding and the status of each list entry.

    Names that differ only in number, such as "nodule" and "nodules", get the first one's spelling.
    """
    rows: list[tuple[str, str | None, str]] = []
    finding_by_stems: dict[tuple[str, ...], str] = {}
    for entry in entries:
        if entry in UNLABELED_VALUES or entry in NO_FINDING_LABELS:
            rows.append((entry, None, "clear" if entry in NO_FINDING_LABELS else "unlabeled"))
            continue
        name, hedge_count = HEDGE_PATTERN.subn("", entry)
        name, negation_count = NEGATION_PATTERN.subn("", name)
        finding = finding_by_stems.setdefault(tuple(map(compute_stem, name.split())), name)
        status = "uncertain" if hedge_count else "absent" if negation_count else "present"
        rows.append((entry, finding, status))
    return pl.DataFrame(
        rows, dict.fromkeys(("entry", "finding", "status"), pl.String), orient="row"
    )


def _create_verdicts_from_columns(context: BuildContext, path: Path, columns: list[str]) -> None:
    """Read one finding per column. A verdict is unknown unless all of an image's rows agree."""
    context.db.execute(
        "CREATE TEMP TABLE label_cell (image VARCHAR, finding VARCHAR, cell VARCHAR)"
    )
    for i, column in enumerate(columns):
        context.db.execute(
            f"""
            INSERT INTO label_cell SELECT image, normalize_finding($1), lower(other_{i}) AS cell
            FROM label_row
            WHERE cell NOT IN {NULL_VALUES} AND normalize_finding($1) NOT IN {NO_FINDING_LABELS}""",
            [column],
        )
    ignored_columns = _find_non_finding_columns(context, path)
    if ignored_columns:
        context.notices.append(f"Columns not read as findings: {', '.join(ignored_columns)}.")
    context.db.execute(
        f"""
        CREATE TEMP TABLE label_verdict AS
        SELECT image, finding, bool_and(cell IN {PRESENT_VALUES}) AS present
        FROM label_cell WHERE finding NOT IN (SELECT unnest($1::VARCHAR[]))
        GROUP BY ALL HAVING present OR bool_and(cell IN {ABSENT_VALUES})""",
        [ignored_columns],
    )


def _find_non_finding_columns(context: BuildContext, path: Path) -> list[str]:
    """Return the columns to ignore, and raise `EhrqaError` for an invalid value in a finding's."""
    column_statistics = context.db.sql(f"""
        SELECT finding, avg((cell IN {LABEL_VALUES})::INT),
            min((image, cell)) FILTER (cell NOT IN {LABEL_VALUES})
        FROM label_cell GROUP BY finding ORDER BY finding
    """).fetchall()
    ignored_columns = []
    for column, label_value_fraction, first_invalid_cell in column_statistics:
        if not first_invalid_cell:
            continue
        if label_value_fraction >= MIN_LABEL_VALUE_FRACTION:
            image, value = first_invalid_cell
            raise EhrqaError(
                f"{path}: image {image}, column '{column}': {value!r} is invalid; expected 1, 0 "
                "or -1. Correct the value, or remove the column if it is not a finding."
            )
        ignored_columns.append(column)
    return ignored_columns
