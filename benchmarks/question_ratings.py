"""Prepare a blind rating of how natural questions are, and summarize the ratings.

Give the sheet to a rater who has seen neither the templates nor the key. The rater returns a JSON
object that maps each question's number to its label.
"""

import json
import random
from pathlib import Path

import click
import polars as pl

LABELS = ("natural", "stilted", "pointless", "ungrammatical")
INSTRUCTIONS = """\
These questions were put to an assistant for a hospital's records. Dates are shifted, so years such
as 2105 are normal. Give each question exactly one label, the first of these that applies:

- ungrammatical: it is not correct English, apart from usual clinical shorthand.
- pointless: no nurse, physician, analyst or administrator would have a use for the answer.
- stilted: such a person might want the answer, but would not phrase the question like this.
- natural: such a person might well type it as it stands.
"""
REFERENCE_GROUP = "EHRSQL-2024"

ExistingPath = click.Path(exists=True, path_type=Path)


def read_test_questions(directory: Path) -> list[dict[str, str]]:
    records = map(json.loads, (directory / "test.jsonl").read_bytes().splitlines())
    return [
        {"question": record["question"], "group": record["scope"], "id": record["template_id"]}
        for record in records
    ]


def read_reference_questions(directory: Path) -> list[dict[str, str]]:
    """Return the answerable questions of one split of EHRSQL-2024."""
    query_by_id = json.loads((directory / "label.json").read_bytes())
    return [
        {"question": record["question"], "group": REFERENCE_GROUP, "id": record["id"]}
        for record in json.loads((directory / "data.json").read_bytes())["data"]
        if query_by_id[record["id"]] != "null"
    ]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("sample")
@click.argument("dataset_directory", type=ExistingPath)
@click.argument("sheet_path", type=Path)
@click.argument("key_path", type=Path)
@click.option("-n", "question_count", default=200, show_default=True)
@click.option("--reference", type=ExistingPath, help="Mix in half as many of EHRSQL-2024's.")
@click.option("--seed", default=0)
def write_sheet(
    dataset_directory: Path,
    sheet_path: Path,
    key_path: Path,
    question_count: int,
    reference: Path | None,
    seed: int,
) -> None:
    """Write a shuffled sheet of test questions, and the key that says where each came from."""
    rng = random.Random(seed)
    entries = rng.sample(read_test_questions(dataset_directory), question_count)
    if reference:
        entries += rng.sample(read_reference_questions(reference), question_count // 2)
    rng.shuffle(entries)
    lines = [f"{number}. {entry['question']}" for number, entry in enumerate(entries, 1)]
    sheet_path.write_text("\n".join([INSTRUCTIONS, *lines, ""]), encoding="utf-8")
    key_path.write_text(json.dumps(entries), encoding="utf-8")


@main.command("summarize")
@click.argument("key_path", type=ExistingPath)
@click.argument("ratings_path", type=ExistingPath)
def print_summary(key_path: Path, ratings_path: Path) -> None:
    """Print the percentage of each label and the mean word count, by scope."""
    entries = pl.read_json(key_path)
    label_by_number = json.loads(ratings_path.read_bytes())
    labels = [label_by_number[str(index + 1)] for index in range(len(entries))]
    entries = entries.with_columns(label=pl.Series(labels, dtype=pl.Enum(LABELS)))
    total = entries.filter(pl.col("group") != REFERENCE_GROUP).with_columns(group=pl.lit("all"))
    summary = (
        pl.concat([total, entries.sort("group")])
        .group_by("group", maintain_order=True)
        .agg(
            pl.len().alias("questions"),
            *((100 * (pl.col("label") == label).mean()).round(1).alias(label) for label in LABELS),
            words=pl.col("question").str.count_matches(r"\S+").mean().round(1),
        )
    )
    click.echo(summary.write_csv(separator="\t"), nl=False)


if __name__ == "__main__":
    main()
