"""Rewrite a chat request that an endpoint rejected, according to the endpoint's explanation.

No one request suits every server. Ollama ignores `max_completion_tokens`, whereas OpenAI's
reasoning models reject `max_tokens` and `temperature`. Only a rejection can be detected, so the
first request has the older parameters.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

ChatRequest = dict[str, Any]

_TOKEN_LIMIT_PARAMETERS = ("max_tokens", "max_completion_tokens")


class RequestFallback(NamedTuple):
    """A rewrite for the error responses that match `error_pattern`.

    `is_permanent` is whether the cause lies in the model, so that it applies to every prompt.
    """

    error_pattern: str
    rewrite_request: Callable[[ChatRequest], ChatRequest]
    is_permanent: bool = True


def get_token_limit(request: ChatRequest) -> int | None:
    """Return the maximum reply length that `request` sets, under either name."""
    return request.get("max_tokens") or request.get("max_completion_tokens")


def _remove_token_limit(request: ChatRequest) -> ChatRequest:
    return {name: value for name, value in request.items() if name not in _TOKEN_LIMIT_PARAMETERS}


def _rename_token_limit(request: ChatRequest) -> ChatRequest:
    if "max_tokens" not in request:
        return request
    return _remove_token_limit(request) | {"max_completion_tokens": request["max_tokens"]}


def _remove_temperature(request: ChatRequest) -> ChatRequest:
    return {name: value for name, value in request.items() if name != "temperature"}


def _merge_system_message(request: ChatRequest) -> ChatRequest:
    match request["messages"]:
        case [
            {"role": "system", "content": str(instructions)},
            {"role": "user", "content": str(prompt)},
            *other_messages,
        ]:
            merged_message = {"role": "user", "content": f"{instructions}\n\n{prompt}"}
            return request | {"messages": [merged_message, *other_messages]}
    return request


_FALLBACKS = (
    # The server's own limit is lower than the requested one, so it applies instead.
    RequestFallback(
        r"tokens\W* is too large|maximum context length",
        _remove_token_limit,
        is_permanent=False,
    ),
    RequestFallback(r"\bmax_tokens\b", _rename_token_limit),
    # The limit is rejected under both names, which is also how other servers report it too large.
    RequestFallback(r"\bmax_(?:completion_)?tokens\b", _remove_token_limit, is_permanent=False),
    RequestFallback(r"\btemperature\b", _remove_temperature),
    RequestFallback(r"system role|role\W* does not support \W*system", _merge_system_message),
)


def find_fallback(request: ChatRequest, response_body: str) -> RequestFallback | None:
    """Return the first fallback that matches the error `response_body` and changes `request`."""
    for fallback in _FALLBACKS:
        is_match = re.search(fallback.error_pattern, response_body, re.IGNORECASE)
        if is_match and fallback.rewrite_request(request) != request:
            return fallback
    return None
