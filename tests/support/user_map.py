"""The tables of a three-patient clinic, and map files that describe them."""

import ehrqa
from generator.sources.common.kind_queries import build_select_roles_sql
from generator.storage.records import read_records

PEOPLE_CSV = "MRN,Full name,Sex\n1,Ann,F\n2,Bob,M\n3,Cy,M\n"
VISITS_CSV = """Visit ID,MRN,Class,Start,End
10,1,in,2024-01-01 08:00,2024-01-05 09:00
20,2,out,2024-01-02 08:00,2024-01-02 09:00
30,3,in,2024-01-03 08:00,2024-01-09 09:00
"""
LABS_CSV = """MRN,Visit ID,When,Test,Result (mg/dL)
1,10,2024-01-01 10:00,urea,5
2,20,2024-01-02 08:30,urea,6
3,30,2024-01-04 10:00,iron,7
"""
MAP_YAML = """kinds:
  patient: {table: people, patient: MRN, sex: Sex}
  admission:
    table: visits
    where: class = 'in'
    patient: MRN
    visit: Visit ID
    time: Start
    end_time: End
  lab:
    table: labs
    patient: MRN
    visit: Visit ID
    time: When
    item: Test
    value: Result (mg/dL)
"""

# A further kind, to append to MAP_YAML. It joins a patient table and a lookup table.
DIAGNOSIS_KIND_YAML = """  diagnosis:
    table: coded
    precision: visit
    joins: {visits: visit_id, icd: code}
    patient: visits.mrn
    visit: visit_id
    time: visits.start
    item: icd.title
"""
CODED_CSV = "visit_id,code\n10,250.0\n30,250.00\n30,999\n"
ICD_CSV = "code,title\n250.0,diabetes\n250.00,type 2 diabetes\n"


def fetch_sorted_rows(context, query):
    return context.db.sql(f"{query} ORDER BY ALL").fetchall()


def format_csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def fetch_roles(context, layout, kind_name, *roles):
    """Return the sorted values of `roles` in the rows of a kind."""
    rows_sql = build_select_roles_sql(layout.schema_map.kinds[kind_name], roles)
    return fetch_sorted_rows(context, f"FROM ({rows_sql})")


def generate_records(map_path, data_directory, template_ids):
    """Generate a data set in `out` beside the map, and return its records."""
    dataset = ehrqa.generate(
        source=map_path,
        data=data_directory,
        out=map_path.with_name("out"),
        templates=template_ids,
        n=400 * len(template_ids),
        jobs=1,
        progress=False,
    )
    return list(read_records(dataset.folder))
