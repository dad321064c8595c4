"""Parameter types and options that several commands share.

An option whose default is computed later has the click default None, and ends its help text with
`[default: ...]`. The command-line reference reads the default from there.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from stages.common.splits import SPLITS
from templates.common.modalities import MODALITIES

type CommandFunction = Callable[..., Any]
type Decorator = Callable[[CommandFunction], CommandFunction]

PATH_TYPE = click.Path(path_type=Path)
SPLIT_CHOICE = click.Choice(SPLITS)
MODALITY_CHOICE = click.Choice(MODALITIES)
# Repeats `templates.compiler.dialects.Dialect`, whose module is too slow to import for `--help`.
DIALECT_CHOICE = click.Choice(["sqlite", "duckdb", "postgres"])


def combine_options(*options: Decorator) -> Decorator:
    """Return a decorator that adds `options` to a command, in the order of the arguments."""

    def add_options(function: CommandFunction) -> CommandFunction:
        for option in reversed(options):
            function = option(function)
        return function

    return add_options


add_dataset_argument = click.argument("dataset_directory", metavar="OUT", type=PATH_TYPE)

add_jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    help="The number of processes that run queries. [default: the number of cores, up to 8]",
)

add_max_tokens_option = click.option(
    "--max-tokens",
    type=click.IntRange(min=1),
    help="The maximum length of a model's reply, including its reasoning. [default: 8192]",
)

add_min_support_option = click.option(
    "--min-support",
    type=click.IntRange(min=1),
    help="The number of distinct patients that a cohort's ranking, rate or mean needs. "
    "1 allows any. [default: 5]",
)

add_concepts_option = click.option(
    "--concepts",
    multiple=True,
    type=PATH_TYPE,
    help="A file or directory of your own clinical concepts to add. Repeatable.",
)

add_sample_db_option = click.option(
    "--db",
    type=PATH_TYPE,
    help="A database directory that `ehrqa build` wrote. [default: the sample hospital]",
)

add_source_options = combine_options(
    click.option("--data", type=PATH_TYPE, help="The source's raw files."),
    click.option(
        "--cxr", type=PATH_TYPE, help="The MIMIC-CXR-JPG directory, to add chest X-ray studies."
    ),
    click.option(
        "--imagenome", type=PATH_TYPE, help="The Chest ImaGenome directory, to add X-ray labels."
    ),
    click.option("--notes", type=PATH_TYPE, help="Annotated clinical notes to add."),
    click.option(
        "--patients",
        type=int,
        help="The number of patients to sample from the source. [default: all, up to 1,200]",
    ),
)

# A flag's default is None here, so that omitting it does not override the recipe.
add_generate_options = combine_options(
    click.argument("recipe", required=False, type=PATH_TYPE),
    click.option("--db", type=PATH_TYPE, help="A database directory that `ehrqa build` wrote."),
    click.option(
        "--source",
        metavar="NAME",
        help="A source to build first, such as mimic-iv, or the path of a schema map. "
        "[default: sample]",
    ),
    add_source_options,
    click.option(
        "--shuffle-values", is_flag=True, default=None, help="Shuffle events between patients."
    ),
    click.option(
        "-n",
        "--questions",
        "n",
        type=int,
        help="The total number of questions in all splits. [default: 10000]",
    ),
    click.option("--seed", type=int, help="The seed of every random choice. [default: 0]"),
    click.option(
        "--jobs",
        type=int,
        help="The number of threads. It does not affect the output. "
        "[default: the number of cores, up to 8]",
    ),
    click.option(
        "--modality",
        multiple=True,
        type=MODALITY_CHOICE,
        help="Use only the templates of this modality. Repeatable. "
        "[default: table, image and image+table, where the source supports them]",
    ),
    click.option(
        "--templates",
        multiple=True,
        metavar="GLOB|PATH",
        help="The templates to use: a glob of ids, a template file or a directory. Repeatable. "
        "[default: the built-in templates]",
    ),
    click.option(
        "--exclude-templates",
        multiple=True,
        metavar="GLOB",
        help="Leave out the selected templates with matching ids. Repeatable.",
    ),
    add_concepts_option,
    click.option(
        "--composed",
        type=int,
        metavar="N",
        help="Add N templates that combine two to five criteria with a measure. [default: 0]",
    ),
    click.option(
        "--hold-out-combinations",
        type=float,
        metavar="FRACTION",
        help="Exclude from the train split the pairs of criteria that make up about this fraction "
        "of the composed templates.",
    ),
    click.option(
        "--hold-out",
        multiple=True,
        metavar="GLOB",
        help="Exclude the templates with matching ids from the train split. Repeatable.",
    ),
    click.option(
        "--dialect",
        type=DIALECT_CHOICE,
        help="The SQL dialect of the published queries. [default: sqlite]",
    ),
    click.option(
        "--unanswerable",
        type=float,
        metavar="FRACTION",
        help="The fraction of questions that are unanswerable, from 0 to 1. [default: 0]",
    ),
    add_min_support_option,
    click.option("--wordings", type=PATH_TYPE, help="A file of your own wordings to add."),
    click.option(
        "--wording-split",
        type=click.Choice(["held-out", "shared", "first"]),
        help="Which wordings each split uses: held-out keeps some out of train, shared uses all "
        "in every split, and first uses only each template's first. [default: held-out]",
    ),
    click.option(
        "--train-wordings",
        type=int,
        help="The maximum number of wordings per template in the train split.",
    ),
    click.option(
        "--paraphrase", metavar="MODEL", help="Add wordings written by this language model."
    ),
    click.option(
        "--base-url", metavar="URL", help="The OpenAI-compatible endpoint for --paraphrase."
    ),
    add_max_tokens_option,
    click.option(
        "--bank",
        type=PATH_TYPE,
        help="The file that stores accepted paraphrases. [default: paraphrases.yaml]",
    ),
    click.option(
        "--dry-run",
        is_flag=True,
        default=None,
        help="Print the requests that --paraphrase would send, and write nothing.",
    ),
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run on this Dask scheduler. Its workers must see the database and the output "
        "under the same paths.",
    ),
    click.option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="The time limit of one batch query. [default: 60]",
    ),
)
