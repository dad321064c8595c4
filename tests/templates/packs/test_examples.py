"""Every built-in template gives the expected answers on the tables of its examples."""

from collections import Counter

import pytest

from generator.authoring.examples.runner import run_examples
from templates.common.paths import BUILTIN_PACKS_DIRECTORY
from templates.composition.blocks import read_block_file
from templates.language.loader import find_template_files, load_template_file
from templates.terminology.library import load_concept_library


@pytest.mark.parametrize(
    "path",
    find_template_files(BUILTIN_PACKS_DIRECTORY),
    ids=lambda path: str(path.relative_to(BUILTIN_PACKS_DIRECTORY)),
)
def test_every_family_has_examples_that_pass(path):
    failures, question_count_by_family = [], Counter()
    blocks = read_block_file(path).list_standalone_templates(load_concept_library([]))
    for template in (*load_template_file(path), *blocks):
        if not template.family.unanswerable:
            question_count, template_failures = run_examples(template)
            failures += template_failures
            question_count_by_family[template.family.id] += question_count
    failures += [
        f"{family_id} has no example"
        for family_id, question_count in question_count_by_family.items()
        if not question_count
    ]
    assert not failures, "\n".join(failures)
