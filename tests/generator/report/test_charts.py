from generator.report import charts
from generator.report.report_data import read_report_data
from generator.storage.manifest import read_manifest
from tests.support.tiny_dataset import record, standard_records


def get_nonzero_values(bars):
    return {bar.label: bar.value_text for bar in bars if bar.value_text != "0"}


def test_totals_and_charts_match_records(write_tiny_dataset):
    data = read_report_data(write_tiny_dataset())
    totals = charts.compute_totals(data.summaries)
    assert totals["splits"] == {"train": 22, "valid": 8, "test": 15}
    assert (totals["patients"], totals["unanswerable"], totals["templates"]) == (6, 3, 3)
    bars_by_chart = charts.build_record_charts(data.summaries, data.prior_grades)
    expected_types = {"boolean": "18", "number": "18", "list": "6", "unanswerable": "3"}
    assert get_nonzero_values(bars_by_chart["answer_type"]) == expected_types
    # Two of the three years have lab tests.
    assert get_nonzero_values(bars_by_chart["yes_fractions"])["table"] == "67% of 18"
    assert get_nonzero_values(bars_by_chart["numeric_answers"]) == {"≤1,000": "18"}
    assert get_nonzero_values(bars_by_chart["answer_lengths"]) == {"2": "6"}
    time_filter_bars = charts.build_time_filter_charts(data.summaries)["bars_by_title"]
    assert get_nonzero_values(time_filter_bars["Absolute"]) == {"abs-year-in": "18"}


def test_sql_charts_ignore_quoted_keywords(write_tiny_dataset):
    query = "SELECT (SELECT 1) WHERE x = 'a JOIN b SELECT c GROUP BY d'"
    records = [record("test", "a", "A?", query, [1], "count", "t")]
    data = read_report_data(write_tiny_dataset(records))
    bars_by_chart = charts.build_record_charts(data.summaries, data.prior_grades)
    assert get_nonzero_values(bars_by_chart["sql_features"]) == {"subquery": "100%"}
    assert get_nonzero_values(bars_by_chart["select_counts"]) == {"2": "1"}
    assert bars_by_chart["prior"] == []


def test_funnel_subtracts_each_drop_reason_at_its_step(write_tiny_dataset):
    manifest = read_manifest(write_tiny_dataset([standard_records()[0]]))
    dropped = {"no witness": 50, "a repeat": 20, "requires one unit": 10, "empty": 5}
    dropped |= {"its answer is too common": 3, "over the quota": 2}
    stats = manifest.templates["lab.mean"].model_copy(update={"tried": 91, "dropped": dropped})
    bars = charts.build_funnel_chart(manifest.model_copy(update={"templates": {"lab.mean": stats}}))
    assert [bar.value_text for bar in bars] == ["91", "41", "21", "6", "3", "1"]
