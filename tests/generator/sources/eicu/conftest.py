"""Fixtures that read small eICU databases, and show how their rows were marked."""

import pytest

from generator.build.irregular_rows.marking import mark_irregular_rows
from generator.sources.eicu import reader

# Patient a has two hospital stays. The first has an ICU stay (1) and then a step-down stay (2).
PATIENT_CSV = """
uniquepid,patienthealthsystemstayid,patientunitstayid,gender,age,hospitaladmittime24,\
hospitaladmitoffset,unitdischargeoffset,hospitaldischargeoffset,hospitaldischargestatus,\
unittype,unitstaytype,admissionheight,hospitalid
a,11,2,Female,87,23:00:00,-1560,600,2760,Alive,MICU,stepdown/other,,1
a,11,1,Female,87,23:00:00,-120,1440,4200,Alive,MICU,admit,1.6,1
a,10,3,Female,> 89,08:00:00,0,2000,2000,Expired,MICU,admit,160,2
"""


class MarkedSource:
    """The tables of a source after the build has marked their irregular rows."""

    def __init__(self, context):
        self.context = context

    def fetch_rows(self, query):
        return self.context.db.sql(f"{query} ORDER BY ALL").fetchall()

    def fetch_published_rows(self, table, columns_sql):
        """Return the rows of `table` that no irregularity drops."""
        is_marked = "_internal_is_dropped" in self.context.db.table(table).columns
        condition_sql = "NOT _internal_is_dropped" if is_marked else "true"
        return self.fetch_rows(f"SELECT {columns_sql} FROM {table} WHERE {condition_sql}")

    def fetch_marked_rows(self, table, reason, columns_sql):
        """Return the rows of `table` that have a mark whose reason contains `reason`."""
        return self.fetch_rows(f"""
            SELECT {columns_sql} FROM {table} JOIN _irregularity ON id = _internal_irregular_id
            WHERE contains(reason, '{reason}')""")


@pytest.fixture(scope="session")
def patient_csv():
    return PATIENT_CSV


@pytest.fixture(scope="session")
def read_marked_source(read_csv_source):
    """Return a function that reads CSV texts, by default with `PATIENT_CSV`, and marks the rows."""

    def read_marked_source(**csv_by_table):
        context, layout = read_csv_source(reader, {"patient": PATIENT_CSV, **csv_by_table})
        mark_irregular_rows(context, layout)
        return MarkedSource(context)

    return read_marked_source
