"""The `ehrqa report` command."""

from pathlib import Path

import click

from generator.cli.options import PATH_TYPE, add_dataset_argument
lazy from generator.report.html_report import report


@click.command("report")
@add_dataset_argument
@click.option(
    "-o", "--out", type=PATH_TYPE, help="The HTML file to write. [default: OUT/report.html]"
)
def run_report(dataset_directory: Path, out: Path | None) -> None:
    """Describe a data set in one HTML page.

    OUT is the directory of a data set.
    """
    report_path = report(dataset_directory, out)
    click.echo(f"Wrote {report_path}. It quotes patient records, and loads nothing.")
