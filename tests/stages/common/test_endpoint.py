"""Tests of the chat endpoint client, against fake servers on loopback."""

import logging
import socket
import threading
import time

import pytest

from stages.common.endpoint import Endpoint
from stages.common.endpoint_errors import EndpointError, PromptError
from stages.common.endpoint_url import is_loopback
from tests.support.fake_endpoint import (
    DISCONNECT,
    HANG,
    QUOTA_ERROR,
    FakeEndpoint,
    HttpResponse,
    create_completion,
)

MESSAGES = [{"role": "user", "content": "hello"}]
API_KEY = "sk-test-0123456789abcdef"


@pytest.fixture(autouse=True)
def api_key_in_environment(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", API_KEY)
    monkeypatch.delenv("AZURE_OPENAI_API_KEY", raising=False)


@pytest.fixture
def blocked_sockets(monkeypatch):
    for name in ("socket", "getaddrinfo", "create_connection"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("unexpected network access"))


def request_completion(server, **settings):
    with Endpoint("tiny", server.url, **{"retries": 0, **settings}) as endpoint:
        return endpoint.request_completion(MESSAGES)


def test_request_completion_sends_model_api_key_and_options():
    with FakeEndpoint("hi") as server, Endpoint("tiny", server.url + "/") as endpoint:
        assert endpoint.request_completion(MESSAGES, temperature=0) == "hi"
    [request] = server.requests
    assert request.path == "/v1/chat/completions"
    assert request.headers["authorization"] == f"Bearer {API_KEY}"
    assert (request.body["model"], request.body["temperature"]) == ("tiny", 0)


@pytest.mark.parametrize(
    "url",
    [
        "https://models.invalid/v1",
        "http://localhost.invalid",
        "http://127.0.0.1.invalid",
        "https://models.invalid?api-version=localhost",
        "https://models.invalid/openai/v1/",
        "https://models.invalid/openai/deployments/localhost/chat/completions?api-version=1",
    ],
)
def test_endpoint_rejects_remote_url_for_patient_data_without_connecting(blocked_sockets, url):
    with pytest.raises(EndpointError, match="--allow-remote"):
        Endpoint("tiny", url)


def test_endpoint_requires_base_url(blocked_sockets, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://models.invalid/v1")
    with pytest.raises(EndpointError, match="--base-url"):
        Endpoint("tiny", None, allow_remote=True)


@pytest.mark.parametrize("permission", [{"allow_remote": True}, {"patient_data": False}])
def test_endpoint_accepts_remote_url_when_permitted(monkeypatch, permission):
    monkeypatch.setattr("stages.common.endpoint.is_loopback", lambda _: False)
    monkeypatch.setenv("no_proxy", "*")
    with FakeEndpoint("hi") as server:
        with pytest.raises(EndpointError, match="--allow-remote"):
            request_completion(server)
        assert server.requests == []
        assert request_completion(server, **permission) == "hi"


def test_is_loopback_accepts_only_localhost_and_loopback_addresses():
    for host in ("LocalHost", "127.0.0.2", "[::1]"):
        assert is_loopback(f"http://{host}:80/v1")
    for host in ("192.0.2.1", "[2001:db8::1]", "gpu"):
        assert not is_loopback(f"http://{host}/v1")


@pytest.mark.parametrize(
    "url",
    [
        f"http://me:{API_KEY}@localhost",
        f"http://localhost?key={API_KEY}",
        f"http://localhost?api-version=1&api-key={API_KEY}",
        "http://localhost?api-version=1@models.invalid",
        "http://localhost#@models.invalid",
        API_KEY,
        "http://[",
        "localhost:80",
    ],
)
def test_endpoint_rejects_malformed_url_without_quoting_it(blocked_sockets, url):
    with pytest.raises(EndpointError, match="base URL") as error:
        Endpoint("tiny", url)
    assert API_KEY not in str(error.value)


def test_request_completion_bypasses_proxy_for_loopback(monkeypatch):
    with FakeEndpoint("proxy") as proxy, FakeEndpoint("model") as server:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, proxy.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert request_completion(server) == "model"
    assert proxy.requests == []


def test_request_completion_does_not_follow_redirect():
    with (
        FakeEndpoint() as redirect_target,
        FakeEndpoint(HttpResponse(307, headers={"Location": redirect_target.url})) as server,
        pytest.raises(EndpointError, match="redirects"),
    ):
        request_completion(server)
    assert redirect_target.requests == []


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (
            HttpResponse(401, {"error": {"message": f"bad key {API_KEY}"}}),
            "refused the key in OPENAI_API_KEY",
        ),
        (
            HttpResponse(400, {"error": {"message": f"too long for {API_KEY}"}}),
            "HTTP 400: too long for",
        ),
        (HttpResponse(404), "serves 'tiny'"),
        (HttpResponse(429), "Lower the concurrency"),
        (HttpResponse(200, "<html>"), "did not reply with a chat completion"),
        (HttpResponse(200, {"choices": []}), "did not reply with a chat completion"),
        (HttpResponse(200, "{", {"Content-Type": "application/json"}), "did not reply with a chat"),
        (DISCONNECT, "cannot be reached"),
    ],
)
def test_request_completion_reports_cause_without_api_key(caplog, reply, message):
    caplog.set_level(logging.DEBUG)
    with FakeEndpoint(reply) as server, pytest.raises(EndpointError, match=message) as error:
        request_completion(server)
    assert API_KEY not in str(error.value) + caplog.text
    assert error.value.__context__ is None


def test_request_completion_times_out():
    with FakeEndpoint(HANG) as server, pytest.raises(EndpointError, match="no reply within"):
        request_completion(server, timeout=0.05)


def test_request_completion_honors_retry_after(monkeypatch):
    sleep_durations = []
    monkeypatch.setattr(time, "sleep", sleep_durations.append)
    replies = iter([HttpResponse(429, headers={"Retry-After": "17"}), "hi"])
    with FakeEndpoint(lambda _: next(replies)) as server:
        assert request_completion(server, retries=1) == "hi"
    assert sum(sleep_durations) == pytest.approx(17, abs=1)


@pytest.mark.parametrize("response", [QUOTA_ERROR, HttpResponse(402)])
def test_request_completion_does_not_retry_exhausted_quota(response):
    with FakeEndpoint(response) as server, pytest.raises(EndpointError, match="quota is exhausted"):
        request_completion(server, retries=5)
    assert len(server.requests) == 1


@pytest.mark.parametrize("text", [None, "SELECT count(*) FROM labs"])
def test_request_completion_rejects_truncated_reply(text):
    with (
        FakeEndpoint(create_completion(text, "length")) as server,
        Endpoint("tiny", server.url) as endpoint,
        pytest.raises(PromptError, match=r"limit of 70 tokens.*--max-tokens"),
    ):
        endpoint.request_completion(MESSAGES, max_tokens=70)


def test_request_completion_discards_text_that_content_filter_ended():
    with FakeEndpoint(create_completion("SELECT 1", "content_filter")) as server:
        assert request_completion(server) == ""


CLASSIC_PATH = "/openai/deployments/tiny/chat/completions?api-version=2025-04-01-preview"


@pytest.mark.parametrize(
    ("path", "expected_path"),
    [
        (CLASSIC_PATH, CLASSIC_PATH),
        ("/openai/deployments/tiny/?api-version=2025-04-01-preview", CLASSIC_PATH),
        ("/openai/responses?api-version=2025-04-01-preview", CLASSIC_PATH),
        ("?api-version=2025-04-01-preview", CLASSIC_PATH),
        ("/openai/v1/", "/openai/v1/chat/completions"),
        ("/openai/v1?api-version=preview", "/openai/v1/chat/completions?api-version=preview"),
    ],
)
def test_azure_request_has_api_version_and_key_header(caplog, path, expected_path):
    caplog.set_level(logging.DEBUG)
    with FakeEndpoint("hi") as server:
        server.url = server.url.removesuffix("/v1") + path
        assert request_completion(server) == "hi"
    [request] = server.requests
    assert (request.path, request.headers["api-key"]) == (expected_path, API_KEY)
    assert API_KEY not in caplog.text


def test_azure_key_is_sent_only_to_azure_url(monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-0123456789")
    with FakeEndpoint() as server:
        request_completion(server)
        server.url = server.url.removesuffix("/v1") + CLASSIC_PATH
        request_completion(server)
    other_request, azure_request = server.requests
    assert "azure-0123456789" not in str(other_request.headers)
    assert azure_request.headers["api-key"] == "azure-0123456789"
    assert API_KEY not in str(azure_request.headers)


def test_map_concurrently_limits_concurrency_and_preserves_order():
    barrier = threading.Barrier(3, timeout=60)
    active_requests, active_counts = set(), []

    def echo_message(request):
        active_requests.add(request.last)
        barrier.wait()
        active_counts.append(len(active_requests))
        barrier.wait()
        active_requests.remove(request.last)
        return request.last

    texts = list("abcdefghi")
    with (
        FakeEndpoint(echo_message) as server,
        Endpoint("tiny", server.url, concurrency=3) as endpoint,
    ):
        replies = endpoint.map_concurrently(
            lambda text: endpoint.request_completion([{"role": "user", "content": text}]), texts
        )
    assert replies == texts
    assert max(active_counts) == 3


def test_map_concurrently_starts_no_call_after_failure():
    with (
        FakeEndpoint(HttpResponse(401)) as server,
        Endpoint("tiny", server.url, concurrency=2) as endpoint,
        pytest.raises(EndpointError),
    ):
        endpoint.map_concurrently(endpoint.request_completion, [MESSAGES] * 50)
    assert len(server.requests) <= 2
