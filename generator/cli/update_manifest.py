"""The `ehrqa update-manifest` command."""

from pathlib import Path

import click

from generator.cli.options import add_dataset_argument
lazy from generator.storage.dataset_edits import update_manifest


@click.command("update-manifest")
@add_dataset_argument
def run_update_manifest(dataset_directory: Path) -> None:
    """Record your edits to a data set in its manifest, so that it can be exported.

    OUT is the directory of a data set.
    """
    if changed_files := update_manifest(dataset_directory):
        click.echo(
            f"Recorded the edits to {', '.join(changed_files)}. "
            f"Check the answers with: ehrqa verify {dataset_directory}"
        )
    else:
        click.echo(f"Every file in {dataset_directory} already matches its checksum.")
