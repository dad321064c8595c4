"""Load label maps, which translate the labels of a brat corpus to ehrqa's annotation types."""

from pathlib import Path
from typing import Literal, get_args

from pydantic import field_validator

from generator.sources.notes.annotations import RELATION_SIGNATURES, Assertion, EntityType
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion
from templates.common.yaml_file import StrictModel, YamlFile, read_yaml

LABEL_MAP_FILENAME = "labels.yaml"
BUILTIN_LABEL_MAP_DIRECTORY = Path(__file__).parent / "labels"
IGNORED_RELATION = "ignore"


class LabelMap(StrictModel):
    """The contents of a `labels.yaml` file. docs/sources/notes.md describes the keys."""

    extends: str | None = None
    entities: dict[str, EntityType] = {}
    # A label maps to the first of its relations that accepts the types of both arguments.
    relations: dict[str, list[str]] = {}
    # The labels whose head is the second argument, for when the types do not determine the head.
    head_second: list[str] = []
    # A key is an attribute's name, or its name and value separated by a space.
    attributes: dict[str, Literal[Assertion, "ignore"]] = {}
    complete: list[str] = []
    skip_faulty_notes: bool = False

    @field_validator("relations", mode="before")
    @classmethod
    def _coerce_relations_to_lists(cls, value: object) -> object:
        if not isinstance(value, dict):
            return value
        return {
            label: [relations] if isinstance(relations, str) else relations
            for label, relations in value.items()
        }


def list_builtin_label_maps() -> list[str]:
    """Return the names of the built-in label maps, sorted."""
    return sorted(path.stem for path in BUILTIN_LABEL_MAP_DIRECTORY.glob("*.yaml"))


def load_builtin_label_map(name: str) -> LabelMap:
    """Load the built-in label map called `name`."""
    return read_label_map(BUILTIN_LABEL_MAP_DIRECTORY / f"{name}.yaml")


def read_label_map(path: Path) -> LabelMap:
    """Read a label map, merged with the one that it extends. Raise EhrqaError if it is invalid."""
    file = read_yaml(path)
    label_map = file.parse_as(LabelMap)
    for label, relations in label_map.relations.items():
        for relation in relations:
            _check_name(
                relation, [*RELATION_SIGNATURES, IGNORED_RELATION], file, "relations", label
            )
    for name in label_map.complete:
        _check_name(name, [*RELATION_SIGNATURES, *get_args(EntityType)], file, "complete")
    if label_map.extends:
        _check_name(label_map.extends, list_builtin_label_maps(), file, "extends")
        label_map = _merge_label_maps(load_builtin_label_map(label_map.extends), label_map)
    for label in label_map.head_second:
        _check_name(label, list(label_map.relations), file, "head_second")
    return label_map


def _check_name(name: str, valid_names: list[str], file: YamlFile, *key_path: str) -> None:
    if name not in valid_names:
        raise EhrqaError(
            f"{file.get_location(*key_path)}: unknown name '{name}' in `{key_path[0]}:`. "
            f"{format_suggestion(name, valid_names)}"
        )


def _merge_label_maps(base: LabelMap, extension: LabelMap) -> LabelMap:
    """Add the entries of `extension` to `base`. `complete`, if set, is replaced instead."""
    overrides_complete = "complete" in extension.model_fields_set
    return extension.model_copy(
        update={
            "entities": base.entities | extension.entities,
            "relations": base.relations | extension.relations,
            "head_second": base.head_second + extension.head_second,
            "attributes": base.attributes | extension.attributes,
            "complete": extension.complete if overrides_complete else base.complete,
        }
    )
