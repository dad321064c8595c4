"""The template fingerprint depends on the templates' content and on nothing else."""

import os
import subprocess
import sys
from dataclasses import astuple, fields, make_dataclass, replace

import pytest

from generator.generation.template_fingerprint import compute_template_fingerprint
from templates.compiler.compile import compile_template
from templates.compiler.union_schema import build_union_target
from templates.language.loader import load_templates
from templates.language.wordings import Wording

# Compiles the first and last template of each built-in pack, and prints the fingerprint.
FINGERPRINT_PROGRAM = """
from generator.generation.template_fingerprint import compute_template_fingerprint
from stages.selection import compile_supported_templates
from templates.compiler.union_schema import build_union_target
from templates.language.loader import load_builtin_templates

builtins = load_builtin_templates()
pack_ends = ({t.file.path: t for t in order}.values() for order in (builtins, builtins[::-1]))
templates = {template.id: template for end in pack_ends for template in end}.values()
compiled, _ = compile_supported_templates(templates, build_union_target(), lambda _: None)
assert len(compiled) > 30
print(compute_template_fingerprint(compiled))
"""


@pytest.fixture(scope="module")
def template():
    [loaded] = load_templates(["lab.nth_value"])
    return compile_template(loaded, build_union_target())


def test_fingerprint_ignores_class_names_field_names_and_location(template):
    renamed_class = make_dataclass("Renamed", [f"new_{field.name}" for field in fields(Wording)])
    wordings = tuple(renamed_class(*astuple(wording)) for wording in template.wordings)
    renamed = replace(template, wordings=wordings, location="other.yaml:1")
    assert compute_template_fingerprint([renamed]) == compute_template_fingerprint([template])


def test_fingerprint_changes_with_content(template):
    variants = [
        template,
        replace(template, id="other"),
        replace(template, wordings=template.wordings[:1]),
        replace(template, query=replace(template.query, published_sql="SELECT 1")),
        replace(template, slots=dict(reversed(template.slots.items()))),
        replace(template, guards={"other": "TRUE"}),
    ]
    assert len({compute_template_fingerprint([variant]) for variant in variants}) == len(variants)


def test_fingerprint_is_independent_of_hash_seed():
    fingerprints = {
        subprocess.check_output(
            [sys.executable, "-c", FINGERPRINT_PROGRAM], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(fingerprints) == 1
