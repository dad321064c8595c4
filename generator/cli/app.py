"""The `ehrqa` command: its subcommands, the `--verbose` option and the entry point.

The subcommand modules import their implementations lazily, which keeps `--help` fast.
"""

import gc
import sys

import click

from generator.cli import ablate, generate
from generator.cli.answer import run_answer
from generator.cli.baseline import run_baseline
from generator.cli.build import run_build
from generator.cli.concepts import print_concept_members
from generator.cli.download import run_download
from generator.cli.evaluate import run_evaluate
from generator.cli.export import run_export
from generator.cli.report import run_report
from generator.cli.sources import sources_group
from generator.cli.templates import templates_group
from generator.cli.update_manifest import run_update_manifest
from generator.cli.verify import run_verify
from generator.cli.vqa_rad import run_vqa_rad_import
from stages.common.signals import is_interrupted_query_error, unwind_before_termination
from templates.common.errors import EhrqaError
lazy from generator.cli.log_handler import log_to_stderr, set_verbosity

_VERBOSITY_KEY = "ehrqa.verbosity"


@click.group(
    "ehrqa",
    commands=[
        run_download,
        run_build,
        generate.command,
        run_verify,
        run_report,
        run_export,
        run_update_manifest,
        run_baseline,
        run_answer,
        run_evaluate,
        ablate.command,
        run_vqa_rad_import,
        templates_group,
        print_concept_members,
        sources_group,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="ehrqa")
def ehrqa() -> None:
    """Turn health records into question-answering benchmarks."""


def _increase_verbosity(context: click.Context, _option: click.Parameter, count: int) -> None:
    """Add `count` to the verbosity, and log to stderr until the top-level command ends."""
    if not count:
        return
    # Nested contexts share `meta`, so `ehrqa -v build -v` equals `ehrqa build -vv`.
    if _VERBOSITY_KEY not in context.meta:
        context.find_root().with_resource(log_to_stderr())
    context.meta[_VERBOSITY_KEY] = context.meta.get(_VERBOSITY_KEY, 0) + count
    set_verbosity(context.meta[_VERBOSITY_KEY])


VERBOSE_OPTION = click.Option(
    ["-v", "--verbose"],
    count=True,
    expose_value=False,
    callback=_increase_verbosity,
    help="Log each step to stderr. Use -vv to also log each template or table.",
)


def _add_verbose_option(command: click.Command) -> None:
    command.params.append(VERBOSE_OPTION)
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            _add_verbose_option(subcommand)


_add_verbose_option(ehrqa)


@unwind_before_termination(run_exit_functions=True)
def main() -> None:
    """Run the command line, and report expected errors without a traceback."""
    try:
        ehrqa()
    except (EhrqaError, OSError) as error:
        sys.exit(f"Error: {error}")
    except Exception as error:
        if not is_interrupted_query_error(error):
            raise
        sys.exit("Aborted!")
    finally:
        # Skip the garbage collection at exit, which spends up to a second on syntax trees.
        gc.freeze()
