"""Read everything that the report needs from the records, in one pass over the files."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from generator.evaluate.blind_baselines import BLIND_RECORD_SQL
from generator.evaluate.prior import build_prior_rows
from generator.report.blind_scores import score_blind_baselines
from generator.report.prior_grades import GRADING_RECORD_SQL, grade_prior
from generator.storage.record_batches import iter_record_batches
from generator.verify.record_summaries import hash_column, summarize_records
from stages.common.splits import SPLITS
from templates.common.errors import EhrqaError

SAMPLE_SIZE = 1000
# Unanswerable templates share this many sampling groups. There are so many of them that they
# would otherwise fill half of the sample.
MAX_UNANSWERABLE_GROUPS = 50
SQL_FEATURE_PATTERNS = {
    "join": r"\bJOIN ",
    "aggregate": r"\b(COUNT|SUM|AVG|MIN|MAX)\(",
    "subquery": r"\(SELECT ",
    "GROUP BY": r"\bGROUP BY ",
    "window function": r"\bOVER \(",
    "set operation": r"\b(UNION|INTERSECT|EXCEPT) ",
    "func_vqa": r"\bfunc_vqa\(",
}

_QUOTED_PATTERN = r"""'[^']*'|"[^"]*\""""
_SAMPLE_COLUMNS = (
    "id",
    "split",
    "template_id",
    "modality",
    "question",
    "query",
    "answer",
    "answer_type",
    "t_tag",
    "is_impossible",
)
_DERIVED_COLUMNS_SQL = {
    "patient_id": "value ->> 'patient_id'",
    "answer_length": "json_array_length(answer)",
}
_TEST_COLUMNS_SQL = _DERIVED_COLUMNS_SQL | {
    "grading_record": GRADING_RECORD_SQL,
    "blind_record": BLIND_RECORD_SQL,
}


@dataclass(frozen=True)
class ReportData:
    """The frames from which the report is rendered.

    Attributes:
        summaries: One row per record: the columns of `summarize_records`, and those for charts.
        sample: Up to `SAMPLE_SIZE` records, spread over the templates.
        prior_grades: The result of `grade_prior`.
        blind_scores: The result of `score_blind_baselines`.
    """

    summaries: pl.DataFrame
    sample: pl.DataFrame
    prior_grades: pl.DataFrame
    blind_scores: pl.DataFrame


def read_report_data(dataset_directory: Path) -> ReportData:
    """Read the records of every split. Raise `EhrqaError` if one is malformed or there is none."""
    summary_batches, training_batches, test_batches = [], [], []
    blind_record_jsons: list[str] = []
    sample = pl.DataFrame()
    for split in SPLITS:
        extra_columns = _TEST_COLUMNS_SQL if split == "test" else _DERIVED_COLUMNS_SQL
        for batch in iter_record_batches(dataset_directory, split, extra_columns):
            # A record counts towards the file that contains it, whatever its `split` field says.
            records = batch.with_columns(split=pl.lit(split))
            summaries = summarize_records(records).hstack(_compute_chart_columns(records))
            summary_batches.append(_copy_frame(summaries))
            sample = _sample_across_templates(pl.concat([sample, records.select(_SAMPLE_COLUMNS)]))
            if split == "train":
                training_batches.append(build_prior_rows(records))
            elif split == "test":
                grading_columns = records.select("id", "grading_record")
                test_batches.append(build_prior_rows(records).hstack(grading_columns))
                blind_record_jsons += records["blind_record"].drop_nulls().to_list()
    if not summary_batches:
        raise EhrqaError(
            f"{dataset_directory}: has no records. Its manifest lists why every candidate was "
            "dropped."
        )
    prior_grades = grade_prior(training_batches, test_batches)
    blind_scores = score_blind_baselines(dataset_directory, blind_record_jsons, prior_grades)
    return ReportData(pl.concat(summary_batches), sample, prior_grades, blind_scores)


def _sample_across_templates(records: pl.DataFrame) -> pl.DataFrame:
    """Select one record of every template before a second of any.

    Ids are hashes, so selecting in id order is unbiased.
    """
    template_rank = pl.col("template_id").rank("dense").cast(pl.Int64)
    group = (
        pl.when("is_impossible")
        .then(-(template_rank % MAX_UNANSWERABLE_GROUPS))
        .otherwise(template_rank)
    )
    rank_in_group = pl.col("id").rank("ordinal").over(group)
    indices = records.select(pl.arg_sort_by(rank_in_group, "id").head(SAMPLE_SIZE)).to_series()
    return _copy_frame(records[indices])


def _copy_frame(frame: pl.DataFrame) -> pl.DataFrame:
    """Copy `frame` into new buffers. A selection from a batch keeps the whole batch in memory."""
    return pl.read_ipc(frame.write_ipc(None, compat_level=pl.CompatLevel.oldest()).getvalue())


def _compute_chart_columns(records: pl.DataFrame) -> pl.DataFrame:
    # Quoted text is emptied so that it counts as one word and matches no SQL keyword.
    records = records.with_columns(sql=pl.col("query").str.replace_all(_QUOTED_PATTERN, "''"))
    sql = pl.col("sql")
    is_numeric = pl.col("answer_type").is_in(["count", "number"])
    numeric_answer = pl.col("answer").str.strip_chars("[]").cast(pl.Float64, strict=False)
    return records.select(
        "answer_length",
        pl.col("db_id", "scope", "answer_type", "para_type").cast(pl.Categorical),
        *(sql.str.contains(pattern).alias(name) for name, pattern in SQL_FEATURE_PATTERNS.items()),
        patient_hash=hash_column("patient_id"),
        question_hash=hash_column("question"),
        numeric_answer=pl.when(is_numeric).then(numeric_answer),
        word_count=sql.str.count_matches(" ", literal=True) + 1,
        select_count=sql.str.count_matches("SELECT ", literal=True),
    )
