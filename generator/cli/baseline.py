"""The `ehrqa baseline` command."""

from pathlib import Path
from typing import Any

import click

from generator.cli.endpoint_options import create_endpoint_options, pop_reply_store
from generator.cli.options import PATH_TYPE, add_dataset_argument
from stages.common.splits import HELD_OUT_SPLITS
lazy from generator.baselines.predict import is_prediction_file, predict_split
lazy from generator.evaluate.entry_files import write_entries
lazy from generator.storage.atomic_output import open_output_file


@click.command("baseline")
@add_dataset_argument
@click.option(
    "-o", "--out", type=PATH_TYPE, required=True, help="The JSON file to write predictions to."
)
@click.option(
    "--split",
    type=click.Choice(HELD_OUT_SPLITS),
    default="test",
    show_default=True,
    help="The split to predict.",
)
@click.option(
    "--min-lead",
    type=click.FloatRange(0, 1),
    help="Abstain unless the nearest training question is more similar, by at least this margin, "
    "than any with a different query. [default: 0.03]",
)
@click.option(
    "--model",
    metavar="MODEL",
    help="Prompt this language model with few-shot examples, instead of copying a training query.",
)
@create_endpoint_options("--model", "patient values")
@click.option(
    "--shots",
    type=click.IntRange(min=1),
    help="The number of examples in each prompt. [default: 10]",
)
@click.option(
    "--no-hints",
    is_flag=True,
    help="Leave the hints, and so the definitions of concepts, out of the prompts.",
)
def run_baseline(dataset_directory: Path, out: Path, model: str | None, **options: Any) -> None:
    """Predict a query for each test question, from the nearest training questions.

    OUT is the directory of a data set. The exit status is 1 if a question gets no finished reply
    from the model. A rerun then sends only the remaining requests.
    """
    if options["shots"] and not model:
        raise click.UsageError("--shots needs --model, the name of the model.")
    options["hints"] = not options.pop("no_hints")
    if not (options["hints"] or model):
        raise click.UsageError("--no-hints needs --model, the name of the model.")
    replies = pop_reply_store(options, "--model", model, out)
    # Omit the options that were not passed, so that the defaults of `predict_split` apply.
    arguments = {name: value for name, value in options.items() if value is not None}
    with open_output_file(out, is_prediction_file) as staging:
        predictions, failure_report = predict_split(
            dataset_directory, replies=replies, progress=True, **arguments
        )
        write_entries(staging, predictions)
    abstention_count = list(predictions.values()).count("null")
    click.echo(f"Wrote {len(predictions):,} predictions to {out}; {abstention_count:,} abstain.")
    if failure_report:
        raise click.ClickException(failure_report)
