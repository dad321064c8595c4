"""Which candidates an irregular row rules out, from the source's declaration to the probe."""

from dataclasses import replace
from datetime import datetime

import polars as pl
import pytest

from generator.build.builder import build
from generator.generation.partitions import PartitionSpec, build_compile_target
from generator.sources import registry
from generator.sources.common.irregularity import Irregularity, RecordGap
from generator.sources.common.layout import SourceLayout, TableSpec
from stages.execution.batch_query import run_batch
from templates.compiler.irregularity_probe import compile_irregularity_probe
from templates.compiler.slots import ValueSlot, WindowSlot
from templates.compiler.time_filters import TIME_FILTERS
from templates.language.schema_map import SchemaMap

EVENT_ROLES = {"patient": "person", "visit": "visit", "time": "time"}
SCHEMA_MAP = SchemaMap(
    name="clinic",
    kinds={
        "admission": {"table": "stays", **EVENT_ROLES, "end_time": "finish"},
        "diagnosis": {"table": "diagnoses", **EVENT_ROLES, "item": "name"},
        "lab": {
            "table": "labs",
            "joins": {"tests": "code"},
            **EVENT_ROLES,
            "item": "tests.name",
            "value": "result",
        },
    },
)
# Patient 1 has flu, and patient 2 has gout. Each has an iron test on 5 March.
TABLES_SQL = """
    CREATE TABLE tests AS FROM (VALUES (1, 'iron'), (2, 'urea'), (3, 'zinc')) AS t(code, name);
    CREATE TABLE stays AS SELECT person, 10 * person AS visit, TIMESTAMP '2024-03-01 08:00' AS time,
        TIMESTAMP '2024-03-09 08:00' AS finish FROM range(1, 3) AS r(person);
    CREATE TABLE diagnoses AS SELECT person, visit, time, ['flu', 'gout'][person] AS name
        FROM stays;
    CREATE TABLE labs AS SELECT person, visit, TIMESTAMP '2024-03-05 08:00' AS time, 1 AS code,
        7.5::DOUBLE AS result FROM stays
"""
SLOTS = {
    "patient": ValueSlot("e", "patient"),
    "item": ValueSlot("e", "item"),
    "window": WindowSlot(
        "e", tuple(option for option in TIME_FILTERS if option.unit != "icu_stay")
    ),
}
PATIENT, ITEM = "__slot_patient__", "__slot_item__"
WINDOW = "__call_window__default(e.time, e.visit)"
LABS = f"kind.lab AS e WHERE e.patient = {PATIENT} AND {WINDOW}"
COUNT_ALL = f"SELECT COUNT(*) FROM {LABS}"
COUNT_NAMED = f"{COUNT_ALL} AND e.item = {ITEM}"
MAX_VALUE = f"SELECT MAX(e.value) FROM {LABS} AND e.item = {ITEM}"
FIRST_TIME = f"SELECT MIN(e.time) FROM {LABS}"


def in_period(start, end):
    return {"window_from": datetime(2024, 3, *start), "window_to": datetime(2024, 3, *end)}


@pytest.fixture
def build_probe_runner(tmp_path, monkeypatch):
    """Return a function that builds the tables with one irregularity in the row of patient 1."""

    def build_probe_runner(table, gap=None, **irregularity_fields):
        class Source:
            def read_source(self, context):
                context.db.execute(TABLES_SQL)
                context.reserve_test_patients("SELECT person FROM stays")
                context.sample_cohort("SELECT person FROM stays")
                specs = dict.fromkeys(("stays", "diagnoses", "labs"), TableSpec("person", "time"))
                irregularity = Irregularity("damaged", "person = 1", **irregularity_fields)
                specs[table] = replace(specs[table], irregularities=(irregularity,))
                if gap:
                    specs[table] = replace(specs[table], irregularities=(), gaps=(gap,))
                return SourceLayout(
                    SCHEMA_MAP, specs | {"tests": TableSpec()}, False, datetime(2024, 12, 31)
                )

        monkeypatch.setattr(registry, "load_source", lambda _: Source())
        database = build("omop", tmp_path, tmp_path / "db", progress=False)
        target = build_compile_target(database, "duckdb")
        engine = PartitionSpec.from_database(database, "test", target).open_context().engine

        def is_affected(sql, is_single_patient=True, **values):
            values = {
                "patient": 1,
                "item": "iron",
                "window_from": datetime.min,
                "window_to": datetime(9999, 12, 31),
                "window_visit": None,
            } | values
            parameters = pl.DataFrame({f"p_{name}": [value] for name, value in values.items()})
            parameters = parameters.cast({"p_window_visit": pl.Int64})
            probe_sqls = compile_irregularity_probe([sql], target, SLOTS, is_single_patient)
            return any(len(run_batch(engine, probe, parameters).frame) for probe in probe_sqls)

        return is_affected

    return build_probe_runner


def test_unknown_value_affects_only_queries_that_read_it(build_probe_runner):
    is_affected = build_probe_runner("labs", columns=("result",))
    assert is_affected(MAX_VALUE)
    assert is_affected(f"{COUNT_ALL} AND e.value > 100")
    assert not is_affected(COUNT_NAMED)
    assert not is_affected(MAX_VALUE, patient=2)
    assert not is_affected(MAX_VALUE, item="urea")
    assert not is_affected(MAX_VALUE, **in_period([6], [7]))
    assert not is_affected(MAX_VALUE, window_visit=20)


def test_gap_affects_its_patient_and_cohort_tests_for_absence(build_probe_runner):
    rows_sql = "SELECT person, visit FROM stays WHERE person = 1"
    is_affected = build_probe_runner("labs", RecordGap("lost", rows_sql, ("time", "code")))
    cohort_sql = f"SELECT COUNT(*) FROM kind.lab AS e WHERE e.item = {ITEM}"
    absence_sql = f"""SELECT COUNT(*) FROM kind.diagnosis AS a WHERE NOT EXISTS (
        SELECT 1 FROM kind.lab AS e WHERE e.patient = a.patient AND e.item = {ITEM})"""
    assert is_affected(COUNT_NAMED, item="zinc")
    assert not is_affected(COUNT_NAMED, patient=2)
    assert not is_affected(f"{cohort_sql} AND e.patient <> {PATIENT}", patient=2)
    assert not is_affected(cohort_sql, is_single_patient=False)
    assert is_affected(absence_sql, is_single_patient=False)


def test_unknown_name_could_be_any_item(build_probe_runner):
    is_affected = build_probe_runner("labs", columns=("code",))
    assert is_affected(COUNT_NAMED, item="urea")
    assert is_affected(f"SELECT DISTINCT e.item FROM {LABS}")
    assert not is_affected(COUNT_ALL)


def test_possible_values_limit_unknown_name(build_probe_runner):
    is_affected = build_probe_runner(
        "labs", columns=("code",), possible_values_sql={"code": "[2, 99]"}
    )
    assert is_affected(COUNT_NAMED, item="urea")
    assert not is_affected(COUNT_NAMED, item="zinc")


def test_code_without_dictionary_row_affects_queries_about_all_names(build_probe_runner):
    is_affected = build_probe_runner(
        "labs", columns=("code",), possible_values_sql={"code": "[99]"}
    )
    assert is_affected(f"SELECT COUNT(DISTINCT e.item) FROM {LABS}")
    assert is_affected(f"{COUNT_ALL} AND e.item <> {ITEM}")
    assert not is_affected(COUNT_NAMED)


def test_imprecise_time_affects_only_windows_that_cut_its_range(build_probe_runner):
    time_range_sql = ("time - INTERVAL 1 DAY", "time + INTERVAL 1 DAY")
    is_affected = build_probe_runner(
        "labs", columns=("time",), action="keep", time_range_sql=time_range_sql
    )
    assert not is_affected(COUNT_ALL)
    assert not is_affected(COUNT_ALL, **in_period([4], [7]))
    assert not is_affected(COUNT_ALL, **in_period([7], [8]))
    assert is_affected(COUNT_ALL, **in_period([6], [7]))
    assert is_affected(COUNT_ALL, **in_period([5, 7], [5, 9]))
    assert is_affected(FIRST_TIME, **in_period([4], [7]))
    assert not is_affected(FIRST_TIME, **in_period([7], [8]))


def test_cleared_time_affects_window_that_contains_its_range(build_probe_runner):
    is_affected = build_probe_runner("labs", columns=("time",), time_range_sql=("time", "time"))
    assert is_affected(COUNT_ALL, **in_period([1], [9]))
    assert not is_affected(COUNT_ALL, window_visit=10)


def test_time_that_could_be_after_now_makes_row_doubtful(build_probe_runner):
    assert build_probe_runner("labs", columns=("time",))(COUNT_ALL)


def test_uncertain_visit_affects_only_stay_filters(build_probe_runner):
    is_affected = build_probe_runner(
        "labs", columns=("visit",), possible_values_sql={"visit": "[10, 11]"}
    )
    assert is_affected(COUNT_ALL, window_visit=11)
    assert not is_affected(COUNT_ALL, window_visit=12)
    assert not is_affected(COUNT_ALL, **in_period([1], [9]))


@pytest.mark.parametrize(("action", "is_status_uncertain"), [("keep", False), ("clear", True)])
def test_published_end_time_shows_that_stay_has_ended(
    build_probe_runner, action, is_status_uncertain
):
    is_affected = build_probe_runner(
        "stays", columns=("finish",), action=action, time_range_sql=("time", "finish")
    )
    count_current = "SELECT COUNT(*) FROM kind.admission AS v WHERE v.end_time IS NULL"
    assert is_affected(count_current) == is_status_uncertain
    assert is_affected("SELECT MAX(v.end_time) FROM kind.admission AS v")


def test_dropped_row_affects_cohort_only_through_its_joins(build_probe_runner):
    is_affected = build_probe_runner("labs", action="drop")
    diagnosed = f"SELECT a.patient FROM kind.diagnosis AS a WHERE a.item = {ITEM}"
    queries = [
        "SELECT COUNT(*) FROM kind.diagnosis AS a JOIN kind.lab AS b ON b.patient = a.patient "
        f"WHERE a.item = {ITEM}",
        "SELECT COUNT(*) FROM kind.diagnosis AS a LEFT JOIN kind.lab AS b ON b.patient = a.patient "
        f"WHERE a.item = {ITEM} AND b.patient IS NULL",
        f"{diagnosed} AND NOT EXISTS (SELECT 1 FROM kind.lab AS b WHERE b.patient = a.patient)",
        f"WITH ill AS ({diagnosed}) SELECT COUNT(*) FROM ill JOIN kind.lab AS b "
        "ON b.patient = ill.patient",
        f"SELECT COUNT(*) FROM ({diagnosed}) AS ill, kind.lab AS b WHERE b.patient = ill.patient",
    ]
    for sql in queries:
        assert is_affected(sql, item="flu"), sql
        assert not is_affected(sql, item="gout"), sql


def test_probe_covers_plain_table_names(build_probe_runner):
    is_affected = build_probe_runner("labs", columns=("result",))
    sql = f"SELECT MAX(result) FROM labs WHERE person = {PATIENT}"
    assert is_affected(sql)
    assert not is_affected(sql, patient=2)
    assert is_affected("SELECT MAX(result) FROM (SELECT * FROM labs) AS all_columns")
    assert not is_affected("SELECT COUNT(*) FROM labs")
    assert not is_affected("WITH labs AS (SELECT 1 AS result) SELECT result FROM labs")


def test_condition_that_probe_cannot_evaluate_counts_as_true(build_probe_runner):
    is_affected = build_probe_runner("labs", action="drop")
    assert is_affected("SELECT COUNT(*) FROM labs WHERE person IN (SELECT MIN(person) FROM stays)")
    assert is_affected(
        "SELECT COUNT(*) FROM labs FULL JOIN stays ON stays.visit = labs.visit "
        "WHERE labs.visit IS NULL"
    )
