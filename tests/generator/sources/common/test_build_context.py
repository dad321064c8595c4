import duckdb

from generator.sources.common.build_context import BuildContext, BuildOptions


def test_sample_cohort_caps_reserved_patients_then_takes_prioritized_ones(tmp_path):
    context = BuildContext(duckdb.connect(), BuildOptions("", tmp_path, patient_count=50), tmp_path)
    context.reserve_test_patients("FROM range(100)")
    context.prioritize_patients("FROM range(130)")
    context.sample_cohort("FROM range(1000)")
    assert context.count_rows("cohort WHERE patient < 100") == 10
    assert context.count_rows("cohort WHERE patient < 130") == 40
    assert context.count_rows("cohort WHERE patient < 1000") == 50
