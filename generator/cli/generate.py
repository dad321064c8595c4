"""The command `ehrqa generate`."""

from pathlib import Path
from typing import Any

import click

from generator.cli.options import PATH_TYPE, add_generate_options
lazy from generator.generation.dry_run import DryRun
lazy from generator.generation.generate import generate


@click.command("generate")
@add_generate_options
@click.option("-o", "--out", required=True, type=PATH_TYPE, help="The output directory.")
@click.option("-q", "--quiet", is_flag=True, help="Show no progress bars.")
def command(
    recipe: Path | None, out: Path, quiet: bool, dry_run: bool | None, **flags: Any
) -> None:
    """Generate a data set of questions, queries and answers.

    The data are those of the sample hospital unless --db or --source is given. RECIPE is a YAML
    file of the same options; flags override it.
    """
    result = generate(recipe, out=out, progress=not quiet, dry_run=bool(dry_run), **flags)
    click.echo(result.summary())
    if not isinstance(result, DryRun):
        click.echo(f"Wrote {out}")
