"""The `ehrqa vqa-rad` command."""

from typing import Any

import click

from generator.cli.options import PATH_TYPE
lazy from generator.vqa_rad.importer import import_vqa_rad


@click.command("vqa-rad")
@click.argument("path", type=PATH_TYPE)
@click.option("-o", "--out", type=PATH_TYPE, required=True, help="The data set directory to write.")
@click.option("--seed", type=int, default=0, show_default=True, help="The seed of the split.")
@click.option(
    "--published-split",
    is_flag=True,
    help="Keep VQA-RAD's published split, in which train and test share images.",
)
@click.option("--framed", is_flag=True, help="Add VQA-RAD's framed wordings as questions.")
def run_vqa_rad_import(**options: Any) -> None:
    """Convert VQA-RAD to a data set that is split by image.

    PATH is VQA-RAD's JSON, XML or XLSX file.
    """
    click.echo(import_vqa_rad(**options).summary())
