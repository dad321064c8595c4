"""Create the output tables from the role tables of a user's map.

A row is left out only if it is certainly not an event of a patient in the cohort. If it is unknown
whether a row belongs to a kind, the row is declared as irregular. A row with no time or no item
is left to the checks that the build applies to every source.
"""

from sqlglot import exp

from generator.sources.common.build_context import BuildContext
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.kind_queries import parse_expression
from generator.sources.common.layout import INTERNAL_COLUMN_PREFIX
from generator.sources.user_map import normalization, stay_references
from generator.sources.user_map.column_resolver import ColumnResolver
from generator.sources.user_map.output_plan import OutputColumn, OutputPlan, find_join_aliases
from generator.sources.user_map.repeated_rows import (
    COPY_INDEX_COLUMN,
    REPEAT_REASON,
    build_is_certain_repeat_sql,
)
from generator.sources.user_map.role_tables import (
    build_is_summary_row_sql,
    format_match_column,
    get_role_table_name,
)
from generator.sources.user_map.roles import ID_ROLES, KEY_ROLE_BY_KIND, format_membership_column
from templates.common.sql_quoting import quote_identifier
from templates.language.schema_map import Kind

# Every row of their table is an event of these kinds, even if its own columns are empty.
_DENSE_KINDS = (*KEY_ROLE_BY_KIND, "specimen", "microbiology_test")


class OutputTableBuilder:
    """Creates the output table of each kind from the kinds' role tables.

    Each table has an internal column for each of its kinds, named by `format_membership_column`.
    It is true if the row belongs to the kind, and NULL if that is unknown.

    Attributes:
        kinds: The kinds as they are published. `create_tables` sets their `where`.
        irregularities: Each table with a way in which its rows can be irregular.
    """

    def __init__(self, context: BuildContext, resolver: ColumnResolver, plan: OutputPlan) -> None:
        self._context = context
        self._mapped_kinds = resolver.kinds
        self._plan = plan
        self.kinds = dict(plan.kinds)
        self.irregularities: list[tuple[str, Irregularity]] = []

    def create_tables(self) -> None:
        """Create the base table of every kind."""
        tables = dict.fromkeys(kind.table for kind in self.kinds.values())
        for table in tables:
            self._merge_role_tables(table)
        normalization.repair_patient_ids(self._context, self.kinds)
        stay_references.fill_missing_patients(self._context, self.kinds)
        for table in tables:
            self._delete_rows(table)
            self._add_kind_flags(table)
            self.irregularities += [(table, item) for item in self._list_irregularities(table)]

    def _get_table_kinds(self, table: str) -> dict[str, Kind]:
        return {name: kind for name, kind in self.kinds.items() if kind.table == table}

    def _merge_role_tables(self, table: str) -> None:
        kind_names = list(self._get_table_kinds(table))
        select_list = [
            f"{self._build_value_sql(column, kind_names)} AS {quote_identifier(column.name)}"
            for column in self._plan.list_columns(table)
        ]
        select_list.append(_qualify(kind_names[0], COPY_INDEX_COLUMN))
        for name in kind_names:
            select_list.append(
                f"{self._build_membership_sql(name)} AS {format_membership_column(name)}"
            )
            select_list += [
                f"{_qualify(name, format_match_column(alias))} IS NULL "
                f"AS {_format_is_unmatched_column(name, alias)}"
                for alias in self._mapped_kinds[name].joins
            ]
        first_table, *other_tables = map(get_role_table_name, kind_names)
        joins_sql = " ".join(f"JOIN {other} USING (_row_id)" for other in other_tables)
        self._context.db.execute(f"""
            CREATE TABLE {quote_identifier(table)} AS
            SELECT {", ".join(select_list)} FROM {first_table} {joins_sql}
        """)
        for name in kind_names:
            self._context.db.execute(f"DROP TABLE {get_role_table_name(name)}")

    def _build_value_sql(self, column: OutputColumn, table_kind_names: list[str]) -> str:
        """Return `column`, or NULL in a row that is kept only for kinds that do not read it."""
        value_sql = _qualify(column.kind_names[0], column.role_table_column)
        is_id = column.role_table_column in map(quote_identifier, ID_ROLES)
        if is_id or set(column.kind_names) == set(table_kind_names):
            return value_sql
        is_read_sql = " OR ".join(map(self._build_membership_sql, column.kind_names))
        return f"CASE WHEN ({is_read_sql}) IS NOT FALSE THEN {value_sql} END"

    def _build_membership_sql(self, kind_name: str) -> str:
        kind = self._mapped_kinds[kind_name]
        conditions = [_qualify(kind_name, "_matches_where")]
        # If no role reads a required join, then the join is a filter, or its table is incomplete.
        read_aliases = set().union(*map(find_join_aliases, kind.roles.values()))
        unknown_if_null = [
            format_match_column(alias)
            for alias, join in kind.joins.items()
            if not join.optional and alias not in read_aliases
        ]
        if (key_role := KEY_ROLE_BY_KIND.get(kind_name)) in kind.roles:
            unknown_if_null.append(key_role)
        conditions += [
            f"nullif({_qualify(kind_name, column)} IS NOT NULL, false)"
            for column in unknown_if_null
        ]
        if is_empty_sql := self._build_is_empty_sql(kind_name):
            conditions.append(f"NOT ({is_empty_sql})")
        return f"({' AND '.join(conditions)})"

    def _build_is_empty_sql(self, kind_name: str) -> str | None:
        """Return the condition that a row of a wide table has no event of the kind.

        That is so if the row is for another kind, and the columns of only this kind are empty.
        """
        kind = self._mapped_kinds[kind_name]
        other_names = [name for name in self._get_table_kinds(kind.table) if name != kind_name]
        shared_sqls = {
            sql for name in other_names for sql in self._mapped_kinds[name].roles.values()
        }
        exclusive_roles = [
            role
            for role, sql in kind.roles.items()
            if role in ("time", "item", "value")
            and sql not in shared_sqls
            and not find_join_aliases(sql)
            and parse_expression(sql).find(exp.Column)
        ]
        if kind_name in _DENSE_KINDS or not other_names or not exclusive_roles:
            return None
        # A row that the kind's `where` selects is an event, whatever it lacks.
        conditions = [f"{_qualify(kind_name, '_matches_where')} IS NULL"] if kind.where else []
        conditions += [
            f"{_qualify(kind_name, quote_identifier(r))} IS NULL" for r in exclusive_roles
        ]
        return " AND ".join(conditions)

    def _delete_rows(self, table: str) -> None:
        kinds = self._get_table_kinds(table)
        rules = {
            "not chosen by `where`": " AND ".join(
                f"{format_membership_column(name)} IS FALSE" for name in kinds
            )
        }
        if kind := next((kind for kind in kinds.values() if "patient" in kind.roles), None):
            patient_sql = f"r.{kind.roles['patient']}"
            rules |= {
                "no patient": f"{patient_sql} IS NULL",
                "a summary row": build_is_summary_row_sql(patient_sql, kind.roles.get("time")),
                "patient is not in the table of patients": f"{patient_sql} NOT IN (FROM candidate)",
                "not in the sample": f"{patient_sql} NOT IN (FROM cohort)",
            }
            rules[REPEAT_REASON] = build_is_certain_repeat_sql(kinds)
        else:
            rules["`where` reads an empty cell"] = f"NOT {_build_is_any_member_sql(kinds)}"
            rules[REPEAT_REASON] = f"{COPY_INDEX_COLUMN} > 1"
        self._context.create_filtered_table(table, f"FROM {quote_identifier(table)}", rules)

    def _add_kind_flags(self, table: str) -> None:
        """Give each kind that lacks some rows of `table` a flag column, and a `where` on it."""
        kinds, table_sql = self._get_table_kinds(table), quote_identifier(table)
        for name, kind in kinds.items():
            # A row that no kind certainly has will be dropped, and its flags say what it affects.
            flag_sql = (
                f"coalesce({format_membership_column(name)}, NOT {_build_is_any_member_sql(kinds)})"
            )
            if self._context.count_rows(f"{table_sql} WHERE NOT {flag_sql}"):
                flag = self._plan.format_name(self._plan.allocate_name(table, f"is_{name}"))
                self._context.db.execute(f"""
                    ALTER TABLE {table_sql} ADD COLUMN {flag} INTEGER;
                    UPDATE {table_sql} SET {flag} = {flag_sql}
                """)
                self.kinds[name] = kind.model_copy(update={"where": f"{flag} = 1"})

    def _list_irregularities(self, table: str) -> list[Irregularity]:
        kinds = self._get_table_kinds(table)
        if not any("patient" in kind.roles for kind in kinds.values()):
            return []
        irregularities = []
        is_any_member_sql = _build_is_any_member_sql(kinds)
        for name, kind in kinds.items():
            reason = f"an empty cell or a failed join leaves open whether a row is of kind {name}"
            is_unknown_sql = f"{format_membership_column(name)} IS NULL"
            irregularities.append(
                Irregularity(reason, f"{is_unknown_sql} AND NOT {is_any_member_sql}", action="drop")
            )
            if kind.where:
                flag = parse_expression(kind.where).this.name
                irregularities.append(
                    Irregularity(
                        reason,
                        f"{is_unknown_sql} AND {is_any_member_sql}",
                        (flag,),
                        "keep",
                        possible_values_sql={flag: "[0, 1]"},
                    )
                )
            irregularities += self._list_unmatched_joins(name)
        reason = "identical rows with no time of day, which could be one event or several"
        return [*irregularities, Irregularity(reason, f"{COPY_INDEX_COLUMN} > 1", action="keep")]

    def _list_unmatched_joins(self, kind_name: str) -> list[Irregularity]:
        """Declare that the roles from a required join are unknown if it has no match."""
        mapped_kind, kind = self._mapped_kinds[kind_name], self.kinds[kind_name]
        irregularities = []
        for alias, join in mapped_kind.joins.items():
            columns = tuple(
                parse_expression(kind.roles[role]).name
                for role, sql in mapped_kind.roles.items()
                if alias in find_join_aliases(sql) and role not in ("patient", "time", "item")
            )
            if columns and not join.optional and alias not in kind.joins:
                condition_sql = (
                    f"{_format_is_unmatched_column(kind_name, alias)} "
                    f"AND {format_membership_column(kind_name)} IS NOT FALSE"
                )
                irregularities.append(
                    Irregularity("no match in a joined table", condition_sql, columns)
                )
        return irregularities


def _qualify(kind_name: str, column_sql: str) -> str:
    return f"{get_role_table_name(kind_name)}.{column_sql}"


def _format_is_unmatched_column(kind_name: str, alias: str) -> str:
    return quote_identifier(f"{INTERNAL_COLUMN_PREFIX}{kind_name}_lacks_{alias}")


def _build_is_any_member_sql(kinds: dict[str, Kind]) -> str:
    return f"(({' OR '.join(map(format_membership_column, kinds))}) IS TRUE)"
