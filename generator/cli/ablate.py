"""The command `ehrqa ablate`."""

import re
from pathlib import Path
from typing import Any

import click

from generator.cli.options import PATH_TYPE, add_generate_options
lazy from generator.ablation.experiment import PLOT_FILENAME, RESULTS_FILENAME, ablate
lazy from generator.generation.dry_run import DryRun


def _parse_counts(
    _context: click.Context, option: click.Parameter, text: str | None
) -> list[int | str]:
    """Parse a list of positive integers. For --template-counts, an element may also be "all"."""
    counts: list[int | str] = []
    for token in re.findall(r"[^,\s]+", (text or "").lower()):
        if token == "all" and option.name == "template_counts":
            counts.append(token)
        elif token.isdecimal() and int(token) > 0:
            counts.append(int(token))
        else:
            raise click.BadParameter(
                f"'{token}' is not a count. Expected positive integers, as in {option.metavar}."
            )
    return counts


@click.command("ablate")
@click.option(
    "--template-counts",
    metavar="10,50,all",
    callback=_parse_counts,
    help="Train on this many templates. [default: 10,25,50,100,all, unless another axis is given]",
)
@click.option(
    "--questions-per-template",
    metavar="2,8,32",
    callback=_parse_counts,
    help="Train on this many questions of every template.",
)
@click.option(
    "--wording-counts",
    metavar="1,2,3",
    callback=_parse_counts,
    help="Train on at most this many wordings of every template.",
)
@click.option(
    "--seeds",
    type=click.IntRange(min=1),
    default=3,
    show_default=True,
    help="The number of runs for each count.",
)
@click.option(
    "--command",
    help="Run this instead of the retrieval baseline, with {train}, {valid}, {questions}, "
    "{prompt}, {database}, {seed} and {predictions} filled in.",
)
@add_generate_options
@click.option(
    "-o", "--out", required=True, type=PATH_TYPE, help="The directory for the runs, table and plot."
)
def command(recipe: Path | None, out: Path, dry_run: bool | None, **options: Any) -> None:
    """Measure accuracy against the number of templates, questions or wordings."""
    result = ablate(recipe, out=out, progress=True, dry_run=bool(dry_run), **options)
    click.echo(result.summary())
    if isinstance(result, DryRun):
        return
    click.echo(f"Wrote {out / RESULTS_FILENAME} and {out / PLOT_FILENAME}")
    if result.failures:
        heading = "These runs failed, and are left out of the results:"
        raise click.ClickException("\n".join([heading, *result.failures]))
