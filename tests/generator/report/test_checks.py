import pytest

from generator.report.checks import run_report_checks
from generator.report.html_report import report
from generator.report.report_data import read_report_data
from generator.storage.manifest import read_manifest
from tests.support.tiny_dataset import record, standard_records

FIRST_RECORD = standard_records()[0]


def build_extra_records(**fields):
    return [record("test", "extra", "New?", "SELECT 9", [9], "count", "t") | fields]


def build_yes_records(count):
    return [
        record("test", f"y{i}", f"{i}?", f"SELECT {i}", [1], "boolean", "y") for i in range(count)
    ]


@pytest.mark.parametrize(
    ("extra_records", "manifest_overrides", "failed_title"),
    [
        ([], {}, None),
        (build_extra_records(value={"patient_id": "101"}), {}, "No patient is in two splits"),
        (
            build_extra_records(question=FIRST_RECORD["question"]),
            {},
            "No question is in two splits",
        ),
        (build_extra_records(question=FIRST_RECORD["question"], modality="vqa"), {}, None),
        (build_extra_records(query=FIRST_RECORD["query"]), {}, "No query appears twice"),
        (build_yes_records(50), {}, "Answers are balanced"),
        ([], {"filter_effect": {"open_questions": 5, "open_changed": 2}}, "Time filters matter"),
        ([], {"checksums": {"test.jsonl": "0"}}, "Files match the manifest"),
    ],
)
def test_each_defect_fails_exactly_its_check(
    write_tiny_dataset, extra_records, manifest_overrides, failed_title
):
    directory = write_tiny_dataset([*standard_records(), *extra_records], **manifest_overrides)
    summaries = read_report_data(directory).summaries
    checks = run_report_checks(directory, read_manifest(directory), summaries)
    failed_titles = [check.title for check in checks if check.has_passed is False]
    assert failed_titles == ([failed_title] if failed_title else [])
    html = report(directory).read_text(encoding="utf-8")
    assert html.count('aria-label="fails"') == len(failed_titles)
