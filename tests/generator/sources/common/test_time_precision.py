from datetime import date, datetime
from pathlib import Path

import duckdb
import pytest

from generator.build.irregular_rows.marking import mark_irregular_rows
from generator.sources.common.build_context import BuildContext, BuildOptions
from generator.sources.common.irregularity import Irregularity
from generator.sources.common.layout import SourceLayout, TableSpec
from generator.sources.common.time_precision import apply_detected_precision
from templates.language.schema_map import Kind, SchemaMap


@pytest.fixture
def context():
    context = BuildContext(duckdb.connect(), BuildOptions("", Path()), Path())
    context.db.execute("""
        CREATE TABLE stays (id INTEGER, began TIMESTAMP, ended TIMESTAMP);
        INSERT INTO stays VALUES (1, '2024-03-01', '2024-03-02 10:00'),
            (2, '2024-03-01', '2024-03-03'), (3, '2024-03-01 08:30', '2024-03-04 11:00')
    """)
    return context


def test_day_precision_reads_dates_and_keeps_the_recorded_times(context):
    kind = Kind(table="stays", roles={"time": "began", "end_time": "ended"})
    kind = apply_detected_precision(context, "admission", kind)
    assert kind.precision == "day"
    columns = f"began, {kind.roles['time']}, {kind.roles['end_time']}"
    assert context.db.sql(f"SELECT {columns} FROM stays WHERE id = 3").fetchall() == [
        (datetime(2024, 3, 1, 8, 30), date(2024, 3, 1), date(2024, 3, 4))
    ]


def test_few_midnights_give_day_precision_only_to_deaths(context):
    lab, patient = (Kind(table="stays", roles={role: "ended"}) for role in ("time", "death"))
    assert apply_detected_precision(context, "lab", lab) == lab
    assert apply_detected_precision(context, "patient", patient).precision == "day"


def test_date_is_cleared_with_the_time_from_which_it_was_derived(context):
    kind = Kind(table="stays", roles={"patient": "id", "time": "began", "end_time": "ended"})
    kind = apply_detected_precision(context, "admission", kind)
    spec = TableSpec("id", "began", irregularities=(Irregularity("open", "id = 3", ("ended",)),))
    schema_map = SchemaMap(name="test", kinds={}).model_copy(update={"kinds": {"admission": kind}})
    mark_irregular_rows(context, SourceLayout(schema_map, {"stays": spec}))
    assert context.count_rows(f"stays WHERE {kind.roles['end_time']} IS NULL") == 1
