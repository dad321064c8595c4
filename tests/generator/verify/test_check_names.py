import re

from generator.verify.check_names import NAME_BY_RULE
from generator.verify.verifier import verify
from tests.support.paths import DOCS_DIRECTORY
from tests.support.tiny_dataset import standard_records, write_records


def test_rule_names_match_headings_of_concepts_page():
    concepts = (DOCS_DIRECTORY / "concepts.md").read_text(encoding="utf-8")
    rules_section = concepts.partition("\n## The rules\n")[2].partition("\n## ")[0]
    headings = re.findall(r"(?m)^### (.+)", rules_section)
    expected = {f"rule {number}": heading for number, heading in enumerate(headings, 1)}
    assert expected == NAME_BY_RULE


def test_summary_shows_rule_names(dataset_directory):
    first_record, *other_records = standard_records()
    records = [first_record | {"answer": [0.0]}, *other_records]
    filter_effect = {"open_questions": 2, "open_changed": 1}
    write_records(dataset_directory, records, filter_effect=filter_effect)
    summary = verify(dataset_directory, jobs=1).summary()
    assert "Correct answer (rule 1: the answer is the result of the query): 1 failed" in summary
    assert "Every part matters (rule 5), as the manifest reports it: 50%" in summary
