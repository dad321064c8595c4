from generator.report import report_data


def test_sample_is_bounded_and_covers_every_template(write_tiny_dataset, monkeypatch):
    monkeypatch.setattr(report_data, "SAMPLE_SIZE", 4)
    sample = report_data.read_report_data(write_tiny_dataset()).sample
    assert sorted(sample["template_id"]) == ["lab.any", "lab.mean", "lab.times", "unanswerable"]
