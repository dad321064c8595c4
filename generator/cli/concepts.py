"""The command `ehrqa concepts`."""

import json
from pathlib import Path

import click

from generator.cli.options import add_concepts_option, add_sample_db_option
lazy from generator.authoring.concept_listing import format_concept_members, list_concept_members


@click.command("concepts")
@click.argument("names", metavar="[GLOB]...", nargs=-1)
@add_sample_db_option
@add_concepts_option
@click.option(
    "--unclassified",
    is_flag=True,
    help="Print only the names that might belong to a concept, but that no file classifies.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with an object for each item.")
def print_concept_members(
    names: tuple[str, ...],
    db: Path | None,
    concepts: tuple[Path, ...],
    unclassified: bool,
    as_json: bool,
) -> None:
    """Print the core, borderline and unclassified members of concepts in a database.

    GLOB matches a concept's name, alias or category. The default is all concepts.
    """
    members = list_concept_members(names, db=db, concepts=concepts)
    if unclassified:
        members = members.filter(membership="unclassified")
    if as_json:
        click.echo(json.dumps(members.to_dicts(), indent=1))
    else:
        click.echo("\n".join(format_concept_members(members)) or "No stored name matches.")
