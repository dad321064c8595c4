import pytest

from generator.sources.user_map.reader import check_map
from tests.support.user_map import (
    CODED_CSV,
    DIAGNOSIS_KIND_YAML,
    ICD_CSV,
    LABS_CSV,
    MAP_YAML,
    PEOPLE_CSV,
    VISITS_CSV,
    format_csv,
)

DOSE_MAP_YAML = "kinds: {drug: {table: doses, patient: id, time: day, item: drug}}"
DOSE_ROWS = [(i % 3, f"2024-01-0{i + 1}", "senna") for i in range(6)]


@pytest.mark.parametrize("header_prefix", [None, "", "\ufeff"], ids=["none", "header", "BOM"])
@pytest.mark.parametrize("first_repeated_line", [1, 2], ids=["whole", "overlap"])
def test_appended_extract_counts_once(read_clinic, header_prefix, first_repeated_line):
    def append_again(content):
        lines = content.splitlines(keepends=True)
        header = "" if header_prefix is None else header_prefix + lines[0]
        return content + header + "".join(lines[first_repeated_line:])

    csv_by_table = {
        "people": PEOPLE_CSV,
        "visits": VISITS_CSV,
        "labs": LABS_CSV,
        "coded": CODED_CSV,
        "icd": ICD_CSV,
    }
    context, _ = read_clinic(
        MAP_YAML + DIAGNOSIS_KIND_YAML,
        **{table: append_again(content) for table, content in csv_by_table.items()},
    )
    assert [context.count_rows(table) for table in list(csv_by_table)[:4]] == [3, 2, 3, 3]


def test_rows_that_differ_in_an_unmapped_column_are_separate_events(read_clinic):
    rows = [(1, "2024-01-01 08:00", "senna", order) for order in (70, 71, 71)]
    context, _ = read_clinic(DOSE_MAP_YAML, doses=format_csv("id,day,drug,order", rows))
    assert context.count_rows("doses") == 2


@pytest.mark.parametrize(
    ("rows", "expected_warning"),
    [
        (DOSE_ROWS * 3, "doses: 12 rows left out: repeats an earlier row."),
        (DOSE_ROWS + DOSE_ROWS[4:], "doses: 2 irregular row(s): identical rows with no time"),
        (sorted(DOSE_ROWS * 2), "doses: 6 irregular row(s): identical rows with no time"),
    ],
    ids=["three whole extracts", "overlap", "two doses every day"],
)
def test_identical_dated_rows_are_uncertain_unless_the_whole_file_repeats(
    write_clinic, rows, expected_warning
):
    [warning] = check_map(*write_clinic(DOSE_MAP_YAML, doses=format_csv("id,day,drug", rows)))
    assert warning.startswith(expected_warning)


def test_repeated_title_is_no_patient(read_clinic):
    rows = [(patient, f"{day} 08:00", drug) for patient, day, drug in DOSE_ROWS]
    extract = "Doses 2024,,\n" + format_csv("id,day,drug", rows)
    context, _ = read_clinic(DOSE_MAP_YAML, doses=extract + extract.replace("id,", "ID ,"))
    assert (context.count_rows("cohort"), context.count_rows("doses")) == (3, 6)
