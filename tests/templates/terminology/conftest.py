import textwrap

import pytest

from templates.terminology import library

LEXICON_YAML = """
ingredients:
  metoprolol: [Lopressor, Toprol XL]
  timolol:
  sotalol:
  heparin:
  aripiprazole:
  omeprazole:
  lidocaine:
  epinephrine:
neutral_terms: [tartrate, sodium chloride, mg, flush, drops, tablet]
needs_route: heparin
routes:
  enteral: {names: po, forms: tablet}
  intravenous: {names: [iv, iv drip]}
  local: {systemic: false, names: both eyes, forms: [flush, drops]}
"""


@pytest.fixture
def load_library(write_yaml, monkeypatch):
    """A function that loads concept files, with a small lexicon in place of the built-in files."""
    lexicon_file = library.read_yaml(write_yaml(LEXICON_YAML, "lexicon.yaml"))
    monkeypatch.setattr(library, "_read_builtin_files", lambda: [lexicon_file])

    def write_and_load(*texts):
        paths = [write_yaml(textwrap.dedent(t), f"file{i}.yaml") for i, t in enumerate(texts)]
        return library.load_concept_library(paths)

    return write_and_load
