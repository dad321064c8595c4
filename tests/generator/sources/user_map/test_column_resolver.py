import gzip

import pytest

from generator.build.builder import build
from generator.sources.user_map.reader import check_map
from tests.support.user_map import LABS_CSV, MAP_YAML


@pytest.mark.parametrize("table", ["order", "cohort", "stay", "history", "2024 labs"])
def test_reserved_or_irregular_table_name_is_accepted(write_clinic, tmp_path, table):
    map_yaml = MAP_YAML.replace("table: labs", f"table: {table}")
    map_path, data_directory = write_clinic(map_yaml, **{table: LABS_CSV})
    description = build(map_path, data_directory, tmp_path / "db", progress=False).description
    assert description.rows[description.schema_map.kinds["lab"].table] == 3


@pytest.mark.parametrize("filename", ["labs.csv", "labs.tsv", "labs.tsv.gz", "LABS.CSV"])
def test_table_can_be_specified_by_filename(write_clinic, filename):
    map_path, data_directory = write_clinic(MAP_YAML.replace("table: labs", f"table: {filename}"))
    (data_directory / "labs.csv").unlink()
    content = (LABS_CSV.replace(",", "\t") if ".tsv" in filename else LABS_CSV).encode()
    is_gzipped = filename.endswith(".gz")
    (data_directory / filename).write_bytes(gzip.compress(content) if is_gzipped else content)
    assert check_map(map_path, data_directory) == [
        "visits: 1 rows left out: not chosen by `where`.",
        "labs: 1 rows are of a visit that is no admission.",
    ]
