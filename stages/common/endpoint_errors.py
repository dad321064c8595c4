"""The errors of a chat endpoint, classified by whether other requests can still succeed."""

from http import HTTPStatus

from templates.common.errors import EhrqaError

CONTENT_FILTER_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")
INVALID_REQUEST_STATUSES = (
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.CONTENT_TOO_LARGE,
    HTTPStatus.UNPROCESSABLE_CONTENT,
)
MAX_QUOTED_ERROR_LENGTH = 300


class EndpointError(EhrqaError):
    """A request has no finished reply. Unless a subclass applies, further requests fail too."""


class ServerError(EndpointError):
    """A timeout or an HTTP status 5xx, which either one prompt or an outage can cause."""


class PromptError(EndpointError):
    """One prompt has no finished reply, as at the token limit. Other prompts are unaffected."""


class InvalidRequestError(PromptError):
    """The endpoint rejected a request as invalid. `response_body` is its explanation."""

    response_body = ""


class ContentFilterError(PromptError):
    """The endpoint's content filter refused a prompt."""


def is_quota_exhausted(status: int, body: str) -> bool:
    """Return whether a response reports an exhausted quota, which waiting does not restore."""
    return status == HTTPStatus.PAYMENT_REQUIRED or (
        status == HTTPStatus.TOO_MANY_REQUESTS and "insufficient_quota" in body
    )


def describe_unfinished_reply(token_limit: int | None, finish_reason: str | None) -> str | None:
    """Return why a reply to a request with `token_limit` is unfinished, or None if it is not."""
    if finish_reason in ("abort", "error"):
        return f"The server ended the reply early, with the finish_reason '{finish_reason}'."
    if finish_reason not in ("length", "model_length"):
        return None
    if token_limit:
        return (
            f"The reply was truncated at the limit of {token_limit} tokens, which includes "
            "reasoning. Raise --max-tokens (max_tokens in a recipe or in Python), or the server's "
            "context size."
        )
    return (
        "The reply was truncated at the server's own token limit, which --max-tokens cannot raise. "
        "Raise the server's context size, or shorten the prompt."
    )


def create_http_error(
    base_url: str, model: str, key_variable: str, status: int, body: str, message: str
) -> EndpointError:
    """Create the error for a response. The API key must be redacted in `body` and `message`."""
    excerpt = " ".join(message.split())[:MAX_QUOTED_ERROR_LENGTH] or "no reason given"
    summary = f"{base_url} returned HTTP {status}: {excerpt}"
    if is_quota_exhausted(status, body):
        return EndpointError(f"{summary}\nThe account's quota is exhausted. Add credit, and rerun.")
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        # These responses often quote part of the key, so the body is not shown.
        return EndpointError(
            f"{base_url} requires a key, or refused the key in {key_variable} (HTTP {status}). "
            f"Set {key_variable} to a key for '{model}'."
        )
    if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        return EndpointError(
            f"{base_url} redirects (HTTP {status}), and redirects are not followed. "
            "Use the final URL."
        )
    if status in INVALID_REQUEST_STATUSES:
        if any(code in body for code in CONTENT_FILTER_CODES):
            return ContentFilterError(summary)
        error = InvalidRequestError(summary)
        error.response_body = body
        return error
    if status == HTTPStatus.NOT_FOUND:
        return EndpointError(
            f"{summary}\nCheck that it serves '{model}'. The base URL usually ends in /v1, or in "
            "?api-version=VERSION for an Azure deployment."
        )
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return EndpointError(f"{summary}\nLower the concurrency, or try again later.")
    error_type = ServerError if status >= HTTPStatus.INTERNAL_SERVER_ERROR else EndpointError
    return error_type(f"{summary}\nCheck the server and the model's name.")
