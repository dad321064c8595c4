"""The `ehrqa build` command."""

from typing import Any

import click

from generator.cli.options import MODALITY_CHOICE, PATH_TYPE, add_source_options
from generator.sources.registry import SAMPLE_SOURCE, SOURCE_NAMES
lazy from generator.build.builder import build, format_build_summary


@click.command("build")
@click.option(
    "--source",
    default=SAMPLE_SOURCE,
    show_default=True,
    metavar="NAME",
    help=f"The source to read: {', '.join(SOURCE_NAMES)}, or the path of a schema map.",
)
@add_source_options
@click.option("--shuffle-values", is_flag=True, help="Shuffle events between patients.")
@click.option(
    "--seed", type=int, default=0, show_default=True, help="The seed of every random choice."
)
@click.option(
    "--modality",
    "modalities",
    multiple=True,
    type=MODALITY_CHOICE,
    help="For the sample source: generate notes only if one of these modalities needs them, as "
    "`ehrqa generate` does. Repeatable.",
)
@click.option("-o", "--out", type=PATH_TYPE, required=True, help="The database directory to write.")
def run_build(**options: Any) -> None:
    """Build a train and a test database from raw health records."""
    click.echo(format_build_summary(build(**options)))
