"""The statistics of a build's irregular rows, which `database.json` and the manifest hold."""

from templates.common.yaml_file import StrictModel


class IrregularityStats(StrictModel):
    """The rows that are irregular for one reason, and the questions that they can affect.

    Attributes:
        reason: What is wrong with the rows.
        rows: The number of rows.
        patients: The number of patients who have such a row.
        questions: For each affected kind, the roles that are uncertain. The list is empty if any
            question about the kind can be affected.
    """

    reason: str
    rows: int
    patients: int
    questions: dict[str, list[str]]


def format_irregularities(irregularities: list[IrregularityStats]) -> list[str]:
    """Return the lines of a summary about irregular rows."""
    lines = []
    for stats in irregularities:
        questions = "; ".join(
            f"{kind} ({', '.join(roles) or 'any question'})"
            for kind, roles in stats.questions.items()
        )
        lines.append(
            f"  {stats.reason}: {stats.patients:,} patient(s), {stats.rows:,} row(s): "
            f"{questions or 'only templates that read the column by name'}"
        )
    heading = "Irregular rows, and the questions that are not asked if one could change the answer:"
    return [heading, *lines] if lines else []
