"""The committed files that `make generated` writes are up to date."""

import json
import re

from generator.authoring.gallery import format_checksum_comment
from generator.authoring.json_schema import JSON_SCHEMA_PATH, render_json_schema
from generator.authoring.listing import load_template_summaries
from scripts.api_reference import render_api_reference
from scripts.cli_reference import render_cli_reference
from scripts.regenerate import API_REFERENCE_PATH, CLI_REFERENCE_PATH, GALLERY_PATH

STALE_MESSAGE = "out of date: run `make generated`"


def test_json_schema_is_up_to_date():
    committed_schema = json.loads(JSON_SCHEMA_PATH.read_text())
    assert committed_schema == json.loads(render_json_schema()), STALE_MESSAGE


def test_cli_reference_is_up_to_date():
    assert CLI_REFERENCE_PATH.read_text(encoding="utf-8") == render_cli_reference(), STALE_MESSAGE


def test_api_reference_is_up_to_date():
    assert API_REFERENCE_PATH.read_text(encoding="utf-8") == render_api_reference(), STALE_MESSAGE


def test_gallery_is_up_to_date(cache_directory):
    page = GALLERY_PATH.read_text(encoding="utf-8")
    summaries = load_template_summaries([])
    assert format_checksum_comment(summaries) in page.splitlines()[:12], STALE_MESSAGE
    page_ids = re.findall(r"^\| `(.+?)`", page, re.MULTILINE)
    assert sorted(page_ids) == [summary["id"] for summary in summaries]
