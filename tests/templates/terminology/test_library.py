import pytest

from templates.common.errors import EhrqaError
from templates.terminology import library
from templates.terminology.library import load_concept_library


def test_defaults_fill_scalars_and_extend_lists(load_library):
    concepts = load_library("""
        defaults: {kind: lab, excludes: urine, keywords: [level]}
        concepts:
          sodium: {names: na, excludes: [fluid]}
          pulse: {kind: vital, names: hr, keywords: rate}
    """).matchers
    sodium, pulse = concepts["sodium"].concept, concepts["pulse"].concept
    assert (sodium.kind, sodium.excludes, sodium.keywords) == ("lab", ["fluid", "urine"], ["level"])
    assert (pulse.kind, pulse.excludes, pulse.keywords) == ("vital", ["urine"], ["rate", "level"])


def test_user_concept_replaces_builtin_one_in_its_includers_too(write_yaml, monkeypatch):
    builtin_path = write_yaml(
        "concepts: {a: {kind: lab, names: old}, b: {kind: lab, concepts: a}}", "builtin.yaml"
    )
    monkeypatch.setattr(library, "_read_builtin_files", lambda: [library.read_yaml(builtin_path)])
    user_path = write_yaml("concepts: {a: {kind: lab, names: new}}")
    matcher = load_concept_library([user_path, user_path]).get_matcher("b")
    assert matcher.classify_name("new") and not matcher.classify_name("old")


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("- {id: a, question: b}", "is a template file.*--templates"),
        ("templates: []", "is a template file"),
        ("[a, b]", "expected a mapping"),
        ("concepts: [a, b]", ":1: concepts: expected a mapping"),
        ("concepts:\n  a: [b, c]", ":2: a: expected a mapping"),
        ("a: {kind: lab, names: b}", "go under the top-level key 'concepts'"),
        ("concepts: {a: {names: b}}", "required key 'kind'"),
        ("concepts: {a: {kind: lab}}", "needs one of the keys names"),
        ("concepts: {a: {kind: lab, name: b}}", "Did you mean 'names'"),
        ("defaults:\n  knd: lab", ":2: unknown key 'knd'. Did you mean 'kind'"),
        ("concepts: {a: {kind: lab, names: b, borderline: [c]}}", "borderline: expected a mapping"),
        ("concepts: {a: {kind: lab, terms: '*'}}", "has no letter or digit"),
        ("concepts: {a: {kind: lab, names: b, aliases: '{c}'}}", "is printed in questions"),
        ("concepts: {a: {kind: lab, ingredients: heparin}}", "needs 'kind: drug'"),
        ("concepts: {a: {kind: procedure, icd9: 96.7}}", "needs 'kind: diagnosis'"),
        ("concepts: {a: {kind: drug, names: b, units: mg}}", "'units' does not apply"),
        ("concepts: {a: {kind: diagnosis, icd9: I50}}", "'I50' under 'icd9'"),
        ("concepts: {a: {kind: diagnosis, icd10: 428}}", "'428' under 'icd10'"),
        ("concepts: {a: {kind: diagnosis, icd10: I69-I60}}", "ascending range"),
        ("concepts: {a: {kind: drug, ingredients: heparn}}", "Did you mean 'heparin'"),
        ("concepts: {a: {kind: drug, names: b, routes: entral}}", "Did you mean 'enteral'"),
        ("concepts: {a: {kind: lab, concepts: z}}", "unknown concept 'z'"),
        ("concepts: {a: {kind: lab, concepts: b}, b: {kind: lab, concepts: a}}", "includes itself"),
        ("concepts: {a: {kind: lab, concepts: b}, b: {kind: vital, names: c}}", "kind of 'b'"),
    ],
)
def test_invalid_file_is_reported_with_its_path(load_library, text, expected_message):
    with pytest.raises(EhrqaError, match=expected_message) as error:
        load_library(text)
    assert "file0.yaml" in str(error.value)


def test_concept_in_two_user_files_is_rejected(load_library):
    with pytest.raises(EhrqaError, match=r"file1.yaml:1: .* also defined at .*file0.yaml:1"):
        load_library(*["concepts: {a: {kind: lab, names: b}}"] * 2)


def test_directory_without_concept_files_is_rejected(tmp_path):
    with pytest.raises(EhrqaError, match="contains no concept file"):
        load_concept_library([tmp_path])
