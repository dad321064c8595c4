"""The schema map and database of an example.

An example's `rows` are by kind, and each kind becomes a table `example_<kind>` with one column per
role. Its `tables` are by table name, for templates that name a database's own tables.
"""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple

import polars as pl

from generator.authoring.examples.database import ExampleDatabase
from generator.authoring.examples.labels import LABEL_KINDS, build_example_answerer
from generator.authoring.examples.table_text import parse_table
from generator.neuralsql.label_answerer import LabelAnswerer
from templates.common.errors import EhrqaError
from templates.common.paths import BUILTIN_MAPS_DIRECTORY
from templates.common.sql_quoting import quote_identifier
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import read_yaml
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.jinja_context import build_schema_helpers
from templates.compiler.query import CompileTarget
from templates.compiler.union_schema import build_union_target
from templates.language.jinja_rendering import render_jinja
from templates.language.loader import Template
from templates.language.model import Example
from templates.language.schema_map import CODE_ROLE, Kind, SchemaMap


class _TableSpec(NamedTuple):
    name: str
    text: str
    required_columns: tuple[str, ...] = ()


def build_example_namespace(template: Template) -> dict[str, Any]:
    """Return what Jinja can read in an example: `for_each` values, phrases, helpers and macros."""
    schema_helpers = build_schema_helpers(CompileTarget(_load_standard_map(), datetime.min))
    return template.add_macros(template.build_jinja_context() | schema_helpers)


class ExampleTables:
    """The tables of one example with their Jinja rendered, and the `schema` that maps them."""

    def __init__(self, example: Example, namespace: Mapping[str, Any]) -> None:
        self._text_by_kind = {
            render_jinja(kind, namespace): render_jinja(text, namespace)
            for kind, text in example.rows.items()
        }
        self._text_by_table = {
            table: render_jinja(text, namespace) for table, text in example.tables.items()
        }
        self.schema = self._build_schema(example, namespace)

    def parse_item_tables(self) -> dict[str, pl.DataFrame]:
        """Return the tables under `rows` that have names or codes, by kind."""
        return {
            kind: parse_table(text)
            for kind, text in self._text_by_kind.items()
            if re.search(rf"\b(item|{CODE_ROLE})\b", text.partition("\n")[0])
        }

    def build_database(self, template: CompiledTemplate) -> ExampleDatabase:
        """Load the example. To save time, a kind gets a table only if `template` could read it."""
        all_sql = repr((template.query, template.witness_queries, template.guards, template.fields))
        self._check_kind_names(all_sql)
        visit_kinds = {kind for slot in template.window_slots.values() for kind in slot.visit_kinds}
        specs = [_TableSpec(table, text) for table, text in self._text_by_table.items()]
        for name, kind in self.schema.kinds.items():
            if name in visit_kinds or re.search(rf"\b{kind.table}\b", all_sql):
                roles = tuple(kind.roles)
                text = self._text_by_kind.get(name) or roles[0]  # a header alone is an empty table
                specs.append(_TableSpec(kind.table, text, roles))
        label_texts = tuple(self._text_by_kind.get(kind, "") for kind in LABEL_KINDS)
        return _build_cached_database(frozenset(specs), label_texts)

    def _build_schema(self, example: Example, namespace: Mapping[str, Any]) -> SchemaMap:
        """Return the standard map, extended with the kinds, roles and precisions of the example."""
        standard_map = _load_standard_map()
        precision_by_kind = {name: kind.precision for name, kind in standard_map.kinds.items()}
        for name, precision in example.precision.items():
            precision_by_kind[render_jinja(name, namespace)] = precision
        kinds = {}
        for name in dict.fromkeys([*standard_map.kinds, *self._text_by_kind]):
            header = self._text_by_kind.get(name, "").partition("\n")[0]
            roles = re.findall(r"\w+", header)
            if name in standard_map.kinds:
                roles += standard_map.kinds[name].roles
            kinds[name] = Kind(
                table=f"example_{name}",
                roles={role: quote_identifier(role) for role in roles},
                precision=precision_by_kind.get(name, "second"),
            )
        # Only the map tells the SQLite translation that a plain table's column holds times.
        for table, text in self._text_by_table.items():
            for column in parse_table(text).select(pl.selectors.datetime()).columns:
                kinds[f"{table}.{column}"] = Kind(table="no_table", roles={"time": column})
        return standard_map.model_copy(update={"kinds": kinds})

    def _check_kind_names(self, all_sql: str) -> None:
        """Reject a kind in `rows` that no built-in map has and that the template does not read."""
        known_kinds = build_union_target().schema.kinds
        for name in self._text_by_kind:
            is_read = re.search(rf"\bexample_{re.escape(name)}\b", all_sql)
            if name and name not in known_kinds and not is_read:
                hint = format_suggestion(name, known_kinds)
                raise EhrqaError(f"'rows' has the unknown kind '{name}'. {hint}")


@cache
def _load_standard_map() -> SchemaMap:
    """Return MIMIC-IV's map, with the kinds for notes added."""
    mimic_map = read_yaml(BUILTIN_MAPS_DIRECTORY / "mimic-iv.yaml").parse_as(SchemaMap)
    notes_file = read_yaml(BUILTIN_MAPS_DIRECTORY / "parts" / "notes.yaml")
    kinds = mimic_map.kinds | notes_file.parse_as(dict[str, Kind])
    return mimic_map.model_copy(update={"kinds": kinds})


@lru_cache(maxsize=8)  # the templates of a family mostly share their tables, and only read them
def _build_cached_database(
    specs: frozenset[_TableSpec], label_texts: tuple[str, ...]
) -> ExampleDatabase:
    frame_by_table = {spec.name: parse_table(spec.text, spec.required_columns) for spec in specs}
    answerer = _build_cached_answerer(label_texts) if any(label_texts) else None
    return ExampleDatabase(frame_by_table, answerer)


@cache
def _build_cached_answerer(label_texts: tuple[str, ...]) -> LabelAnswerer:
    pairs = zip(LABEL_KINDS, label_texts, strict=True)
    return build_example_answerer({kind: parse_table(text) for kind, text in pairs if text})
