"""Tests of keeping finished replies, and of resuming from them."""

import stat
from contextlib import contextmanager, suppress

import pytest

from stages.common.endpoint import Endpoint
from stages.common.endpoint_errors import EndpointError, PromptError
from stages.common.reply_store import MAX_CONSECUTIVE_SERVER_ERRORS, ReplyStore
from tests.support.fake_endpoint import QUOTA_ERROR, FakeEndpoint, HttpResponse, create_completion


@pytest.fixture
def open_store(tmp_path):
    """A function that opens a store on a new server, and yields both."""

    @contextmanager
    def open_store(reply, model="m", url_path="", prefix="run"):
        with (
            FakeEndpoint(reply) as server,
            Endpoint(model, server.url + url_path, retries=0) as endpoint,
            ReplyStore(endpoint, tmp_path / prefix) as store,
        ):
            yield store, server

    return open_store


@pytest.fixture
def stored_path(open_store):
    """The file of an interrupted run, with the reply "old" to the prompts "a" and "b"."""
    with suppress(KeyboardInterrupt), open_store("old") as (store, _):
        request_replies(store, "ab")
        raise KeyboardInterrupt
    return store.path


def request_replies(store, prompts):
    return [store.request_reply([{"role": "user", "content": prompt}]) for prompt in prompts]


def test_store_reuses_replies_only_for_same_prompt_and_then_is_deleted(open_store, stored_path):
    assert stat.S_IMODE(stored_path.stat().st_mode) == 0o600
    with open_store("new") as (store, server):
        assert request_replies(store, "cab") == ["new", "old", "old"]
    assert len(server.requests) == 1
    assert not stored_path.exists()


@pytest.mark.parametrize("options", [{"model": "other"}, {"url_path": "/deployments/other"}])
def test_other_model_neither_reuses_nor_deletes_replies(open_store, stored_path, options):
    with open_store("new", **options) as (store, _):
        assert request_replies(store, "a") == ["new"]
    assert stored_path.exists()


def test_other_served_model_invalidates_replies(open_store, stored_path):
    reply = create_completion("new", model="other.gguf")
    with pytest.raises(EndpointError, match="now serves 'other"), open_store(reply) as (store, _):
        request_replies(store, "ac")
    with open_store(reply) as (store, server):
        assert request_replies(store, "abc") == ["new"] * 3
    assert len(server.requests) == 2


def test_store_skips_truncated_line(open_store, stored_path):
    stored_path.write_bytes(stored_path.read_bytes()[:-4])
    with suppress(KeyboardInterrupt), open_store("new") as (store, _):
        assert request_replies(store, "ab") == ["old", "new"]
        raise KeyboardInterrupt
    with open_store(QUOTA_ERROR) as (store, _):
        assert request_replies(store, "ab") == ["old", "new"]


def test_store_sends_nothing_after_exhausted_quota(open_store, stored_path):
    with open_store(QUOTA_ERROR) as (store, server):
        for prompt in "cd":
            with pytest.raises(EndpointError, match="quota"):
                request_replies(store, prompt)
    assert len(server.requests) == 1
    assert stored_path.exists()


def test_only_consecutive_server_errors_stop_run(open_store):
    def fail_prompt_x(request):
        return HttpResponse(500) if request.last == "x" else "ok"

    with open_store(fail_prompt_x) as (store, _):
        for _ in range(2):
            assert request_replies(store, "a") == ["ok"]
            for _ in range(MAX_CONSECUTIVE_SERVER_ERRORS - 1):
                with pytest.raises(PromptError):
                    request_replies(store, "x")
        with pytest.raises(EndpointError, match="HTTP 500") as error:
            request_replies(store, "x")
    assert not isinstance(error.value, PromptError)


def test_unwritable_store_does_not_stop_run(open_store):
    with open_store("ok", prefix="missing/run") as (store, _):
        assert request_replies(store, "ab") == ["ok", "ok"]
