"""Create the published dictionaries of a user's map, with surrogate keys."""

from generator.sources.common.build_context import BuildContext
from generator.sources.common.kind_queries import parse_expression
from generator.sources.user_map.output_plan import OutputPlan, get_dictionary_key
from generator.sources.user_map.role_tables import get_raw_table_name
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind, LookupJoin


def create_dictionaries(
    context: BuildContext, plan: OutputPlan, kinds: dict[str, Kind]
) -> dict[str, Kind]:
    """Create each dictionary from the entries that are in use, and number them in sorted order.

    The keys in the base tables are the `rowid`s of the raw dictionary until then. Return `kinds`,
    with each join optional if some row has no entry, so that no published query loses that row.
    """
    for table, column_names in plan.dictionary_columns.items():
        foreign_keys = dict.fromkeys(
            (quote_identifier(kind.table), _get_foreign_key(join))
            for kind in kinds.values()
            for join in kind.joins.values()
            if join.table == table
        )
        used_rows_sql = " UNION ".join(f"SELECT {key} FROM {base}" for base, key in foreign_keys)
        columns_sql = ", ".join(map(quote_identifier, column_names))
        context.db.execute(f"""
            CREATE OR REPLACE TABLE raw._entry AS
            SELECT rowid AS _row_id, dense_rank() OVER (ORDER BY {columns_sql}) AS _key,
                {columns_sql}
            FROM {get_raw_table_name(table)} WHERE rowid IN ({used_rows_sql});
            CREATE TABLE {quote_identifier(table)} AS
            SELECT DISTINCT _key AS {get_dictionary_key(table)}, {columns_sql} FROM raw._entry
        """)
        for base, key in foreign_keys:
            context.db.execute(f"""
                UPDATE {base} SET {key} = _entry._key
                FROM raw._entry WHERE _entry._row_id = {base}.{key}
            """)
    return {name: _make_unmatched_joins_optional(context, kind) for name, kind in kinds.items()}


def _make_unmatched_joins_optional(context: BuildContext, kind: Kind) -> Kind:
    rows_sql = f"{quote_identifier(kind.table)} WHERE {kind.where or 'true'}"
    joins = {
        alias: join.model_copy(update={"optional": True})
        for alias, join in kind.joins.items()
        if context.count_rows(f"{rows_sql} AND {_get_foreign_key(join)} IS NULL")
    }
    return kind.model_copy(update={"joins": kind.joins | joins})


def _get_foreign_key(join: LookupJoin) -> str:
    return str(parse_expression(join.on).expression.name)
