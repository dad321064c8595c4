"""Invariants of a database that a correct query may rely on, stated in kinds and roles."""

import duckdb

from generator.sources.common.kind_queries import build_select_roles_sql

ROLES = "patient visit stay time end_time item unit age birth death died study position cost note"
EVENT_KINDS = "diagnosis procedure drug lab vital intake output specimen study cost"

# Each query selects the violations. `events` is the union of the kinds of event.
VIOLATIONS_SQL_BY_INVARIANT = {
    "patient is unique": "SELECT patient FROM patient GROUP BY 1 HAVING count(*) > 1",
    "visit is unique": "SELECT visit FROM admission GROUP BY 1 HAVING count(*) > 1",
    "ICU stay is unique": "SELECT stay FROM icu_stay GROUP BY 1 HAVING count(*) > 1",
    "study is unique": "SELECT study FROM study GROUP BY 1 HAVING count(*) > 1",
    "note is unique": "SELECT note FROM note GROUP BY 1 HAVING count(*) > 1",
    "event has a patient": "FROM events ANTI JOIN patient USING (patient)",
    "stay has a patient": "FROM admission ANTI JOIN patient USING (patient)",
    "event has its visit": "FROM events ANTI JOIN admission USING (patient, visit) "
    "WHERE visit IS NOT NULL",
    "event has its ICU stay": "FROM events ANTI JOIN icu_stay USING (patient, visit, stay) "
    "WHERE stay IS NOT NULL",
    "ICU stay has its visit": "FROM icu_stay ANTI JOIN admission USING (patient, visit)",
    "ICU stay starts in its visit": "FROM icu_stay AS i JOIN admission AS a USING (visit) "
    "WHERE i.time < a.time OR i.time > a.end_time",
    "stays do not overlap": "FROM admission AS a JOIN admission AS b USING (patient) "
    "WHERE a.visit <> b.visit AND b.time >= a.time AND b.time < coalesce(a.end_time, 'infinity')",
    "no stay follows a death": "FROM admission AS a JOIN admission AS b USING (patient) "
    "WHERE a.died = '1' AND b.time > a.time",
    "death in a stay is recorded": "FROM admission AS a JOIN patient AS p USING (patient) "
    "WHERE a.died = '1' AND p.death IS NULL",
    "nothing is after now": "FROM events WHERE greatest(time, end_time) > $now",
    "no stay is after now": "FROM admission WHERE greatest(time, end_time) > $now",
    "nothing is after death": "FROM events AS e JOIN patient AS p USING (patient) "
    "WHERE e.time::DATE > p.death",
    "nothing is before birth": "FROM events AS e JOIN patient AS p USING (patient) "
    "WHERE e.time < p.birth",
    "age follows from birth": "FROM admission AS a JOIN patient AS p USING (patient) "
    "WHERE a.age::INT < 89 AND a.age::INT <> year(age(a.time::DATE, p.birth::DATE))",
    "diagnosis is at admission": "FROM diagnosis AS e JOIN admission AS a USING (visit) "
    "WHERE e.time <> a.time",
    "diagnosis is unique in its visit": "SELECT visit FROM diagnosis GROUP BY visit, item "
    "HAVING count(*) > 1",
    "vital sign is in its ICU stay": "FROM vital AS e JOIN icu_stay AS i USING (stay) "
    "WHERE e.time < i.time OR e.time > i.end_time",
    "drug starts in its visit": "FROM drug AS e JOIN admission AS a USING (visit) "
    "WHERE e.time::DATE < a.time::DATE OR e.time > a.end_time",
    "drug ends after its start": "FROM drug WHERE end_time < time",
    "vital sign has one unit": "SELECT item FROM vital GROUP BY 1 HAVING count(DISTINCT unit) > 1",
    "item has one price": "SELECT item FROM drug GROUP BY 1 HAVING count(DISTINCT cost) > 1",
    "charges match events": "(SELECT patient, visit, time FROM cost EXCEPT ALL "
    "SELECT patient, visit, time FROM events WHERE cost IS NOT NULL)",
    "studies are numbered in order": "FROM study "
    "QUALIFY position::INT <> row_number() OVER (PARTITION BY patient ORDER BY time, position)",
}


def find_violated_invariants(duckdb_path, description):
    """Return the names of the invariants that the DuckDB file violates."""
    casts = {"time": "TIMESTAMP", "end_time": "TIMESTAMP", "birth": "TIMESTAMP", "death": "DATE"}
    columns = ", ".join(f'"{r}"::{casts.get(r, "VARCHAR")} AS "{r}"' for r in ROLES.split())
    empty_sql = "SELECT " + ", ".join(f'NULL AS "{role}"' for role in ROLES.split()) + " LIMIT 0"
    with duckdb.connect(duckdb_path, read_only=True) as connection:
        connection.execute("ATTACH ':memory:' AS kinds (READ_WRITE)")
        for name in ["patient", "admission", "icu_stay", "note", *EVENT_KINDS.split()]:
            kind = description.schema_map.kinds.get(name)
            rows_sql = build_select_roles_sql(kind, ROLES.split()) if kind else empty_sql
            connection.execute(f"CREATE TABLE kinds.{name} AS SELECT {columns} FROM ({rows_sql})")
        connection.execute("USE kinds")
        union_sql = " UNION ALL ".join(f"FROM {name}" for name in EVENT_KINDS.split())
        connection.execute(f"CREATE TABLE events AS {union_sql}")
        return {
            invariant
            for invariant, sql in VIOLATIONS_SQL_BY_INVARIANT.items()
            if connection.execute(sql.replace("$now", f"'{description.now}'")).fetchone()
        }
