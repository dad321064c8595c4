import csv

from generator.evaluate.answers import answer


def test_csv_database_preserves_codes_and_fractions(tmp_path):
    with (tmp_path / "Events.csv").open("w", newline="") as file:
        rows = [("hadm_id", "icd", "value"), ("12.0", "389", "3"), ("", "0389", "4")]
        csv.writer(file).writerows(rows)
    queries_path = tmp_path / "queries.json"
    queries_path.write_text('{"q": "SELECT hadm_id, icd, value / 2 FROM events"}')
    rows = answer(queries_path, db=tmp_path, jobs=1).rows
    assert repr(rows) == "{'q': [[12, '389', 1.5], [None, '0389', 2.0]]}"
