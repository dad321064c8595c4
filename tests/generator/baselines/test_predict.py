from generator.baselines.predict import baseline
from generator.evaluate.evaluator import evaluate
from tests.support.tiny_dataset import standard_records, write_database, write_records


def test_baseline_substitutes_new_patients_items_and_years(dataset_directory):
    assert evaluate(dataset_directory, baseline(dataset_directory), jobs=1).score("RS(N)") == 100


def test_baseline_reads_only_question_of_test_record(dataset_directory, tmp_path):
    overrides = {
        "query": "SELECT 0",
        "value": {},
        "answer": [0],
        "t_tag": [],
        "is_impossible": False,
        **dict.fromkeys(("template_id", "template", "tag", "q_tag"), "?"),
    }
    write_database(tmp_path / "database")
    records = [
        record | overrides if record["split"] == "test" else record for record in standard_records()
    ]
    assert baseline(write_records(tmp_path, records)) == baseline(dataset_directory)
