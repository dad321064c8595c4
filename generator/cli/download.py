"""The `ehrqa download` command."""

import shlex
from pathlib import Path

import click

from generator.cli.options import PATH_TYPE
lazy from generator.sources.download import DOWNLOAD_SPECS, download


@click.command("download")
@click.argument("name")
@click.option("-o", "--out", type=PATH_TYPE, help="The directory to write. [default: data/NAME]")
@click.option("--base-url", metavar="URL", help="The URL of a mirror of the release's directory.")
def run_download(name: str, out: Path | None, base_url: str | None) -> None:
    """Download open data and verify its checksums.

    NAME is mimic-iv-demo.
    """
    directory = download(name, out, base_url=base_url)
    spec = DOWNLOAD_SPECS[name]
    click.echo(f"{spec.attribution}, is in {directory}. Next:")
    click.echo(
        f"  ehrqa generate --source {spec.source} --data {shlex.quote(str(directory))} -o out"
    )
