"""Fixtures that provide whole data sets."""

import pytest

from generator.generation.generate import generate_dataset
from generator.generation.recipe import build_recipe
from tests.support.tiny_dataset import standard_records, write_database, write_records


@pytest.fixture
def write_tiny_dataset(tmp_path):
    """Return a function that writes the tiny data set and returns its directory.

    The function takes the records (by default the standard ones) and manifest fields. The path
    has characters that are special in SQL strings, globs and Hive partition names.
    """

    def write_dataset(records=None, **manifest_fields):
        directory = tmp_path / "o'ut [1]" / "split=x"
        write_database(directory / "database")
        if records is None:
            records = standard_records()
        return write_records(directory, records, **manifest_fields)

    return write_dataset


@pytest.fixture(scope="session")
def generated_dataset(tmp_path_factory):
    """The directory of a data set of 100 image and table questions about the sample hospital."""
    directory = tmp_path_factory.mktemp("generated") / "out"
    templates = [
        "cohort.lab.patients",
        "cohort.diagnosis.stay_cost",
        "image.patient.ever.finding.anywhere",
    ]
    recipe = build_recipe(
        None, patients=25, seed=3, n=100, templates=templates, modality=["table", "image"]
    )
    generate_dataset(recipe, directory, progress=False)
    return directory
