import ehrqa


def test_preview_records_are_among_generated_train_records(sample_database, tmp_path):
    path = ehrqa.new_template(tmp_path / "my.yaml")
    preview = ehrqa.preview_template("my.lab.*", templates=path, db=sample_database, n=6)
    dataset = ehrqa.generate(out=tmp_path / "out", db=sample_database, templates=path, n=40)
    preview_rows = set(preview.records.select("id", "query", "answer").rows())
    assert len(preview_rows) == 6
    assert preview_rows <= set(dataset.records("train").select("id", "query", "answer").rows())


def test_preview_reports_drop_reasons(sample_database, write_yaml):
    path = write_yaml("""
        id: t
        witness: {e: drug}
        slots: {patient: e.patient}
        question: Q {{ patient }}?
        answer: text
        sql: SELECT e.item FROM kind.drug AS e WHERE e.patient = {{ patient }} AND 1 = 0""")
    preview = ehrqa.preview_template(path, db=sample_database)
    assert preview.records.is_empty()
    assert set(preview.dropped["reason"]) == {"empty", "a repeat"}
    assert "empty (" in preview.text
