"""The queries for the witness pools of image templates: the `xrays` helper in Jinja."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from templates.common.sql_quoting import quote_literal
from templates.compiler.kind_resolution import get_kind
from templates.language.schema_map import SchemaMap
from templates.vqa.ontology import CATEGORY_NAME_BY_CODE, NON_ABNORMAL_CATEGORY

_LABEL_ROLE_BY_VISUAL_ROLE = {"finding": "item", "category": "category", "region": "region"}
_STUDY_ROLES = ("patient", "visit", "time", "study", "position")


@dataclass(frozen=True)
class XrayPoolQueries:
    """Builds SELECTs that return the roles of a study and the requested visual roles.

    The visual roles are `finding`, `category` and `region`. A second value of one is returned as
    `finding_2`, `category_2` or `region_2`. `abnormal=True` excludes technical assessments.

    Templates use the names of the public methods, their parameters and the alias `f`.
    """

    schema: SchemaMap
    excluded_names: tuple[str, ...] = ()

    def excluding(self, names: Sequence[str]) -> XrayPoolQueries:
        """Return the same queries without the findings and the categories in `names`."""
        return replace(self, excluded_names=(*self.excluded_names, *map(str, names)))

    def films(self, *columns: str) -> str:
        """Select every study, with additional `columns` over the alias `f`."""
        select_list = ", ".join((self._build_study_columns_sql("f"), *columns))
        return f"SELECT {select_list} FROM kind.film AS f"

    def showing(self, roles: Sequence[str], abnormal: bool = False) -> str:
        """Select the values of `roles` that each study shows or, with no roles, every study."""
        if not roles:
            return self.films()
        # Exclude redundant pairs, such as an enlarged cardiac silhouette in the cardiac silhouette.
        has_finding_and_region = {"finding", "region"} <= set(roles)
        condition = "NOT CONTAINS(f.item, f.region)" if has_finding_and_region else ""
        return self._build_findings_sql(roles, abnormal, condition)

    def with_clear_films(self, roles: Sequence[str], abnormal: bool = False) -> str:
        """Select the rows of `showing`, and the studies without findings with NULL in `roles`.

        Sampling skips rows with NULL in a slot, so only a near miss uses the additional studies.
        With no roles, select every study, and as `is_abnormal` whether it shows an abnormality.
        """
        if not roles:
            return self.films(
                "f.study IN (SELECT g.study FROM kind.finding AS g"
                f" WHERE g.category <> '{NON_ABNORMAL_CATEGORY}') AS is_abnormal"
            )
        null_columns = ["NULL"] * len(roles)
        return (
            f"{self.showing(roles, abnormal)} UNION ALL {self.films(*null_columns)}"
            " WHERE NOT EXISTS (SELECT 1 FROM kind.finding AS g WHERE g.study = f.study)"
        )

    def together(self, role: str, same: Sequence[str] = (), abnormal: bool = False) -> str:
        """Select two values of `role` that a study shows with equal values of the `same` roles.

        Neither value implies the other: each also occurs without the other in the data.
        """
        join_columns = ", ".join(("study", *same))
        # `value_pairs` also pairs each value with itself, which gives the value's total count.
        return f"""
            WITH shown AS MATERIALIZED ({self._build_findings_sql([role, *same], abnormal)}),
            value_pairs AS (
                SELECT a.*, b.{role} AS {role}_2
                FROM shown AS a JOIN shown AS b USING ({join_columns})
            ),
            pair_counts AS (
                SELECT {role} AS value_1, {role}_2 AS value_2, COUNT(*) AS pair_count
                FROM value_pairs GROUP BY ALL
            ),
            independent_pairs AS (
                SELECT joint.value_1, joint.value_2 FROM pair_counts AS joint
                JOIN pair_counts AS a ON a.value_1 = joint.value_1 AND a.value_2 = joint.value_1
                JOIN pair_counts AS b ON b.value_1 = joint.value_2 AND b.value_2 = joint.value_2
                WHERE joint.pair_count < a.pair_count AND joint.pair_count < b.pair_count
            )
            SELECT value_pairs.* EXCLUDE ({role}_2),
                ARG_MIN({role}_2, HASH(study, {role}, {role}_2)) AS {role}_2
            FROM value_pairs JOIN independent_pairs ON value_1 = {role} AND value_2 = {role}_2
            GROUP BY ALL"""

    def contrasted(
        self, role: str, same: Sequence[str] = (), abnormal: bool = False, new: bool = False
    ) -> str:
        """Select two values of `role`, of which the study shows exactly one.

        A study with A and not B is paired with one that has B and not A, and each is returned with
        both orders of A and B. Neither the values nor their order then reveal the answer. With
        `new`, the previous study of each of the two shows neither value.
        """
        partition_columns = "".join(f", {name}" for name in same)
        same_columns = "".join(f", a.{name}" for name in same)

        def build_same_conditions(alias: str) -> str:
            return "".join(f" AND {alias}.{name} = a.{name}" for name in same)

        def build_absence_sql(study_alias: str, value_alias: str, column: str = "study") -> str:
            return (
                f"NOT EXISTS (SELECT 1 FROM shown AS c WHERE c.study = {study_alias}.{column}"
                f" AND c.{role} = {value_alias}.{role}{build_same_conditions('c')})"
            )

        rows_sql, conditions = "shown", [build_absence_sql("a", "b"), build_absence_sql("b", "a")]
        if new:
            rows_sql = f"({self.appearing([role, *same])}) AS appearing"
            conditions += [
                build_absence_sql("a", "b", "neighbour_study"),
                build_absence_sql("b", "a", "neighbour_study"),
            ]
        # XOR pairs the shuffled rows 0 and 1, 2 and 3, and so on.
        return f"""
            WITH shown AS MATERIALIZED ({self._build_findings_sql([role, *same], abnormal)}),
            shuffled AS MATERIALIZED (
                SELECT *, RANK() OVER (
                    PARTITION BY TRUE{partition_columns} ORDER BY {_build_shuffle_key([role])}
                ) - 1 AS row_index
                FROM {rows_sql}
            )
            SELECT {self._build_study_columns_sql("a")}{same_columns},
                CASE WHEN pair_order.is_swapped THEN b.{role} ELSE a.{role} END AS {role},
                CASE WHEN pair_order.is_swapped THEN a.{role} ELSE b.{role} END AS {role}_2
            FROM shuffled AS a
            JOIN shuffled AS b ON b.row_index = XOR(a.row_index, 1){build_same_conditions("b")}
            CROSS JOIN (VALUES (TRUE), (FALSE)) AS pair_order(is_swapped)
            WHERE {" AND ".join(conditions)}"""

    def changing(self, roles: Sequence[str], abnormal: bool = False) -> str:
        """Select each study but a patient's first, with what it or the previous study shows."""
        if not roles:
            return f"{self.films()} WHERE f.position > 1"
        columns = ", ".join(f"shown.{role}" for role in sorted(roles))
        return f"""
            SELECT DISTINCT {self._build_study_columns_sql("later")}, {columns}
            FROM ({self.showing(roles, abnormal)}) AS shown
            CROSS JOIN (VALUES (0), (1)) AS offsets(distance)
            JOIN kind.film AS later ON later.patient = shown.patient
                AND later.position = shown.position + offsets.distance
            WHERE later.position > 1"""

    def appearing(self, roles: Sequence[str]) -> str:
        """Select what a study shows and the previous study does not."""
        return f"{self._build_adjacent_study_sql(roles, -1)} WHERE NOT is_shared"

    def clearing(self, roles: Sequence[str], or_staying: bool) -> str:
        """Select what a study shows and the next study does not.

        `or_staying` adds, for each finding, up to as many rows in which the finding persists.
        """
        sql = self._build_adjacent_study_sql(roles or ["finding"], 1)
        if not or_staying:
            return f"{sql} WHERE NOT is_shared"
        return f"""{sql}
            QUALIFY RANK() OVER (
                PARTITION BY finding, is_shared ORDER BY {_build_shuffle_key(roles)}
            ) <= COUNT(*) FILTER (WHERE NOT is_shared) OVER (PARTITION BY finding)"""

    def _build_study_columns_sql(self, alias: str) -> str:
        mapped_roles = get_kind(self.schema, "film").roles
        return ", ".join(
            f'{alias}.{role} AS "{role}"' for role in _STUDY_ROLES if role in mapped_roles
        )

    def _build_findings_sql(
        self, roles: Sequence[str], is_abnormal_only: bool, condition: str = ""
    ) -> str:
        visual_columns = ", ".join(
            f"f.{_LABEL_ROLE_BY_VISUAL_ROLE[role]} AS {role}" for role in sorted(roles)
        )
        conditions = [f"f.category <> '{NON_ABNORMAL_CATEGORY}'"] if is_abnormal_only else []
        if condition:
            conditions.append(condition)
        conditions += self._build_exclusion_conditions(roles)
        study_columns = self._build_study_columns_sql("f")
        sql = f"SELECT DISTINCT {study_columns}, {visual_columns} FROM kind.finding AS f"
        return f"{sql} WHERE {' AND '.join(conditions)}" if conditions else sql

    def _build_exclusion_conditions(self, roles: Sequence[str]) -> list[str]:
        """Return the conditions for `excluded_names`. Findings apply only if `roles` has one."""
        categories = [name for name in self.excluded_names if name in CATEGORY_NAME_BY_CODE]
        findings = [name for name in self.excluded_names if name not in categories]
        names_by_role = {"item": findings if "finding" in roles else [], "category": categories}
        mapped_roles = get_kind(self.schema, "finding").roles
        return [
            f"COALESCE(f.{role}, '') NOT IN ({', '.join(map(quote_literal, names))})"
            for role, names in names_by_role.items()
            if names and role in mapped_roles
        ]

    def _build_adjacent_study_sql(self, roles: Sequence[str], offset: int) -> str:
        """Select what each study shows, and as `is_shared` whether the study at `offset` does."""
        same_conditions = "".join(f" AND other.{role} = shown.{role}" for role in roles)
        return f"""
            WITH shown AS MATERIALIZED ({self.showing(roles)})
            SELECT * FROM (
                SELECT shown.*, neighbour.study AS neighbour_study,
                    other.study IS NOT NULL AS is_shared
                FROM shown
                JOIN kind.film AS neighbour ON neighbour.patient = shown.patient
                    AND neighbour.position = shown.position + ({offset})
                LEFT JOIN shown AS other ON other.study = neighbour.study{same_conditions}
            ) AS compared"""


def _build_shuffle_key(roles: Sequence[str]) -> str:
    """Return ORDER BY terms that put rows in a deterministic, pseudo-random order."""
    columns = f"study, {', '.join(roles)}"
    return f"HASH({columns}), {columns}"
