"""Render a template's Jinja in the sandbox, and add the file and line to its errors."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2

from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.language.sandbox import (
    MacroFileLoader,
    MeteredSandboxEnvironment,
    check_size,
    reset_render_budget,
)

JINJA_ENVIRONMENT = MeteredSandboxEnvironment()
LOCATION_PREFIX_PATTERN = re.compile(r"(.+?):(\d+): ")
# Python and Jinja probe every object for these attributes. `__getattr__` must raise
# AttributeError for them, and not report a mistake in the template.
RESERVED_ATTRIBUTE_PREFIXES = ("_", "jinja_", "unsafe_callable", "alters_data")

_VARIABLE_PATTERN = re.compile(r"\{\{ *(\w+) *\}\}")
# The exceptions that Python itself raises for an invalid expression in a template.
_EXPRESSION_ERRORS = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    SyntaxError,
    TypeError,
    ValueError,
)


class UndeclaredNameError(EhrqaError):
    """A template uses the variable `name`, which is not in its Jinja context."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


def render_jinja(source: str, context: Mapping[str, Any]) -> str:
    """Render `source` with the variables in `context`, and strip surrounding whitespace."""
    if "{" not in source:
        return source.strip()
    reset_render_budget()
    # Most sources only print variables. Substituting them is much faster than compiling.
    parts = _split_simple_source(source)
    if parts and all(name in context for name in parts[1::2]):
        values = (context[part] if i % 2 else part for i, part in enumerate(parts))
        return JINJA_ENVIRONMENT.concat(values).strip()
    return JINJA_ENVIRONMENT.concat(_compile_jinja(source).generate(context)).strip()


def split_name_list(text: str) -> list[str]:
    """Split rendered text into names, at commas and whitespace."""
    return text.replace(",", " ").split()


def evaluate_condition(condition: str, context: Mapping[str, Any]) -> bool:
    """Evaluate a Jinja expression, with or without its `{{ }}`, as a boolean."""
    expression = re.sub(r"^\s*\{\{(.*)\}\}\s*$", r"\1", condition, flags=re.DOTALL)
    if expression == "true":
        return True
    return render_jinja("{% if " + expression + " %}1{% endif %}", context) == "1"


def load_macros(
    source: str, context: Mapping[str, Any], directory: Path | None = None
) -> dict[str, Any]:
    """Return the public macros and variables that `source` defines.

    The macros can read `context`. Imports of `./name.j2` are resolved in `directory`.
    """
    if not source:
        return {}
    reset_render_budget()
    module = _compile_jinja(source, directory).make_module(dict(context))
    return {name: value for name, value in vars(module).items() if not name.startswith("_")}


@cache
def _split_simple_source(source: str) -> list[str] | None:
    """Split `source` into alternating text and variable names; None if it has other Jinja."""
    parts = _VARIABLE_PATTERN.split(source)
    return None if any(re.search(r"\{([{%#]|$)", text) for text in parts[::2]) else parts


@lru_cache(maxsize=4096)
def _compile_jinja(source: str, directory: Path | None = None) -> jinja2.Template:
    check_size(len(source))
    if directory is None:
        return JINJA_ENVIRONMENT.from_string(source)
    environment = JINJA_ENVIRONMENT.overlay(loader=MacroFileLoader(directory), auto_reload=True)
    return environment.from_string(source)


@contextmanager
def locate_errors(location: str, known_names: Iterable[str] = ()) -> Iterator[None]:
    """Raise any template error in the block as an `EhrqaError` that starts with `location`.

    `location` is `file:line`. An error that already has a location keeps it. For an undefined
    variable, the message suggests the closest of `known_names`.
    """
    try:
        yield
    except UnsupportedTemplateError as error:
        error.location = error.location or location
        raise
    except jinja2.UndefinedError as error:
        if not (match := re.fullmatch(r"'(\w+)' is undefined", str(error))):
            raise EhrqaError(f"{location}: {str(error).rstrip('.')}.") from None
        name = match[1]
        close_names = get_close_matches(name, list(known_names), n=1)
        hint = f"Did you mean '{close_names[0]}'?" if close_names else "Declare it under 'slots'."
        raise UndeclaredNameError(f"{location}: '{name}' is not a slot. {hint}", name) from None
    except jinja2.TemplateSyntaxError as error:
        # Only an imported macro file has a name, and its own line is the more precise location.
        error_location = f"{error.filename}:{error.lineno}" if error.name else location
        message = str(error.message).rstrip(".")
        raise EhrqaError(
            f"{error_location}: not valid Jinja: {message}. "
            "Check each {{ ... }} and {% ... %}."
        ) from None
    except (jinja2.TemplateError, *_EXPRESSION_ERRORS) as error:
        raise EhrqaError(f"{location}: Jinja cannot render this: {error}.") from None
    except EhrqaError as error:
        if LOCATION_PREFIX_PATTERN.match(str(error)):
            raise
        raise EhrqaError(f"{location}: {error}") from None
