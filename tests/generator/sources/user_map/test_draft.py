import pytest
from click.testing import CliRunner

from generator.cli.app import ehrqa
from generator.sources.user_map.draft import draft_map
from generator.sources.user_map.reader import check_map
from templates.common.errors import EhrqaError
from tests.support.user_map import MAP_YAML, fetch_sorted_rows


def test_sources_new_writes_a_valid_draft_and_never_overwrites(write_clinic):
    map_path, data_directory = write_clinic()

    def run_sources_new(output_path):
        arguments = ["sources", "new", str(data_directory), "-o", str(output_path)]
        return CliRunner().invoke(ehrqa, arguments)

    assert isinstance(run_sources_new(map_path).exception, EhrqaError)
    assert map_path.read_text() == MAP_YAML
    draft_path = map_path.with_name("draft.yaml")
    assert run_sources_new(draft_path).exit_code == 0
    assert check_map(draft_path, data_directory) == []
    assert "    time: when\n    item: test\n" in draft_path.read_text()
    assert "# not used: full_name" in draft_path.read_text()


@pytest.mark.parametrize(
    ("header", "is_drafted"),
    [("ICD-10", True), ("icd9_dx", True), ("Code", False), ("ICD version", False)],
)
def test_draft_map_assigns_icd_code_only_to_icd_column(write_clinic, header, is_drafted):
    _, data_directory = write_clinic(diagnoses=f"MRN,Date,{header},Name\n1,2024-01-02,10,gout\n")
    assert ("    icd_code: " in draft_map(data_directory)) == is_drafted


def test_drafted_icd_code_keeps_leading_zeros(write_clinic, read_clinic):
    diagnoses = "MRN,Date,ICD code,Name\n1,2024-01-02,0389,sepsis\n3,2024-01-04,389,deafness\n"
    _, data_directory = write_clinic(diagnoses=diagnoses)
    context, _ = read_clinic(draft_map(data_directory), diagnoses=diagnoses)
    assert fetch_sorted_rows(context, "SELECT icd_code FROM diagnoses") == [("0389",), ("389",)]
