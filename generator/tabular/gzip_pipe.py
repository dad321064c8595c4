"""Decompress a gzip file into a pipe that DuckDB reads.

DuckDB's built-in decompression is several times slower, reports no progress, and ignores the
checksum, so that a corrupt file can silently give wrong values.
"""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event

from isal import igzip, isal_zlib

HAS_DEV_FD = Path("/dev/fd").is_dir()
GZIP_ERRORS: tuple[type[Exception], ...]
GZIP_ERRORS = (EOFError, igzip.BadGzipFile, isal_zlib.error)  # type: ignore[assignment]
CHUNK_BYTES = 2**17  # fits in the CPU cache
PIPE_BUFFER_BYTES = 2**20


class GzipPipe:
    """Streams one gzip file through a pipe. It requires `HAS_DEV_FD`.

    Attributes:
        read_fraction: The fraction of the compressed file that has been read, from 0 to 1.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self.read_fraction = 0.0

    @contextmanager
    def open_pipe(self) -> Iterator[str]:
        """Start decompressing on another thread, and yield the path of the pipe's read end.

        On exit, raise one of `GZIP_ERRORS` if the file was truncated or corrupt.
        """
        read_fd, write_fd = os.pipe()
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(write_fd, fcntl.F_SETPIPE_SZ, PIPE_BUFFER_BYTES)
        stop_event = Event()
        with os.fdopen(read_fd, "rb") as read_end, ThreadPoolExecutor(1) as executor:
            future = executor.submit(self._decompress_to_pipe, write_fd, stop_event)
            try:
                yield f"/dev/fd/{read_fd}"
            finally:
                stop_event.set()
                read_end.read()  # unblocks the writer if the pipe is full
                future.result()

    def _decompress_to_pipe(self, write_fd: int, stop_event: Event) -> None:
        with (
            os.fdopen(write_fd, "wb") as write_end,
            self._path.open("rb") as compressed_file,
            igzip.open(compressed_file) as decompressed_file,  # type: ignore[no-untyped-call]
        ):
            compressed_size = os.fstat(compressed_file.fileno()).st_size
            while not stop_event.is_set() and (chunk := decompressed_file.read(CHUNK_BYTES)):
                write_end.write(chunk)
                self.read_fraction = compressed_file.tell() / compressed_size
