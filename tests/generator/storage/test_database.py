from shutil import copy

import pytest

from generator.storage.database import DESCRIPTION_FILENAME, open_database
from templates.common.errors import EhrqaError


def test_open_database_accepts_folder_keyword(sample_database):
    assert open_database(folder=sample_database.folder) == sample_database


def test_open_database_finds_database_and_labels_of_dataset(sample_database, tmp_path):
    (tmp_path / "database").mkdir()
    copy(sample_database.folder / DESCRIPTION_FILENAME, tmp_path / "database")
    for path in (tmp_path, tmp_path / "database"):
        database = open_database(path)
        assert database.folder == tmp_path / "database"
        assert database.labels_directory == tmp_path / "labels"


def test_open_database_rejects_directory_without_description(tmp_path):
    with pytest.raises(EhrqaError, match=r"not a database directory \(no database\.json\)"):
        open_database(tmp_path)
