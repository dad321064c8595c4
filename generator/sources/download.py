"""Download an open data set, and verify every file against its published checksum."""

import logging
from dataclasses import dataclass
from hashlib import sha256
from http.client import HTTPException
from itertools import batched
from pathlib import Path
from time import perf_counter
from urllib.parse import urlsplit
from urllib.request import urlopen

from generator.storage.atomic_output import open_output_directory
from stages.common.progress import ProgressBar
from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion

logger = logging.getLogger(f"ehrqa.{__name__}")

CHECKSUMS_FILENAME = "SHA256SUMS.txt"
TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class DownloadSpec:
    """One release of a data set.

    Attributes:
        url: The base URL of the checksum file and of the files that it lists.
        checksums_sha256: The SHA-256 of the checksum file's tokens, joined by single spaces. It
            pins the name and content of every file.
        source: The `--source` that reads the files.
        attribution: The title, authors and licence to show after the download.
    """

    url: str
    checksums_sha256: str
    source: str
    attribution: str


DOWNLOAD_SPECS = {
    "mimic-iv-demo": DownloadSpec(
        url="https://physionet.org/files/mimic-iv-demo/2.2",
        checksums_sha256="f91c114102e1b27943c75053350fa887abea5cde4bcae2d4e7e3265425a4012a",
        source="mimic-iv",
        attribution="MIMIC-IV Clinical Database Demo 2.2, by Johnson et al., PhysioNet (ODbL 1.0)",
    ),
}


def download(
    name: str, out: str | Path | None = None, *, base_url: str | None = None, progress: bool = True
) -> Path:
    """Download an open data set, and verify every file's checksum.

    Files that are already in `out` and match their checksum are not downloaded again. A file
    that has changed is not overwritten; delete it to download it again.

    Args:
        name: The data set. The only one is `"mimic-iv-demo"`.
        out: The output directory. The default is `data/NAME`.
        base_url: The HTTP or HTTPS URL of a mirror, to use instead of the publisher's server.
        progress: Whether to show a progress bar.

    Returns:
        The output directory, which `build` accepts as `data`.

    Raises:
        EhrqaError: `name` or `base_url` is invalid, a request fails, or a file does not match its
            checksum. The output directory is then unchanged.
    """
    if name not in DOWNLOAD_SPECS:
        raise EhrqaError(f"Unknown data set '{name}'. {format_suggestion(name, DOWNLOAD_SPECS)}")
    spec = DOWNLOAD_SPECS[name]
    url = (base_url or spec.url).rstrip("/")
    if urlsplit(url).scheme not in ("http", "https"):
        raise EhrqaError(f"--base-url {url}: expected a URL that starts with https:// or http://.")
    output_directory = Path(out).expanduser() if out else Path("data", name)
    start_time = perf_counter()
    with open_output_directory(
        output_directory, "download", [CHECKSUMS_FILENAME]
    ) as staging_directory:
        checksum_listing = _fetch_url(f"{url}/{CHECKSUMS_FILENAME}")
        tokens = checksum_listing.split()
        if sha256(b" ".join(tokens)).hexdigest() != spec.checksums_sha256:
            raise EhrqaError(
                f"{url}/{CHECKSUMS_FILENAME}: the response is not the checksums of {name}. "
                "Check the URL, and that no proxy or login page intercepts the request."
            )
        (staging_directory / CHECKSUMS_FILENAME).write_bytes(checksum_listing)
        checksum_by_filename = {
            filename.decode(): checksum.decode()
            for checksum, filename in batched(tokens, 2, strict=True)
        }
        for filename, checksum in ProgressBar(
            checksum_by_filename.items(), name, unit="file", disable=not progress
        ):
            content = _read_or_fetch_file(
                output_directory / filename, f"{url}/{filename}", checksum
            )
            (staging_directory / filename).parent.mkdir(parents=True, exist_ok=True)
            (staging_directory / filename).write_bytes(content)
    logger.info(
        "Verified %d files in %.1f s", len(checksum_by_filename), perf_counter() - start_time
    )
    return output_directory


def _read_or_fetch_file(local_path: Path, url: str, expected_checksum: str) -> bytes:
    """Return the content of `local_path` if it has `expected_checksum`, or else that of `url`."""
    content = local_path.read_bytes() if local_path.is_file() else b""
    if sha256(content).hexdigest() == expected_checksum:
        return content
    logger.debug("Downloading %s", local_path.name)
    content = _fetch_url(url)
    if sha256(content).hexdigest() != expected_checksum:
        raise EhrqaError(
            f"{url}: the file does not match its checksum, so the download was discarded. "
            "Try again."
        )
    return content


def _fetch_url(url: str) -> bytes:
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            content: bytes = response.read()
    except (OSError, HTTPException) as error:
        raise EhrqaError(
            f"{url}: could not be downloaded ({getattr(error, 'reason', error)}). "
            "Check the connection and try again, or specify a mirror with --base-url."
        ) from None
    return content
