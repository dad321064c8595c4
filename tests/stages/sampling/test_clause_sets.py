"""Which admissions certainly, possibly and as stored meet a clause, if the records have a gap."""

from datetime import datetime

from generator.build.builder import build
from generator.generation.partitions import PartitionSpec, build_compile_target
from generator.sources import registry
from generator.sources.common.irregularity import RecordGap
from generator.sources.common.layout import SourceLayout, TableSpec
from templates.composition.blocks import load_blocks
from templates.composition.clause_compiler import compile_clause
from templates.composition.clauses import Clause
from templates.language.schema_map import SchemaMap

ROLES = {"patient": "person", "visit": "visit", "time": "time"}
KINDS = {"admission": {"table": "stays", **ROLES}, "icu_stay": {"table": "icu", **ROLES}}
# The ICU records of admission 10 are lost. Admission 20 has an ICU stay, and 30 has none.
TABLES_SQL = """
    CREATE TABLE stays AS SELECT person, 10 * person AS visit, TIMESTAMP '2024-03-01 08:00' AS time
        FROM range(1, 4) AS r(person);
    CREATE TABLE icu AS FROM stays WHERE person = 2
"""


class SourceWithGap:
    def read_source(self, context):
        context.db.execute(TABLES_SQL)
        context.reserve_test_patients("SELECT person FROM stays")
        context.sample_cohort("SELECT person FROM stays")
        gap = RecordGap("lost", "SELECT person, visit FROM stays WHERE person = 1", ("time",))
        specs = {
            "stays": TableSpec("person", "time"),
            "icu": TableSpec("person", "time", gaps=(gap,)),
        }
        return SourceLayout(SchemaMap(name="x", kinds=KINDS), specs, False, datetime(2024, 12, 31))


def test_gap_affects_only_single_patients_and_negated_clauses(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "load_source", lambda _: SourceWithGap())
    database = build("omop", tmp_path, tmp_path / "db", progress=False)
    target = build_compile_target(database, "duckdb")
    context = PartitionSpec.from_database(database, "test", target).open_context()

    def list_visits(scope, quantifier):
        index = context.get_admission_sets(scope)
        sets = index.get_sets(compile_clause(Clause("icu_stay", quantifier), load_blocks(), target))
        matrices = (sets.certain, sets.possible, sets.stored)
        return [set(index.build_visit_lists("visits", matrix)[0]) for matrix in matrices]

    assert list_visits("group", "") == [{20}, {20}, {20}]
    assert list_visits("single", "") == [{20}, {10, 20}, {20}]
    assert list_visits("group", "no") == [{30}, {10, 30}, {10, 30}]
