"""Tests of the paraphrase stage's dry run."""

from tests.support.fake_endpoint import FakeEndpoint
from tests.support.paraphrase_model import create_model_reply


def test_dry_run_shows_requests_without_sending_them(run_stage, bank_path):
    with FakeEndpoint(create_model_reply()) as server:
        preview = run_stage(server, dry_run=True).summary
        assert (server.requests, bank_path.exists()) == ([], False)
        run_stage(server)
    sent_contents = [message["content"] for message in server.requests[0].body["messages"]]
    assert all(content in preview for content in sent_contents)
    assert f"{sum(map(len, sent_contents)):,} characters" in preview
    assert "nothing would be sent" in run_stage(dry_run=True).summary
