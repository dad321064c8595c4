import duckdb
import pytest

from generator.sources.sample.hospital import generate_hospital


@pytest.fixture(scope="session")
def sample_hospital():
    """A connection to the ground-truth tables of a sample hospital of 100 patients."""
    with duckdb.connect() as db:
        generate_hospital(db, patient_count=100, seed=0)
        yield db
