import os
import signal
from pathlib import Path

import pytest

pytest_plugins = [f"tests.support.{name}" for name in ("authoring", "clinic", "datasets", "notes")]

# A shell that runs the tests in the background ignores SIGINT, and the commands that the tests
# interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def real_data():
    """The directory of open real data. Tests that need it skip if EHRQA_TEST_DATA is not set."""
    directory = os.environ.get("EHRQA_TEST_DATA")
    if not directory:
        pytest.skip("EHRQA_TEST_DATA is not set")
    return Path(directory).resolve()
