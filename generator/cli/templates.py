"""The `ehrqa templates` commands."""

import json
import shlex
from pathlib import Path
from typing import Any

import click

from generator.cli.options import (
    DIALECT_CHOICE,
    PATH_TYPE,
    add_concepts_option,
    add_min_support_option,
    add_sample_db_option,
)
lazy from generator.authoring.gallery import render_gallery
lazy from generator.authoring.json_schema import render_json_schema
lazy from generator.authoring.lint import run_lint
lazy from generator.authoring.listing import format_template_table, load_template_summaries
lazy from generator.authoring.preview import preview_template
lazy from generator.authoring.starter import new_template

_add_selectors_argument = click.argument("selectors", metavar="[PATH|GLOB]...", nargs=-1)


@click.group("templates")
def templates_group() -> None:
    """List, create, preview and lint question templates."""


@templates_group.command("list")
@_add_selectors_argument
@click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, which adds the family, scope and slots."
)
@add_concepts_option
def print_template_list(
    selectors: tuple[str, ...], as_json: bool, concepts: tuple[Path, ...]
) -> None:
    """Print each template's id, modality, answer type and first wording.

    PATH is a template file or a directory, and GLOB matches the ids of built-in templates. The
    default is all built-in templates.
    """
    summaries = load_template_summaries(list(selectors), concepts)
    click.echo(json.dumps(summaries, indent=1) if as_json else format_template_table(summaries))


@templates_group.command("new")
@click.argument("path", type=PATH_TYPE)
def write_starter_template(path: Path) -> None:
    """Write a commented, working template to start from.

    PATH is the .yaml file to write, which must not exist.
    """
    quoted_path = shlex.quote(str(new_template(path)))
    click.echo(f"Wrote {quoted_path}. Try it: ehrqa templates preview {quoted_path}")


@templates_group.command("preview")
@click.argument("template", metavar="ID")
@click.option(
    "--templates",
    multiple=True,
    metavar="PATH",
    help="Search for ID in this file or directory. Repeatable. [default: the built-in templates]",
)
@add_sample_db_option
@add_concepts_option
@click.option(
    "-n",
    "--questions",
    "n",
    type=click.IntRange(1, 10_000),
    default=5,
    show_default=True,
    help="The number of questions per template.",
)
@click.option(
    "--seed", type=int, default=0, show_default=True, help="The seed of every random choice."
)
@click.option(
    "--dialect",
    type=DIALECT_CHOICE,
    default="sqlite",
    show_default=True,
    help="The SQL dialect of the queries.",
)
@add_min_support_option
def print_preview(template: str, **options: Any) -> None:
    """Show a template's questions, SQL and answers, and why candidates were dropped.

    ID is a template id, a glob of ids or a template file.
    """
    click.echo(preview_template(template, **options).text)


@templates_group.command("lint")
@_add_selectors_argument
@add_sample_db_option
@add_concepts_option
@click.option("--data", type=PATH_TYPE, help="The tables to check a schema map against.")
def print_lint_report(
    selectors: tuple[str, ...], db: Path | None, concepts: tuple[Path, ...], data: Path | None
) -> None:
    """Check templates or schema maps for errors.

    PATH is a template file, a schema map or a directory, and GLOB matches the ids of built-in
    templates. The default is all built-in templates. The exit status is 1 if there is an error.
    """
    report = run_lint(list(selectors), db, data, progress=True, concepts=concepts)
    click.echo(report.format_summary())
    if report.count_diagnostics("error"):
        raise SystemExit(1)


@templates_group.command("schema")
def print_json_schema() -> None:
    """Print the JSON Schema of a template file, for editors."""
    click.echo(render_json_schema(), nl=False)


@templates_group.command("gallery")
@_add_selectors_argument
@add_sample_db_option
@add_concepts_option
def print_gallery(selectors: tuple[str, ...], db: Path | None, concepts: tuple[Path, ...]) -> None:
    """Print a Markdown page with one question from each template.

    PATH is a template file or a directory, and GLOB matches the ids of built-in templates. The
    default is all built-in templates.
    """
    click.echo(render_gallery(list(selectors), db, progress=True, concepts=concepts), nl=False)
