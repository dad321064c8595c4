import pytest

from generator.evaluate.evaluator import evaluate
from templates.common.errors import EhrqaError


def test_db_option_accepts_only_partition_of_scored_split(dataset_directory, correct_predictions):
    test_partition = dataset_directory / "database" / "test.sqlite"
    train_partition = dataset_directory / "database" / "train.sqlite"
    evaluation = evaluate(dataset_directory, correct_predictions, db=test_partition, jobs=1)
    assert evaluation.score("RS(N)") == 100
    with pytest.raises(EhrqaError, match="does not contain the test patients"):
        evaluate(dataset_directory, correct_predictions, db=train_partition)
