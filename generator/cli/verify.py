"""The `ehrqa verify` command."""

from pathlib import Path
from typing import Any

import click

from generator.cli.options import add_dataset_argument, add_jobs_option
lazy from generator.verify.verifier import verify


@click.command("verify")
@add_dataset_argument
@add_jobs_option
@click.option(
    "--shuffled", is_flag=True, help="Also run the queries on tables with a different row order."
)
@click.option(
    "--postgres",
    metavar="CONNECTION",
    help="Run a data set in the postgres dialect on this server. The tables are copied into "
    "temporary schemas.",
)
@click.option(
    "--allow-remote",
    is_flag=True,
    help="Allow a PostgreSQL server on another machine, which then receives patient records.",
)
@click.option(
    "--show",
    "max_displayed_errors",
    type=click.IntRange(min=0),
    default=20,
    show_default=True,
    help="The maximum number of errors to print for each check.",
)
def run_verify(dataset_directory: Path, max_displayed_errors: int, **options: Any) -> None:
    """Run every query of a data set again, and check the data set's rules.

    OUT is the directory of a data set. The exit status is 1 if a check fails.
    """
    verification = verify(dataset_directory, progress=True, **options)
    click.echo(verification.summary(max_displayed_errors))
    if not verification.ok:
        raise SystemExit(1)
