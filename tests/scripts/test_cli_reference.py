import click

from generator.cli.app import ehrqa
from scripts.cli_reference import iter_command_contexts, render_cli_reference


def get_section(command_path):
    return render_cli_reference().partition(f"\n## `{command_path}`\n")[2].partition("\n## ")[0]


def test_cli_reference_has_every_option_in_its_command_section():
    for context in iter_command_contexts(click.Context(ehrqa, info_name="ehrqa")):
        section = get_section(context.command_path)
        assert section
        for parameter in context.command.params:
            if isinstance(parameter, click.Option) and parameter.name != "verbose":
                assert all(f"`{flag}" in section for flag in parameter.opts)


def test_cli_reference_shows_arguments_defaults_and_constraints():
    section = get_section("ehrqa templates preview")
    assert "ehrqa templates preview ID [OPTIONS]" in section
    assert "From 1 to 10,000. | `5` |" in section
    assert "One of `sqlite`, `duckdb`, `postgres`. | `sqlite` |" in section
    assert "wrote. | the sample hospital |" in section


def test_cli_reference_marks_required_options_and_escapes_pipes():
    section = get_section("ehrqa generate")
    assert "ehrqa generate [RECIPE] -o PATH [OPTIONS]" in section
    assert "| (required) |" in section
    assert r"`--templates GLOB\|PATH`" in section
