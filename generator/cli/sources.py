"""The `ehrqa sources` commands."""

from pathlib import Path

import click

from generator.cli.options import PATH_TYPE
from generator.sources.registry import SOURCE_NAMES
lazy from generator.sources.user_map.draft import draft_map
lazy from generator.sources.user_map.reader import check_map
lazy from generator.storage.new_file import write_new_file


@click.group("sources")
def sources_group() -> None:
    """List the sources, or draft and check a schema map of your own tables."""


@sources_group.command("list")
def print_source_names() -> None:
    """Print the names that --source accepts."""
    click.echo("\n".join(SOURCE_NAMES))


@sources_group.command("new")
@click.argument("data", metavar="PATH", type=PATH_TYPE)
@click.option(
    "-o",
    "--out",
    type=PATH_TYPE,
    help="The file to write, which must not exist. [default: standard output]",
)
def write_map_draft(data: Path, out: Path | None) -> None:
    """Draft a schema map of your own tables.

    PATH is a directory of table files, a DuckDB file or a SQLite file.
    """
    draft = draft_map(data)
    if out is None:
        click.echo(draft, nl=False)
        return
    write_new_file(out, draft)
    click.echo(f"Wrote {out}. Edit it, then run: ehrqa sources check {out} --data {data}")


@sources_group.command("check")
@click.argument("map_path", metavar="MAP", type=PATH_TYPE)
@click.option("--data", type=PATH_TYPE, required=True, help="The tables that the map describes.")
def check_map_file(map_path: Path, data: Path) -> None:
    """Check a schema map against the data, and report the rows that a build would exclude.

    MAP is the schema map's YAML file.
    """
    for line in check_map(map_path, data):
        click.echo(line)
    click.echo(f"{map_path} fits {data}.")
