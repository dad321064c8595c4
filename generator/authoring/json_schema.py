"""The JSON Schema of a template file, for editors."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from templates.common.paths import TEMPLATES_DIRECTORY
from templates.language.model import Family, Pack

JSON_SCHEMA_PATH = TEMPLATES_DIRECTORY / "template.schema.json"


class _YamlSchemaGenerator(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> JsonSchemaValue:
        """Also accept `3` and `no`, which ehrqa reads as strings but an editor does not."""
        return {**super().str_schema(schema), "type": ["string", "number", "boolean"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def render_json_schema() -> str:
    """Return the JSON Schema of a template file: a list of families, a pack or one family."""
    schema = TypeAdapter(list[Family] | Pack | Family).json_schema(
        schema_generator=_YamlSchemaGenerator
    )
    metadata = {"$schema": _YamlSchemaGenerator.schema_dialect, "title": "An ehrqa template file"}
    return json.dumps(metadata | schema, indent=1) + "\n"
