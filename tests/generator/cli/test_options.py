from typing import get_args

import click

from generator.cli.options import DIALECT_CHOICE, combine_options
from templates.compiler.dialects import Dialect


def test_dialect_choice_matches_compiler_dialects():
    assert tuple(DIALECT_CHOICE.choices) == get_args(Dialect)


def test_combine_options_preserves_order():
    add_options = combine_options(
        click.option("--a"), combine_options(click.option("--b"), click.option("--c"))
    )
    command = click.command("test")(add_options(lambda **_: None))
    assert [parameter.name for parameter in command.params] == ["a", "b", "c"]
