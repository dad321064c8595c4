"""The `ehrqa export` command."""

from pathlib import Path

import click

from generator.cli.options import PATH_TYPE, add_dataset_argument
from generator.export.registry import FORMAT_NAMES, export


@click.command("export")
@add_dataset_argument
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMAT_NAMES, case_sensitive=False),
    required=True,
    help="The format to write.",
)
@click.option("-o", "--out", type=PATH_TYPE, required=True, help="The directory to write.")
@click.option(
    "--deidentified",
    is_flag=True,
    help="Declare that the source's ids, dates and values identify nobody. A release requires it "
    "unless the source's schema map declares it.",
)
@click.option("--no-hints", is_flag=True, help="Leave the hints out of the messages of `chat`.")
def run_export(
    dataset_directory: Path, format_name: str, out: Path, deidentified: bool, no_hints: bool
) -> None:
    """Write a data set in another benchmark's format, or as a release.

    OUT is the directory of a data set.
    """
    notices = export(
        dataset_directory, format_name, out, deidentified=deidentified, hints=not no_hints
    )
    click.echo("\n".join([f"Wrote {dataset_directory} as {format_name} to {out}.", *notices]))
