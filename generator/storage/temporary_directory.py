"""Temporary directories for patient data, which outlive neither a signal nor a killed run."""

import platform
import tempfile
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.storage.atomic_output import list_staged_outputs, open_scratch_directory
from templates.common.errors import EhrqaError


@contextmanager
def open_temporary_directory() -> Iterator[Path]:
    """Yield a private directory under TMPDIR, and delete it on exit, also on SIGTERM or SIGHUP.

    The directories that killed runs left are deleted first. A live run holds its directory's lock.
    """
    root = Path(tempfile.gettempdir())
    # If machines share TMPDIR, a lock may be invisible to the others, so each has its own prefix.
    prefix = f"tmp-{zlib.crc32(platform.node().encode()):08x}-"
    for path in list_staged_outputs(root, prefix):
        with suppress(EhrqaError, OSError), open_scratch_directory(path):
            pass
    with open_scratch_directory(root / f"{prefix}{uuid.uuid4().hex}") as directory:
        yield directory
