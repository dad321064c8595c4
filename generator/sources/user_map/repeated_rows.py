"""Find the rows of a user's table that repeat an earlier row in every column, mapped or not.

They arise when an extract is appended again, wholly or in part. They can also be real: two doses
on one date look the same.
"""

from collections.abc import Callable
from math import gcd

from generator.sources.common.build_context import BuildContext
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.user_map.roles import KEY_ROLE_BY_KIND, format_membership_column
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind

COPY_INDEX_COLUMN = f"{INTERNAL_COLUMN_PREFIX}copy_index"  # from 1, among identical rows
REPEAT_REASON = "repeats an earlier row"
# In a smaller table, it can be chance that the second half equals the first.
MIN_EXTRACT_ROWS = 5
_ROW_HASH_COLUMN = f"{INTERNAL_COLUMN_PREFIX}row_hash"
# A second identical row of these kinds states the same fact, and is not a second event.
_FACT_KINDS = (*KEY_ROLE_BY_KIND, "diagnosis", "allergy")


def load_with_copy_index(
    context: BuildContext, table_sql: str, load_table: Callable[[str | None], None], is_keyed: bool
) -> int:
    """Load `table_sql` with `COPY_INDEX_COLUMN`, and return the number of rows that were deleted.

    Whole copies of the extract are deleted. If the table `is_keyed`, all repeats are.

    `load_table` creates the table. Its argument names an additional column for the hash of the
    file's other columns, which are read only if two rows agree in the mapped ones.
    """
    load_table(None)
    row_count = context.count_rows(table_sql)
    if context.count_rows(f"(SELECT DISTINCT hash(*COLUMNS(*)) FROM {table_sql})") == row_count:
        context.db.execute(f"ALTER TABLE {table_sql} ADD {COPY_INDEX_COLUMN} BIGINT DEFAULT 1")
        return 0
    load_table(_ROW_HASH_COLUMN)
    columns_sql = ", ".join(map(quote_identifier, context.db.sql(f"FROM {table_sql}").columns))
    context.db.execute(f"""
        CREATE OR REPLACE TABLE raw._copies AS
        SELECT *, rowid AS _row_id,
            row_number() OVER (identical ORDER BY rowid) AS {COPY_INDEX_COLUMN},
            count(*) OVER identical AS _copy_count
        FROM {table_sql} WINDOW identical AS (PARTITION BY {columns_sql})
    """)
    kept_count_sql = "1" if is_keyed else f"_copy_count // {_count_extracts(context, row_count)}"
    context.db.execute(f"""
        CREATE OR REPLACE TABLE {table_sql} AS
        SELECT * EXCLUDE (_row_id, _copy_count, {_ROW_HASH_COLUMN}) FROM raw._copies
        WHERE {COPY_INDEX_COLUMN} <= {kept_count_sql};
        DROP TABLE raw._copies
    """)
    return row_count - context.count_rows(table_sql)


def build_is_certain_repeat_sql(kinds: dict[str, Kind]) -> str:
    """Return the condition that a row of the output table of `kinds` cannot be another event."""
    conditions = ["false"]
    for name, kind in kinds.items():
        is_member_sql = format_membership_column(name)
        if name in _FACT_KINDS:
            conditions.append(is_member_sql)
        if event_sql := kind.roles.get("event"):
            conditions.append(f"{is_member_sql} AND {event_sql} IS NOT NULL")
        if kind.precision == "second" and (time_sql := kind.roles.get("time")):
            conditions.append(f"{is_member_sql} AND {time_sql} > date_trunc('day', {time_sql})")
    return f"{COPY_INDEX_COLUMN} > 1 AND ({' OR '.join(conditions)})"


def _count_extracts(context: BuildContext, row_count: int) -> int:
    """Return the number of consecutive parts of `raw._copies` that all have the same rows."""
    copy_counts = context.db.sql("SELECT DISTINCT _copy_count FROM raw._copies").fetchall()
    common_divisor = gcd(*(count for (count,) in copy_counts))
    for extract_count in range(common_divisor, 1, -1):
        if common_divisor % extract_count == 0:
            first_part_sql = (
                f"raw._copies WHERE {COPY_INDEX_COLUMN} <= _copy_count // {extract_count} "
                f"AND _row_id < {row_count // extract_count}"
            )
            distinct_count = context.count_rows(f"{first_part_sql} AND {COPY_INDEX_COLUMN} = 1")
            is_whole = context.count_rows(first_part_sql) == row_count // extract_count
            if is_whole and distinct_count >= MIN_EXTRACT_ROWS:
                return extract_count
    return 1
