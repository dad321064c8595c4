"""The stored form of a table's irregular rows, which the build writes and generation reads.

An irregular table has the columns of its table, and one row for each possible version of an
irregular row. A cell that is uncertain holds a possible value, or NULL if it could have any.
An uncertain time holds the published value, and the row's time range bounds the true one.
"""

from templates.common.sql_quoting import quote_identifier
from templates.common.yaml_file import StrictModel

IRREGULAR_CATALOG = "irregular"  # the name under which generation attaches these tables

# The columns that an irregular table adds.
PATIENT_ID_COLUMN = "ehrqa_patient"  # as text
IS_DOUBTFUL_COLUMN = "ehrqa_is_doubtful"  # whether it is unknown if the row should count at all
IS_GAP_COLUMN = "ehrqa_is_gap"  # whether the row stands for rows that the source lacks
UNCERTAIN_NAMES_COLUMN = "ehrqa_uncertain"  # a list of column names
EARLIEST_TIME_COLUMN = "ehrqa_earliest"  # inclusive; it may be -infinity
LATEST_TIME_COLUMN = "ehrqa_latest"  # inclusive; it may be infinity

# These can be among a row's uncertain names, although they are not columns: its times are right,
# but a duration that is computed from one of them may not be.
TIME_UNTIL_NOW = "time until now"
TIME_BETWEEN_ROWS = "time between rows"
DURATION_TYPES = (TIME_UNTIL_NOW, TIME_BETWEEN_ROWS)


class IrregularTable(StrictModel):
    """What is irregular in the rows of one table.

    Attributes:
        columns: All columns of the table.
        has_doubtful_rows: Whether it is unknown for some row if it should count at all.
        has_gaps: Whether some row stands for rows that the source lacks.
        uncertain_columns: The columns whose published value may be wrong in some row.
        unknown_columns: Those of `uncertain_columns` that could have any value in some row.
        time_columns: Those of `uncertain_columns` that hold times.
        uncertain_durations: Those of `DURATION_TYPES` that are uncertain in some row.
    """

    columns: list[str]
    has_doubtful_rows: bool = False
    has_gaps: bool = False
    uncertain_columns: list[str] = []
    unknown_columns: list[str] = []
    time_columns: list[str] = []
    uncertain_durations: list[str] = []


def format_irregular_table_name(table: str) -> str:
    """Return the SQL name of the irregular table of `table`."""
    return f"{IRREGULAR_CATALOG}.{quote_identifier(table)}"
