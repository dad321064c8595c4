"""Measure how well word n-grams alone identify unanswerable questions (an AUROC of 0.5 is chance).

DIRECTORY is a data set made with --unanswerable, or a directory of EHRSQL-2024 with data.json and
label.json. The latter is one split, so it is cross-validated.
"""

import json
from pathlib import Path

import click
import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline

SCHEMA = {"question": pl.String, "is_impossible": pl.Boolean, "reason": pl.String}


def score_questions(train: pl.DataFrame, test: pl.DataFrame) -> pl.DataFrame:
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 3)), LogisticRegression(max_iter=1000))
    model.fit(train["question"], train["is_impossible"])
    return test.with_columns(score=model.decision_function(test["question"]))


def compute_auroc(questions: pl.DataFrame) -> float:
    return float(roc_auc_score(questions["is_impossible"], questions["score"]))


def compute_cross_validated_auroc(questions: pl.DataFrame) -> float:
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    splits = folds.split(questions, questions["is_impossible"])
    return float(
        np.mean(
            [
                compute_auroc(score_questions(questions[train], questions[test]))
                for train, test in splits
            ]
        )
    )


def read_split(directory: Path, split: str) -> pl.DataFrame:
    questions = pl.read_ndjson(directory / f"{split}.jsonl", schema=SCHEMA | {"hint": pl.String})
    if questions["is_impossible"].n_unique() < 2:
        raise click.ClickException(f"{split} needs both kinds of question. Use --unanswerable 0.2.")
    return questions


def append_hints(questions: pl.DataFrame) -> pl.DataFrame:
    text = pl.concat_str("question", "hint", separator=" ", ignore_nulls=True)
    return questions.with_columns(question=text)


def read_ehrsql(directory: Path) -> pl.DataFrame:
    queries = json.loads((directory / "label.json").read_bytes())
    records = json.loads((directory / "data.json").read_bytes())["data"]
    rows = [(record["question"], queries[record["id"]] == "null", None) for record in records]
    return pl.DataFrame(rows, SCHEMA, orient="row")


@click.command(help=__doc__)
@click.argument("directory", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(directory: Path) -> None:
    if (directory / "label.json").exists():
        print(
            f"AUROC, cross-validated: {compute_cross_validated_auroc(read_ehrsql(directory)):.3f}"
        )
        return
    train, test = read_split(directory, "train"), read_split(directory, "test")
    result = score_questions(train, test)
    print(f"AUROC, train to test: {compute_auroc(result):.3f}")
    answerable = result.filter(~pl.col("is_impossible"))
    for (reason,), group in (
        result.filter("is_impossible").sort("reason").group_by("reason", maintain_order=True)
    ):
        auroc = compute_auroc(pl.concat([answerable, group]))
        print(f"  {reason}: {auroc:.3f} ({len(group):,} questions)")
    hinted_result = score_questions(append_hints(train), append_hints(test))
    print(f"AUROC, train to test, with hints: {compute_auroc(hinted_result):.3f}")
    # The classifier then knows the wordings, as it does in a cross-validated EHRSQL-2024.
    print(f"AUROC, cross-validated within test: {compute_cross_validated_auroc(test):.3f}")


if __name__ == "__main__":
    main()
