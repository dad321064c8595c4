import pytest

from generator.neuralsql.label_answerer import LabelAnswerer
from tests.support.tiny_xrays import write_labels


@pytest.fixture(scope="module")
def label_answerer(tmp_path_factory):
    """An answerer for labels with regions. The apostrophe in the file name tests SQL quoting."""
    return LabelAnswerer(write_labels(tmp_path_factory.mktemp("labels") / "it's.duckdb"))
