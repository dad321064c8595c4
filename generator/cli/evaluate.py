"""The `ehrqa evaluate` command."""

from pathlib import Path
from typing import Any

import click

from generator.cli.options import PATH_TYPE, SPLIT_CHOICE
from generator.cli.query_options import add_query_options, pop_answerer
lazy from generator.evaluate.evaluator import ALL_GROUP_FIELDS, evaluate


@click.command("evaluate")
@click.argument("gold", type=PATH_TYPE)
@click.argument("predictions", type=PATH_TYPE)
@click.option("--split", type=SPLIT_CHOICE, help="The split to score. [default: test]")
@click.option(
    "--by",
    "group_fields",
    multiple=True,
    metavar="GROUP",
    help="Break the scores down by modality, scope, seen, time_filter, template, answer_type, "
    "difficulty or para_type. Repeatable. [default: modality, scope and seen]",
)
@click.option(
    "--test-suite",
    is_flag=True,
    help="Add test_suite_accuracy, which also runs each correct query on variants of the database. "
    "The first run builds them, and caches them in the data set.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every score and breakdown as JSON.")
@add_query_options
def run_evaluate(
    gold: Path, predictions: Path, group_fields: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Score predicted queries or answers against a data set or a published file.

    GOLD is the directory of a data set, or a published benchmark's file of gold queries.
    PREDICTIONS is a file with a query or an answer for each question id.
    """
    for field in group_fields:
        if field not in ALL_GROUP_FIELDS:
            raise click.UsageError(f"--by {field}: choose from {', '.join(ALL_GROUP_FIELDS)}.")
    answerer = pop_answerer(options, gold, predictions)
    evaluation = evaluate(gold, predictions, answerer=answerer, progress=True, **options)
    click.echo(evaluation.to_json() if as_json else evaluation.summary(group_fields))
