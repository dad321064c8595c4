import duckdb
import pytest

from generator.sources.common.build_context import BuildContext, BuildOptions
from generator.sources.user_map.reader import read_source
from tests.support.user_map import LABS_CSV, MAP_YAML, PEOPLE_CSV, VISITS_CSV


@pytest.fixture
def write_clinic(tmp_path):
    """A function that writes a map and CSV files, and returns the map's path and the directory.

    Its keyword arguments add tables or replace the default ones.
    """

    def write_clinic(map_yaml=MAP_YAML, **csv_by_table):
        map_path, data_directory = tmp_path / "clinic.yaml", tmp_path / "data"
        data_directory.mkdir(exist_ok=True)
        default_tables = {"people": PEOPLE_CSV, "visits": VISITS_CSV, "labs": LABS_CSV}
        for table, content in (default_tables | csv_by_table).items():
            (data_directory / f"{table}.csv").write_text(content)
        map_path.write_text(map_yaml)
        return map_path, data_directory

    return write_clinic


@pytest.fixture
def read_clinic(write_clinic, tmp_path):
    """A function that writes the files, reads them, and returns the context and the layout."""

    def read_clinic(map_yaml=MAP_YAML, patient_count=None, **csv_by_table):
        map_path, data_directory = write_clinic(map_yaml, **csv_by_table)
        options = BuildOptions(str(map_path), data_directory, patient_count, show_progress=False)
        context = BuildContext(duckdb.connect(), options, tmp_path)
        return context, read_source(context)

    return read_clinic
