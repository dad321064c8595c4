from dataclasses import replace
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from generator.cli.app import ehrqa
from generator.sources.download import CHECKSUMS_FILENAME, DOWNLOAD_SPECS, download
from templates.common.errors import EhrqaError

DATASET_NAME = "mimic-iv-demo"
PINNED_DIGEST = DOWNLOAD_SPECS[DATASET_NAME].checksums_sha256
CONTENT_BY_FILENAME = {"LICENSE.txt": b"licence", "hosp/patients.csv.gz": b"patients"}
CHECKSUM_LISTING = "".join(
    f"{sha256(content).hexdigest()} {filename}\n"
    for filename, content in CONTENT_BY_FILENAME.items()
).encode()


def compute_listing_digest(listing):
    return sha256(b" ".join(listing.split())).hexdigest()


class FileRequestHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        filename = self.path.removeprefix("/demo/")
        self.server.requested_filenames.append(filename)
        if filename not in self.server.files:
            self.send_error(404)
            return
        content = self.server.files[filename]
        self.send_response(200)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        self.wfile.write(content[:3] if filename == self.server.truncated_filename else content)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """A loopback server for a fake release. It also replaces the default URL."""
    with HTTPServer(("127.0.0.1", 0), FileRequestHandler) as server:
        server.files = {CHECKSUMS_FILENAME: CHECKSUM_LISTING, **CONTENT_BY_FILENAME}
        server.requested_filenames = []
        server.truncated_filename = None
        server.url = f"http://127.0.0.1:{server.server_port}/demo"
        spec = replace(
            DOWNLOAD_SPECS[DATASET_NAME],
            url=server.url,
            checksums_sha256=compute_listing_digest(CHECKSUM_LISTING),
        )
        monkeypatch.setitem(DOWNLOAD_SPECS, DATASET_NAME, spec)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.shutdown()


def test_download_command_fetches_all_files_and_prints_next_command(tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(ehrqa, ["download", DATASET_NAME, "--base-url", f"{server.url}/"])
    assert "ehrqa generate --source mimic-iv --data data/mimic-iv-demo" in result.stdout
    for filename, expected_content in CONTENT_BY_FILENAME.items():
        assert (tmp_path / "data" / DATASET_NAME / filename).read_bytes() == expected_content


def test_repeated_download_keeps_changed_file_and_fetches_only_missing_files(tmp_path, server):
    output_directory = download(DATASET_NAME, tmp_path / "demo")
    (output_directory / "LICENSE.txt").write_text("edited")
    with pytest.raises(EhrqaError, match=r"LICENSE\.txt: edited"):
        download(DATASET_NAME, output_directory)
    (output_directory / "LICENSE.txt").unlink()
    server.requested_filenames.clear()
    download(DATASET_NAME, output_directory)
    assert server.requested_filenames == [CHECKSUMS_FILENAME, "LICENSE.txt"]
    assert (output_directory / "LICENSE.txt").read_bytes() == b"licence"


@pytest.mark.parametrize(
    ("inject_failure", "message"),
    [
        (
            lambda server: server.files.update({"hosp/patients.csv.gz": b"other"}),
            "patients.*its checksum",
        ),
        (
            lambda server: server.files.update({CHECKSUMS_FILENAME: b"<html>Log in</html>"}),
            "not the checksums",
        ),
        (
            lambda server: server.files.pop("LICENSE.txt"),
            "LICENSE.txt: could not be downloaded .Not Found",
        ),
        (
            lambda server: setattr(server, "truncated_filename", "LICENSE.txt"),
            "LICENSE.txt: could not be downloaded",
        ),
    ],
)
def test_failed_download_writes_nothing(tmp_path, server, inject_failure, message):
    inject_failure(server)
    with pytest.raises(EhrqaError, match=message):
        download(DATASET_NAME, tmp_path / "demo")
    assert not any(tmp_path.iterdir())


def test_download_rejects_invalid_arguments(tmp_path):
    with pytest.raises(EhrqaError, match="Did you mean 'mimic-iv-demo'"):
        download("mimic-iv", tmp_path / "demo")
    with pytest.raises(EhrqaError, match="starts with https"):
        download(DATASET_NAME, tmp_path / "demo", base_url="my-mirror/demo")


def test_pinned_digest_matches_the_real_release(real_data):
    listing = (real_data / DATASET_NAME / CHECKSUMS_FILENAME).read_bytes()
    assert compute_listing_digest(listing) == PINNED_DIGEST
