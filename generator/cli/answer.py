"""The `ehrqa answer` command."""

from pathlib import Path
from typing import Any

import click

from generator.cli.options import PATH_TYPE, SPLIT_CHOICE
from generator.cli.query_options import add_query_options, pop_answerer
lazy from generator.evaluate.answers import answer, is_answer_file
lazy from generator.evaluate.entry_files import write_entries
lazy from generator.evaluate.restore import restore
lazy from generator.storage.atomic_output import open_output_file
lazy from generator.storage.manifest import MANIFEST_FILENAME

MAX_DISPLAYED_FAILURES = 10


@click.command("answer")
@click.argument("queries", type=PATH_TYPE)
@click.option(
    "-o",
    "--out",
    type=PATH_TYPE,
    required=True,
    help="The .json file to write the answers to, or the directory to restore a release in.",
)
@click.option(
    "--split",
    type=SPLIT_CHOICE,
    help="The split to answer. [default: every split of a data set]",
)
@add_query_options
def run_answer(queries: Path, out: Path, **options: Any) -> None:
    """Run a file of queries, or restore the answers of a release.

    QUERIES is a file of queries by id, or the directory of a data set or a release. The exit
    status is 1 if a query fails.
    """
    answerer = pop_answerer(options, queries, out)
    if (queries / MANIFEST_FILENAME).exists() and out.suffix.lower() != ".json":
        if options.pop("split") or answerer:
            raise click.UsageError(
                "Restoring a release answers every split from the image labels. To use --split, "
                "--vqa-model or --vqa-function, pass a .json file to -o."
            )
        if options.pop("prediction_field"):
            raise click.UsageError("--prediction-field applies only to a predictions file.")
        record_count = restore(queries, out=out, progress=True, **options)
        click.echo(
            f"Restored {record_count:,} records in {out}. Check them with: ehrqa verify {out}"
        )
        return
    with open_output_file(out, is_answer_file) as staging:
        answers = answer(queries, answerer=answerer, progress=True, **options)
        write_entries(staging, answers.rows)
    click.get_current_context().close()  # a failed query is no reason to keep the stored replies
    click.echo(f"Wrote the answers to {len(answers.rows):,} questions to {out}.")
    if answers.failures:
        displayed_failures = list(answers.failures.items())[:MAX_DISPLAYED_FAILURES]
        raise click.ClickException(
            f"{len(answers.failures):,} more failed and were left out:\n"
            + "\n".join(f"  {question_id}: {error}" for question_id, error in displayed_failures)
        )
