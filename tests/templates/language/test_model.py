import pytest

from generator.storage.records import RECORD_FIELD_NAMES
from templates.common.errors import EhrqaError
from templates.language.loader import load_template_file
from templates.language.model import RESERVED_FIELD_NAMES


def test_reserved_field_names_match_record_fields():
    assert set(RESERVED_FIELD_NAMES) == {*RECORD_FIELD_NAMES, "reason", "para_model"}


def test_family_rejects_reserved_field_name(write_yaml):
    path = write_yaml("""
        - id: t
          witness: {e: lab}
          slots: {item: e.item}
          question: Which {{ item }}?
          answer: text
          sql: SELECT {{ item }}
          fields: {answer: {text: x}}""")
    with pytest.raises(EhrqaError, match=r"my\.yaml:7: answer: every record has"):
        load_template_file(path)
