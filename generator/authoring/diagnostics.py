"""The errors and warnings of `ehrqa templates lint`, deduplicated and located by line."""

import re
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Literal

import polars as pl

from templates.language.jinja_rendering import LOCATION_PREFIX_PATTERN

Severity = Literal["error", "warning"]

_MESSAGE_SEPARATOR_PATTERN = re.compile(r"\n(?=\S.*?:\d+: )")  # a newline before `file:line: `
_MENTIONED_NAME_PATTERN = re.compile(r"(?:['\"]|with name )(\w+)")
_BLOCK_SCALAR_HEADER_PATTERN = re.compile(r": *[|>][-+]? *(#.*)?$")  # such as `sql: |`


@dataclass(frozen=True, order=True)
class LintDiagnostic:
    """One error or warning. Diagnostics sort by file and then by line."""

    file: str
    line: int
    severity: Severity
    message: str


@dataclass
class LintReport:
    """The diagnostics of one lint run.

    The templates of a family usually have the same errors, so each diagnostic is stored once, with
    the ids of the templates that it applies to.
    """

    template_ids_by_diagnostic: dict[LintDiagnostic, set[str]] = field(default_factory=dict)
    checked_template_count: int = 0

    def add_diagnostics(
        self,
        messages: str | Exception,
        default_location: str,
        template_id: str = "",
        severity: Severity = "error",
    ) -> None:
        """Add a diagnostic for each message in `messages`.

        Each line that starts with `file:line: ` begins a new message. `default_location`, also in
        the form `file:line`, applies if the first message has no such prefix.
        """
        for message in _MESSAGE_SEPARATOR_PATTERN.split(str(messages)):
            if prefix := LOCATION_PREFIX_PATTERN.match(message):
                file, line = prefix.groups()
                message = message[prefix.end() :]
            else:
                file, line = default_location.rsplit(":", 1)
                message = message.removeprefix(f"{file}: ")
            message = _remove_template_id(message, template_id)
            line_number = _find_error_line(Path(file), int(line), message)
            diagnostic = LintDiagnostic(file, line_number, severity, message)
            template_ids = self.template_ids_by_diagnostic.setdefault(diagnostic, set())
            if template_id:
                template_ids.add(template_id)

    def count_diagnostics(self, severity: Severity) -> int:
        """Return the number of distinct diagnostics that have `severity`."""
        return sum(
            diagnostic.severity == severity for diagnostic in self.template_ids_by_diagnostic
        )

    def to_frame(self) -> pl.DataFrame:
        """Return one row per diagnostic, in the format of `lint_templates`."""
        schema = {
            "file": pl.String(),
            "line": pl.Int64(),
            "severity": pl.String(),
            "message": pl.String(),
            "templates": pl.List(pl.String),
        }
        rows = [
            (*astuple(diagnostic), template_ids)
            for diagnostic, template_ids in self._sort_diagnostics()
        ]
        return pl.DataFrame(rows, schema=schema, orient="row")

    def format_summary(self) -> str:
        """Format one line per diagnostic, followed by the totals."""
        lines = [
            f"{diagnostic.file}:{diagnostic.line}: {diagnostic.severity}: {diagnostic.message}"
            + _format_template_ids(template_ids)
            for diagnostic, template_ids in self._sort_diagnostics()
        ]
        lines.append(
            f"{self.checked_template_count} template(s) checked: "
            f"{self.count_diagnostics('error')} error(s), "
            f"{self.count_diagnostics('warning')} warning(s)."
        )
        return "\n".join(lines)

    def _sort_diagnostics(self) -> list[tuple[LintDiagnostic, list[str]]]:
        return sorted(
            (diagnostic, sorted(template_ids))
            for diagnostic, template_ids in self.template_ids_by_diagnostic.items()
        )


def _format_template_ids(template_ids: list[str]) -> str:
    if len(template_ids) > 1:
        return f" [{template_ids[0]} and {len(template_ids) - 1} more]"
    return f" [{template_ids[0]}]" if template_ids else ""


def _remove_template_id(message: str, template_id: str) -> str:
    """Remove `template_id` from `message`, so that a family's messages compare equal."""
    return (
        message.replace(f" (in an example of '{template_id}')", "")
        .replace(f" of '{template_id}'", "")
        .removeprefix(f"'{template_id}', ")
    )


def _find_error_line(path: Path, key_line_number: int, message: str) -> int:
    """Return the line of a YAML block scalar that contains the first name in `message`.

    An error in a block scalar, such as the SQL, is located at its key. The result is
    `key_line_number` itself if that line starts no block scalar, or the block lacks the name.
    """
    name_match = _MENTIONED_NAME_PATTERN.search(message)
    # A slot that only one of the question and the SQL uses is an error of the whole key.
    if not name_match or "Use it in both" in message or not path.is_file():
        return key_line_number
    lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
    key_line, *following_lines = lines[key_line_number - 1 :] or [""]
    if _BLOCK_SCALAR_HEADER_PATTERN.search(key_line):
        for line_number, line in enumerate(following_lines, key_line_number + 1):
            if line.strip() and _measure_indent(line) <= _measure_indent(key_line):
                break
            if re.search(rf"\b{name_match[1]}\b", line):
                return line_number
    return key_line_number


def _measure_indent(line: str) -> int:
    return len(line) - len(line.lstrip())
