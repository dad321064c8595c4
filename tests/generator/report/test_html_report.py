import hashlib
import re
from base64 import b64encode
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from generator.cli.app import ehrqa
from generator.report.html_report import report
from generator.storage.atomic_output import open_output_directory
from templates.common.errors import EhrqaError
from tests.support.tiny_dataset import record

INJECTION = """</script></style><img src=x onerror=alert(1)>"' &amp; {{ 7 * 7 }} =SUM(A1) <!--"""


class ParsedPage(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.texts.append(text.strip())


def test_report_escapes_values_and_loads_no_resource(write_tiny_dataset):
    fields = {"modality": INJECTION, "db_id": INJECTION, "t_tag": [INJECTION]}
    records = [
        record("test", INJECTION, INJECTION, INJECTION, [INJECTION], "text", INJECTION, **fields)
    ]
    directory = write_tiny_dataset(records, recipe={INJECTION: INJECTION}, notices=[INJECTION])
    html = report(directory).read_text(encoding="utf-8")
    page = ParsedPage(html)
    assert page.tags.count("script") == page.tags.count("style") == 1 and "img" not in page.tags
    assert page.texts.count(INJECTION) >= 6
    assert {name for name, _ in page.attributes}.isdisjoint({"src", "onerror"})
    assert all(value[0] == "#" for name, value in page.attributes if name == "href")
    assert not re.search(r"url\(|@import|https?:", html)
    digest = hashlib.sha256(re.search("(?s)<script>(.*)</script>", html)[1].encode()).digest()
    policy = "default-src 'none'; style-src 'unsafe-inline'; "
    policy += f"script-src 'sha256-{b64encode(digest).decode()}'"
    assert ("content", policy) in page.attributes


def test_report_overwrites_only_earlier_report(write_tiny_dataset, tmp_path):
    directory, user_file = write_tiny_dataset(), tmp_path / "mine.html"
    assert report(directory).read_bytes() == report(directory).read_bytes()
    user_file.write_text("<p>Mine")
    with pytest.raises(EhrqaError, match="not an earlier output"):
        report(directory, user_file)
    assert user_file.read_text() == "<p>Mine"


def test_report_is_removed_when_dataset_is_replaced(write_tiny_dataset, tmp_path):
    directory = tmp_path / "out"
    with open_output_directory(directory, "data set") as staging_directory:
        for path in write_tiny_dataset().glob("*.json*"):
            path.rename(staging_directory / path.name)
    assert CliRunner().invoke(ehrqa, ["report", str(directory)]).exit_code == 0
    assert (directory / "report.html").exists()
    with open_output_directory(directory, "data set"):
        pass
    assert not (directory / "report.html").exists()


def test_report_shows_rule_names(write_tiny_dataset):
    page = ParsedPage(report(write_tiny_dataset()).read_text(encoding="utf-8"))
    rule_names = {text.removeprefix("Rule: ") for text in page.texts if text.startswith("Rule: ")}
    assert rule_names == {"No leakage", "Balanced answers", "Every part matters"}


def test_report_rejects_empty_dataset(write_tiny_dataset):
    with pytest.raises(EhrqaError, match="has no records"):
        report(write_tiny_dataset([]))
