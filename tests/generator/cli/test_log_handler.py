import logging

from generator.cli.log_handler import log_to_stderr, set_verbosity
from stages.common.progress import ProgressBar


def render_terminal_lines(output):
    """Return the lines that a terminal displays, where a carriage return overwrites the line."""
    lines = []
    for raw_line in output.split("\n"):
        line = ""
        for segment in raw_line.split("\r"):
            line = segment + line[len(segment) :]
        lines.append(line.rstrip())
    return lines


def log_during_progress_bar(**bar_options):
    with log_to_stderr(), ProgressBar(desc="Working", total=2, **bar_options):
        set_verbosity(1)
        logging.getLogger("ehrqa.test").info("message")


def test_log_record_is_written_above_visible_progress_bar(capsys):
    log_during_progress_bar()
    log_line, bar_line, _ = render_terminal_lines(capsys.readouterr().err)
    assert log_line.endswith("INFO ehrqa.test: message")
    assert "Working" not in log_line
    assert bar_line.startswith("Working")


def test_log_record_does_not_reveal_delayed_progress_bar(capsys):
    log_during_progress_bar(delay=60)
    output = capsys.readouterr().err
    assert output.endswith("message\n")
    assert "Working" not in output
