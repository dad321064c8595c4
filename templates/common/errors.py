"""Exceptions that are reported to the user without a traceback."""

_MAX_SUMMARY_LENGTH = 300


class EhrqaError(Exception):
    """Invalid input, or another problem that the user can fix.

    The message says what is wrong and how to fix it. If a file is the cause, the message starts
    with its path and line. The command line prints the message without a traceback.
    """


class UnsupportedTemplateError(EhrqaError):
    """A template needs a kind, a role or a property that this database lacks.

    The template is left out, and the message is stored in the manifest as the reason.
    """

    location = ""  # `file:line` of the requirement


class UnmappedNameError(UnsupportedTemplateError):
    """The schema map lacks `kind` or, if `role` is given, that role of the kind."""

    def __init__(self, kind: str, role: str = "") -> None:
        super().__init__(kind, role)
        self.kind, self.role = kind, role

    def __str__(self) -> str:
        if self.role:
            return f"the map gives '{self.kind}' no role '{self.role}'"
        return f"the map has no kind '{self.kind}'"


def summarize_error(error: Exception) -> str:
    """Return the first line of the error's message, truncated if it is long."""
    return str(error).strip().partition("\n")[0][:_MAX_SUMMARY_LENGTH]
