"""Read a YAML file into a validated model, with error messages that give the line."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion

MAX_YAML_BYTES = 8_000_000
MAX_YAML_DEPTH = 32
MAX_YAML_NODES = 500_000  # counted with aliases expanded
MAX_REPORTED_ERRORS = 12

_MERGE_KEY = "<<"
_ROOT_KEY_NAME = "the file"  # stands for the key in a message about the top level
_EXPECTED_SHAPE_BY_ERROR_TYPE = {
    "string_type": "a single string, not a list",
    "list_type": "a list, as in [a, b]",
    **dict.fromkeys(("dict_type", "model_type"), "a mapping, as in {key: value}"),
}
_HINT_BY_INVALID_TEXT = {
    "\t": "Indent with spaces, not tabs.",
    "\xa0": "Replace the no-break space on this line, or the one before, with a plain space.",
    "```": "Remove the lines of backticks.",
}
_DEFAULT_SYNTAX_HINT = (
    "Check the indentation, and quote any string that starts with {{ or contains a colon."
)

# The mapping keys and list indices that lead from the root of a document to a value.
KeyPath = tuple[str | int, ...]

_get_type_adapter = cache(TypeAdapter)


class StrictModel(BaseModel):
    """A frozen model that rejects unknown keys, so that a misspelled key is reported."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


@dataclass(frozen=True)
class YamlFile:
    """A parsed YAML file, with the line number of every key.

    Every scalar in `data` is a string or None, so `no` and `0389` stay as they were typed.
    """

    path: Path
    data: Any
    line_by_key_path: dict[KeyPath, int]

    def get_location(self, *key_path: str | int) -> str:
        """Return `file:line` of the deepest key along `key_path`, skipping keys that are absent."""
        existing_path: KeyPath = ()
        for key in key_path:
            if (*existing_path, key) in self.line_by_key_path:
                existing_path = (*existing_path, key)
        return f"{self.path}:{self.line_by_key_path.get(existing_path, 1)}"

    def parse_as[T](self, model: type[T], *key_path: str | int) -> T:
        """Validate the data at `key_path`, by default the whole file, and return it as `model`.

        Raises `EhrqaError` with one line for each invalid key.
        """
        adapter: TypeAdapter[T] = _get_type_adapter(model)  # type: ignore[arg-type]
        try:
            return adapter.validate_python(reduce(getitem, key_path, self.data))
        except ValidationError as error:
            known_keys = _collect_schema_keys(adapter.json_schema())
            # A union type fails once per member. Report only the first failure of each key.
            messages: dict[tuple[str, str], str] = {}
            for details in error.errors():
                location = self.get_location(*key_path, *details["loc"])
                key = _get_error_key(details["loc"])
                message = _format_validation_error(details, key, known_keys)
                messages.setdefault((location, key), f"{location}: {message}")
            raise EhrqaError("\n".join(list(messages.values())[:MAX_REPORTED_ERRORS])) from None


def read_yaml(path: Path) -> YamlFile:
    """Parse a YAML file. Raises `EhrqaError` if it is unreadable, invalid, empty or too large."""
    try:
        if path.stat().st_size > MAX_YAML_BYTES:
            raise EhrqaError(
                f"{path}: the file has over {MAX_YAML_BYTES:,} bytes. Split it into several files."
            )
        return _YamlFileBuilder(path, yaml.parse(path.read_bytes(), yaml.CSafeLoader)).build_file()
    except OSError as error:
        raise EhrqaError(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line_number = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = _find_syntax_hint(path, line_number)
        raise EhrqaError(f"{path}:{line_number}: not valid YAML: {error.problem}. {hint}") from None
    except yaml.YAMLError as error:
        reason = str(error).splitlines()[0]
        raise EhrqaError(f"{path}: {reason}. Save the file as UTF-8.") from None


def _find_syntax_hint(path: Path, line_number: int) -> str:
    """Return the likely fix for a syntax error, judging by its line and the line before."""
    lines = path.read_text(encoding="utf-8", errors="replace").split("\n")
    nearby_text = "".join(lines[:line_number][-2:])
    for invalid_text, hint in _HINT_BY_INVALID_TEXT.items():
        if invalid_text in nearby_text:
            return hint
    return _DEFAULT_SYNTAX_HINT


class _YamlFileBuilder:
    """Builds the data from parser events, so that limits apply before any alias is expanded."""

    def __init__(self, path: Path, events: Iterator[Any]) -> None:
        self.path, self.events = path, events
        self.line_by_key_path: dict[KeyPath, int] = {}
        self.value_and_size_by_anchor: dict[str, tuple[Any, int]] = {}
        self.node_count = 0

    def build_file(self) -> YamlFile:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                if (document := self._build_value(next(self.events), ())) is not None:
                    documents.append(document)
                if len(documents) > 1:
                    raise self._create_error(
                        event, "a second document starts here. Remove the '---'."
                    )
        if not documents:
            raise EhrqaError(f"{self.path}: the file is empty.")
        return YamlFile(self.path, documents[0], self.line_by_key_path)

    def _build_value(self, event: Any, key_path: KeyPath) -> Any:
        """Return the value that starts at `event`, consuming the rest of its events."""
        self.line_by_key_path.setdefault(key_path, _get_line_number(event))
        initial_node_count = self.node_count
        self.node_count += 1
        value: Any
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.value_and_size_by_anchor:
                raise self._create_error(
                    event, f"the alias *{event.anchor} has no earlier anchor. Quote the string."
                )
            value, size = self.value_and_size_by_anchor[event.anchor]
            self.node_count += size
        elif isinstance(event, yaml.ScalarEvent):
            is_null = not event.style and event.value in ("", "~", "null")
            value = None if is_null else event.value
        elif len(key_path) >= MAX_YAML_DEPTH:
            raise self._create_error(event, f"nested more than {MAX_YAML_DEPTH} levels deep.")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item_event := next(self.events), yaml.SequenceEndEvent):
                value.append(self._build_value(item_event, (*key_path, len(value))))
        else:
            value = self._build_mapping(key_path)
        if self.node_count > MAX_YAML_NODES:
            raise self._create_error(
                event, f"more than {MAX_YAML_NODES:,} values. Split the file into several."
            )
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            size = self.node_count - initial_node_count
            self.value_and_size_by_anchor[event.anchor] = value, size
        return value

    def _build_mapping(self, key_path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(key_event := next(self.events), yaml.MappingEndEvent):
            # YAML reads an unquoted `{{ name }}` as a mapping whose key is a mapping.
            if not isinstance(key_event, yaml.ScalarEvent):
                raise self._create_error(
                    key_event, "a string that starts with {{ must be in quotes."
                )
            key = key_event.value
            if key in mapping:
                raise self._create_error(key_event, f"'{key}' is given twice. Remove one.")
            self.line_by_key_path[*key_path, key] = _get_line_number(key_event)
            mapping[key] = self._build_value(next(self.events), (*key_path, key))
        merge_value = mapping.get(_MERGE_KEY)
        merge_sources = merge_value if isinstance(merge_value, list) else [merge_value]
        if not all(isinstance(source, dict) for source in merge_sources):
            return mapping
        del mapping[_MERGE_KEY]
        return dict(ChainMap(mapping, *merge_sources))

    def _create_error(self, event: Any, message: str) -> EhrqaError:
        return EhrqaError(f"{self.path}:{_get_line_number(event)}: {message}")


def _get_line_number(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _collect_schema_keys(json_schema: dict[str, Any]) -> set[str]:
    models = [json_schema, *json_schema.get("$defs", {}).values()]
    return {key for model in models for key in model.get("properties", {})}


def _get_error_key(error_path: KeyPath) -> str:
    """Return the last mapping key in a Pydantic error path, which also contains type names."""
    keys = (part for part in reversed(error_path) if isinstance(part, str))
    return next((key for key in keys if "[" not in key and key != "str"), _ROOT_KEY_NAME)


def _format_validation_error(details: Any, key: str, known_keys: set[str]) -> str:
    error_type, value = details["type"], details["input"]
    if error_type == "extra_forbidden":
        return f"unknown key '{key}'. {format_suggestion(key, known_keys - {key})}"
    if error_type == "missing":
        return f"the required key '{key}' is missing. Add it."
    if value is None:
        return f"{key}: a value is missing. Give one, or remove the key."
    if error_type == "string_type" and isinstance(value, dict):
        return (
            f"{key}: expected a string, not a mapping. Put it in quotes if it contains ': ' or "
            "starts with '{'."
        )
    if error_type in _EXPECTED_SHAPE_BY_ERROR_TYPE:
        return f"{key}: expected {_EXPECTED_SHAPE_BY_ERROR_TYPE[error_type]}."
    message = details["msg"].removeprefix("Value error, ").rstrip(".")
    if error_type == "value_error" and key == _ROOT_KEY_NAME:
        return f"{message}."
    return f"{key}: {message}."
