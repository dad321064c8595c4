"""`ablate` with a user-defined command and with the retrieval baseline."""

import json
import shlex
import sys
from collections import Counter

import polars as pl
import pytest
from click.testing import CliRunner

from generator.ablation.experiment import ablate
from generator.cli.app import ehrqa
from generator.storage.records import read_record_file
from templates.common.errors import EhrqaError

TEMPLATES_YAML = """
- id: "{{ kind }}.times"
  for_each: {kind: [lab, drug, vital, diagnosis]}
  witness: {e: "{{ kind }}"}
  slots: {patient: e.patient, item: e.item}
  question:
    - When did patient {{ patient }} have the {{ kind }} {{ item }}?
    - List the times of the {{ kind }} {{ item }} for patient {{ patient }}.
    - At what times did patient {{ patient }} have the {{ kind }} {{ item }}?
  answer: list
  sql: |
    SELECT DISTINCT e.time FROM kind.{{ kind }} AS e
    WHERE e.patient = {{ patient }} AND e.item = {{ item }}
"""
# Predicts the gold query if the question's template is in training, and otherwise abstains.
ORACLE_PROGRAM = """
import json, pathlib, sys
train, predictions = map(pathlib.Path, sys.argv[1:])
if "templates-2-seed1" in str(train):
    sys.exit("out of memory")
seen_ids = {json.loads(line)["template_id"] for line in train.open()}
records = map(json.loads, train.with_name("test.jsonl").open())
queries = {
    record["id"]: record["query"] if record["template_id"] in seen_ids else None
    for record in records
}
predictions.write_text(json.dumps(queries))
"""


@pytest.fixture(scope="module")
def options(tmp_path_factory, sample_database):
    directory = tmp_path_factory.mktemp("ablation")
    (directory / "times.yaml").write_text(TEMPLATES_YAML)
    counts = {"train": 16, "valid": 8, "test": 16}
    return {
        "db": sample_database.folder,
        "templates": directory / "times.yaml",
        "counts": counts,
        "jobs": 1,
    }


def count_training_values(run_directory, field):
    return Counter(record[field] for record in read_record_file(run_directory / "train.jsonl"))


def test_ablate_runs_command_on_nested_subsets(options, tmp_path):
    out = tmp_path / "name with spaces"
    command = shlex.join([sys.executable, "-c", ORACLE_PROGRAM, "{train}", "{predictions}"])
    ablation = ablate(out=out, template_counts=[1, 2, "all"], seeds=2, command=command, **options)
    assert ablation.results.select("count", "test", "train_questions", "accuracy").rows() == [
        *((1, "all", 16, 25), (1, "seen", 16, 100), (1, "unseen", 16, 0)),
        *((2, "all", 16, 50), (2, "seen", 16, 100), (2, "unseen", 16, 0)),
        *((4, "all", 16, 100), (4, "seen", 16, 100)),
    ]
    assert ablation.failures == [
        "--command exited with code 1 in run templates-2-seed1.\n  out of memory"
    ]
    runs = [out / "runs" / f"templates-{count}-seed0" for count in (1, 2, 4)]
    smallest, middle, largest = (count_training_values(run, "template_id") for run in runs)
    assert smallest.keys() < middle.keys() < largest.keys()
    assert list(middle.values()) == [8, 8]
    assert len({(run / "questions.jsonl").read_text() for run in runs}) == 1
    first_question = json.loads((runs[0] / "questions.jsonl").read_text().splitlines()[0])
    assert first_question.keys() == {"id", "question", "hint"}
    assert (out / "ablation.png").read_bytes().startswith(b"\x89PNG")
    assert pl.read_csv(out / "results.csv").equals(ablation.results)


def test_ablate_varies_questions_and_wordings_per_template(options, tmp_path):
    out = tmp_path / "out"
    ablation = ablate(out=out, questions_per_template=[3], wording_counts=[1], seeds=1, **options)
    questions_run = out / "runs" / "questions_per_template-3-seed0"
    wordings_run = out / "runs" / "wordings-1-seed0"
    assert list(count_training_values(questions_run, "template_id").values()) == [3] * 4
    assert count_training_values(wordings_run, "para_type") == {"template": 16}
    assert ablation.runs["execution_accuracy"].min() > 50


def test_ablate_rejects_invalid_options_before_generating(tmp_path):
    result = CliRunner().invoke(ehrqa, ["ablate", "--template-counts", "10,most", "-o", "unused"])
    assert "'most' is not a count" in result.output
    with pytest.raises(EhrqaError, match=r"\{predictions\}"):
        ablate(out=tmp_path / "out", command="train.sh")
