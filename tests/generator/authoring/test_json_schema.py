import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from generator.authoring.json_schema import render_json_schema
from generator.authoring.starter import STARTER_TEMPLATE_PATH
from templates.common.paths import BUILTIN_PACKS_DIRECTORY
from templates.language.loader import find_template_files


@pytest.fixture(scope="module")
def validator():
    return Draft202012Validator(json.loads(render_json_schema()))


def test_json_schema_accepts_every_pack_as_an_editor_parses_it(validator):
    for path in (STARTER_TEMPLATE_PATH, *find_template_files(BUILTIN_PACKS_DIRECTORY)):
        document = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        validator.validate(json.loads(json.dumps(document, default=str)))


@pytest.mark.parametrize(
    "invalid_keys", [{"witnes": {}}, {"answer": "integer"}, {"slots": {"a": [1]}}]
)
def test_json_schema_rejects_invalid_family(validator, invalid_keys):
    family = {"id": "t", "question": "Q", "answer": "count", "sql": "SELECT 1"}
    assert validator.is_valid([family])
    assert not validator.is_valid([family | invalid_keys])
