"""Query a kind's rows by role, and declare an irregularity for the rows that a query finds."""

from collections.abc import Iterator
from typing import Literal

from generator.build.output_columns import IRREGULAR_ID_COLUMN, has_irregular_rows
from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.kind_queries import (
    build_select_roles_sql,
    find_referenced_columns,
    list_available_kinds,
)
from generator.sources.common.layout import SourceLayout, is_label_table
from templates.common.sql_quoting import quote_identifier, quote_literal
from templates.compiler.kind_resolution import TIME_ROLES
from templates.language.schema_map import Kind

# Each table with an irregularity. The caller marks its rows before it requests the next one.
type Findings = Iterator[tuple[str, Irregularity]]

REST_OF_DAY_SQL = "INTERVAL '23:59:59'"
# Every row has a true value for these roles, so NULL means that it is unknown.
FACT_ROLES = ("value", "cost", "route", "sex", "age", "died")
_CHECKED_ROLES = (*TIME_ROLES, *FACT_ROLES, "patient", "visit", "stay", "item", "unit")


class KindRows:
    """The rows of one kind, including those whose code is not in its dictionary.

    Attributes:
        name: The name of the kind.
        kind: Its tables and roles.
    """

    def __init__(self, context: BuildContext, name: str, kind: Kind) -> None:
        self.name, self.kind, self._context = name, kind, context
        self._select_sql_by_marked_tables: dict[frozenset[str], str] = {}
        # A joined table holds a time if it is patient data, as a table of deaths is.
        self._alias_by_time_role = {
            role: alias
            for role in TIME_ROLES
            for alias in kind.joins
            if f"{alias}." in kind.roles.get(role, "")
        }

    def has_roles(self, *roles: str) -> bool:
        """Return whether the kind has all of `roles`."""
        return self.kind.roles.keys() >= set(roles)

    def get_table(self, role: str) -> str:
        """Return the table whose rows are marked if `role` is uncertain."""
        alias = self._alias_by_time_role.get(role)
        return self.kind.joins[alias].table if alias else self.kind.table

    def get_row_id_column(self, role: str) -> str:
        """Return the column of `build_rows_sql` that has the rowid in `get_table(role)`."""
        return f"{role}_row_id" if role in self._alias_by_time_role else "row_id"

    def list_columns(self, role: str) -> list[str]:
        """Return the columns of `get_table(role)` that determine `role`, with any lookup's key."""
        expressions = [role_sql := self.kind.roles.get(role, "NULL")]
        if role not in self._alias_by_time_role:
            joins = self.kind.joins.items()
            expressions += [join.on for alias, join in joins if f"{alias}." in role_sql]
        return [
            column
            for expression in expressions
            for table, column in find_referenced_columns(self.kind, expression)
            if table == self.get_table(role)
        ]

    def build_rows_sql(self, *roles: str) -> str:
        """Return a subquery for the rows, with what the marks so far say about `roles`.

        It has `row_id`, `is_doubtful`, and each standard role, which is NULL if the kind lacks it.
        For each of `roles` it has `ROLE_is_marked`. For a time among them, `ROLE_min` and
        `ROLE_max` bound the true value, and are NULL if the time is NULL and not marked.
        """
        tables = {self.kind.table, *map(self.get_table, self._alias_by_time_role)}
        marked_tables = frozenset(t for t in tables if has_irregular_rows(self._context, t))
        if marked_tables not in self._select_sql_by_marked_tables:
            self._select_sql_by_marked_tables[marked_tables] = self._build_select_sql(marked_tables)
        is_doubtful_sql = "false"
        if self.kind.table in marked_tables:
            is_doubtful_sql = (
                "k.mark_id IN (SELECT id FROM _irregularity WHERE is_doubtful) IS TRUE"
            )
        select_list, joins = ["k.*", f"{is_doubtful_sql} AS is_doubtful"], []
        for role in roles:
            is_marked_sql, earliest_sql, latest_sql = "false", "NULL", "NULL"
            if self.get_table(role) in marked_tables and (columns := self.list_columns(role)):
                marks = f"{role}_marks"
                id_column = self.get_row_id_column(role).replace("row_id", "mark_id")
                joins.append(f"""LEFT JOIN (
                    SELECT id, min(earliest) AS earliest, max(latest) AS latest FROM _irregularity
                    WHERE table_name = {quote_literal(self.get_table(role))}
                        AND list_has_any(columns, [{", ".join(map(quote_literal, columns))}])
                    GROUP BY id
                ) AS {marks} ON {marks}.id = k.{id_column}""")
                is_marked_sql = f"{marks}.id IS NOT NULL"
                earliest_sql, latest_sql = f"{marks}.earliest", f"{marks}.latest"
            select_list.append(f"{is_marked_sql} AS {role}_is_marked")
            if role in TIME_ROLES:
                margin_sql = f" + {REST_OF_DAY_SQL}" if self.kind.precision == "day" else ""
                select_list += [
                    f"least(k.{role}, {earliest_sql}) AS {role}_min",
                    f"greatest(k.{role}{margin_sql}, {latest_sql}) AS {role}_max",
                ]
        select_sql = self._select_sql_by_marked_tables[marked_tables]
        return f"(SELECT {', '.join(select_list)} FROM ({select_sql}) AS k {' '.join(joins)})"

    def find_rows(
        self,
        reason: str,
        rows_sql: str,
        roles: tuple[str, ...] = (),
        action: Literal["clear", "keep"] = "keep",
    ) -> Findings:
        """Yield an irregularity of `roles`, or of whole rows, if the query `rows_sql` has rows.

        The query returns `row_id`, once for each row. It may also return `earliest` and `latest`,
        which bound the times in `roles`, and `possible_values`, which lists the values of the last
        of `roles`.
        """
        columns = [column for role in roles for column in self.list_columns(role)]
        if roles and not columns:
            return
        table = self.get_table(roles[0]) if roles else self.kind.table
        yield from find_table_rows(self._context, table, reason, rows_sql, columns, action)

    def _build_select_sql(self, marked_tables: frozenset[str]) -> str:
        kind = self.kind
        roles = {role: kind.roles.get(role, "NULL") for role in _CHECKED_ROLES}
        roles |= {role: f"CAST({roles[role]} AS TIMESTAMP)" for role in TIME_ROLES}
        prefixes = [("", "", kind.table)] + [
            (f"{role}_", f"{quote_identifier(alias)}.", kind.joins[alias].table)
            for role, alias in self._alias_by_time_role.items()
        ]
        for prefix, qualifier, table in prefixes:
            roles[f"{prefix}row_id"] = f"{qualifier}rowid"
            if table in marked_tables:
                roles[f"{prefix}mark_id"] = f"{qualifier}{IRREGULAR_ID_COLUMN}"
        roles["is_unmatched"] = (
            " OR ".join(
                f"{quote_identifier(alias)}.rowid IS NULL"
                for alias, join in kind.joins.items()
                if not join.optional
            )
            or "false"
        )
        where = kind.where
        if where and any(f"{alias}." in where for alias in kind.joins):
            where = f"coalesce({where}, {roles['is_unmatched']})"
        joins = {
            alias: join.model_copy(update={"optional": True}) for alias, join in kind.joins.items()
        }
        update = {"roles": roles, "joins": joins, "where": where}
        return build_select_roles_sql(kind.model_copy(update=update), roles)


def list_checked_kinds(context: BuildContext, layout: SourceLayout) -> dict[str, KindRows]:
    """Return the kind `patient` and the kinds of patients' events, by name."""
    return {
        name: KindRows(context, name, kind)
        for name, kind in list_available_kinds(layout).items()
        if "patient" in kind.roles
        and (name == "patient" or "time" in kind.roles)
        and not is_label_table(kind.table)
    }


def create_temporary_table(context: BuildContext, table: str, rows_sql: str) -> int:
    """Create or replace `table` from the query `rows_sql`, and return its row count."""
    statement = f"CREATE OR REPLACE TEMP TABLE {table} AS {rows_sql}"
    [(row_count,)] = context.db.execute(statement).fetchall()
    return int(row_count)


def find_table_rows(
    context: BuildContext,
    table: str,
    reason: str,
    rows_sql: str,
    columns: list[str],
    action: Literal["clear", "keep"],
) -> Findings:
    """Yield an irregularity of `columns` if `rows_sql` has rows. See `KindRows.find_rows`."""
    if not create_temporary_table(context, "_found", rows_sql):
        return
    sql_by_name = {
        name: f"(SELECT {name} FROM _found WHERE _found.row_id = r.rowid LIMIT 1)"
        for name in context.db.sql("FROM _found").columns
    }
    values_sql = sql_by_name.get("possible_values")
    yield (
        table,
        Irregularity(
            reason,
            "r.rowid IN (SELECT row_id FROM _found)",
            tuple(dict.fromkeys(columns)),
            action,
            (sql_by_name.get("earliest", "NULL"), sql_by_name.get("latest", "NULL")),
            {columns[-1]: values_sql} if values_sql else {},
        ),
    )
