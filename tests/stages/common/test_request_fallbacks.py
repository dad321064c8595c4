"""Tests of adapting requests to the parameters that each type of server accepts."""

import pytest

from stages.common.endpoint import Endpoint
from stages.common.endpoint_errors import PromptError
from tests.support.fake_endpoint import FakeEndpoint, create_error, create_reasoning_model_reply

MESSAGES = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hello."}]
OPTIONS = {"temperature": 0, "max_tokens": 900}


def send_two_requests(reply):
    """Return the bodies that a server with `reply` receives, without the model's name."""
    with FakeEndpoint(reply) as server, Endpoint("m", server.url) as endpoint:
        for _ in range(2):
            assert endpoint.request_completion(MESSAGES, **OPTIONS) == "hi"
    return [
        {name: value for name, value in request.body.items() if name != "model"}
        for request in server.requests
    ]


def test_server_that_rejects_nothing_receives_max_tokens_and_temperature():
    assert send_two_requests("hi") == [{"messages": MESSAGES, **OPTIONS}] * 2


def test_reasoning_model_rejects_each_parameter_only_once():
    bodies = send_two_requests(create_reasoning_model_reply("hi"))
    assert bodies[2:] == [{"messages": MESSAGES, "max_completion_tokens": 900}] * 2


@pytest.mark.parametrize(
    "message",
    [
        "'max_tokens' or 'max_completion_tokens' is too large: 900.",
        "This model's maximum context length is 512 tokens.",
        "The valid range of max_tokens is [1, 512].",
    ],
)
def test_limit_above_that_of_server_is_omitted(message):
    bodies = send_two_requests(
        lambda request: create_error(message) if "tokens" in request.raw else "hi"
    )
    assert bodies[-1] == {"messages": MESSAGES, "temperature": 0}


def test_rejected_system_message_is_merged_into_first_prompt():
    error = create_error("System role not supported")
    bodies = send_two_requests(lambda request: error if "system" in request.raw else "hi")
    assert bodies[-1]["messages"] == [{"role": "user", "content": "Be brief.\n\nHello."}]


def test_error_that_quotes_prompt_does_not_change_later_requests():
    error = create_error("Invalid input: what was the body temperature?")
    with FakeEndpoint(error) as server, Endpoint("m", server.url) as endpoint:
        with pytest.raises(PromptError, match="Invalid input"):
            endpoint.request_completion(MESSAGES, **OPTIONS)
        server.reply = "hi"
        endpoint.request_completion(MESSAGES, **OPTIONS)
    assert server.requests[-1].body["temperature"] == 0
