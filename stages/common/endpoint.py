"""The client for OpenAI-compatible chat endpoints, which keeps patient data local by default."""

import logging
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import BoundedSemaphore, Event
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl

lazy import openai

from stages.common.endpoint_errors import (
    EndpointError,
    InvalidRequestError,
    PromptError,
    ServerError,
    create_http_error,
    describe_unfinished_reply,
    is_quota_exhausted,
)
from stages.common.endpoint_url import (
    API_KEY_ENV_VAR,
    EXAMPLE_BASE_URL,
    complete_azure_url,
    is_azure_url,
    is_loopback,
    validate_base_url,
)
from stages.common.progress import ProgressBar
from stages.common.request_fallbacks import (
    ChatRequest,
    RequestFallback,
    find_fallback,
    get_token_limit,
)

logger = logging.getLogger(f"ehrqa.{__name__}")

AZURE_API_KEY_ENV_VAR = "AZURE_OPENAI_API_KEY"
# The limit includes a model's reasoning, so it is far longer than any query or answer.
DEFAULT_MAX_TOKENS = 8192
# A shorter key is a dummy value such as "x" or "none", and redacting it would corrupt replies.
MIN_REDACTED_KEY_LENGTH = 12
JSON_WEB_TOKEN_PREFIX = "eyJ"
POLL_INTERVAL_SECONDS = 0.2

ChatMessages = list[dict[str, Any]]


class Completion(NamedTuple):
    """A reply, the model that the server reports, and the reason if the reply is unfinished."""

    text: str
    model: str
    error: str | None


class Endpoint:
    """A client for one model on an OpenAI-compatible chat endpoint.

    An instance is thread-safe. Use it as a context manager to close its connections. The API key,
    if the server needs one, is read from the environment variable `OPENAI_API_KEY`. For an Azure
    URL, `AZURE_OPENAI_API_KEY` takes precedence. The client never follows a redirect, and bypasses
    any proxy for a loopback address.

    Args:
        model: The name under which the server provides the model.
        base_url: The endpoint's URL, such as `http://127.0.0.1:8080/v1`. There is no default.
            The only query that it may have is Azure's `api-version`.
        patient_data: Whether requests may contain patient data. If so, `base_url` must be a
            loopback address unless `allow_remote` is true.
        allow_remote: Whether patient data may be sent to another machine. Set it only if your data
            use agreement permits that endpoint.
        concurrency: The maximum number of concurrent requests.
        timeout: The timeout for a reply, in seconds.
        retries: The number of retries after a timeout, a lost connection, or HTTP status 429 or
            5xx. An exhausted quota is not retried.

    Attributes:
        model: The name of the model.
        base_url: The endpoint's URL, without a trailing slash.

    Raises:
        EhrqaError: If `base_url` is missing or invalid, if it is remote and that is not allowed, or
            if the API key contains an invalid character.
    """

    def __init__(
        self,
        model: str,
        base_url: str | None,
        *,
        patient_data: bool = True,
        allow_remote: bool = False,
        concurrency: int = 4,
        timeout: float = 120,
        retries: int = 5,
    ) -> None:
        if not base_url:
            raise EndpointError(
                f"Model '{model}' has no base URL. Pass one, as in --base-url {EXAMPLE_BASE_URL}."
            )
        self.model = model
        self.base_url = complete_azure_url(validate_base_url(base_url), model)
        is_local = is_loopback(self.base_url)
        if patient_data and not is_local and not allow_remote:
            raise EndpointError(
                f"{self.base_url} is not a loopback address, and the requests contain patient "
                "data.\nServe the model on localhost or, if your data use agreement permits that "
                "endpoint, add --allow-remote."
            )
        is_azure = is_azure_url(self.base_url)
        has_azure_key = is_azure and os.environ.get(AZURE_API_KEY_ENV_VAR)
        self._key_variable = AZURE_API_KEY_ENV_VAR if has_azure_key else API_KEY_ENV_VAR
        self._api_key = os.environ.get(self._key_variable, "").strip()
        if not (self._api_key.isascii() and self._api_key.isprintable()):
            raise EndpointError(
                f"{self._key_variable} contains a character that is not printable ASCII. "
                "Set it again."
            )
        self._concurrency = concurrency
        self._timeout = timeout
        self._request_semaphore = BoundedSemaphore(concurrency)
        self._permanent_fallbacks: set[RequestFallback] = set()

        # Azure reads a key from `api-key`, and only a Microsoft Entra token as a bearer token.
        is_key = self._api_key and not self._api_key.startswith(JSON_WEB_TOKEN_PREFIX)
        needs_key_header = is_key and (is_azure or self.base_url.endswith("/openai/v1"))
        address, _, query = self.base_url.partition("?")
        self._client = openai.OpenAI(
            api_key=self._api_key or "none",  # the client requires a key, even for a local server
            base_url=address,
            default_query=dict(parse_qsl(query)),
            default_headers={"api-key": self._api_key} if needs_key_header else None,
            timeout=timeout,
            max_retries=retries,  # the client backs off exponentially, and honours Retry-After
            http_client=openai.DefaultHttpxClient(
                # A proxy or a redirect would send the request to a host that was not checked.
                trust_env=not is_local,
                follow_redirects=False,
                event_hooks={"response": [_disable_retry_on_exhausted_quota]},
            ),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def request_completion(self, messages: ChatMessages, **options: Any) -> str:
        """Send one chat completion request, and return the model's reply.

        If the model rejects `temperature`, the request is repeated without it. If it rejects
        `max_tokens`, the limit is sent as `max_completion_tokens`.

        Args:
            messages: The conversation, as dicts with the keys `role` and `content`.
            **options: Further fields of the request, such as `temperature` or `max_tokens`.

        Returns:
            The text of the reply with the API key redacted, or an empty string if the reply has no
            text, as when the model refuses.

        Raises:
            EhrqaError: If the request still fails after the retries, the response is not a chat
                completion, or the reply is unfinished, as at the token limit.
        """
        completion = self.send_request(messages, **options)
        if completion.error:
            raise PromptError(completion.error)
        return completion.text

    def send_request(self, messages: ChatMessages, **options: Any) -> Completion:
        """Send a request as `request_completion` does, but also return an unfinished reply.

        Args:
            messages: The conversation, as dicts with the keys `role` and `content`.
            **options: Further fields of the request.

        Returns:
            A named tuple of the reply's `text`, the `model` that the server reports, and `error`,
            which is None or the reason why the reply is unfinished.

        Raises:
            EhrqaError: If the request still fails after the retries, or the response is not a chat
                completion.
        """
        request: ChatRequest = {"model": self.model, "messages": messages, **options}
        for permanent_fallback in self._permanent_fallbacks.copy():
            request = permanent_fallback.rewrite_request(request)
        fallbacks = []
        while True:
            try:
                completion = self._post_request(request)
                break
            except InvalidRequestError as error:
                if (fallback := find_fallback(request, error.response_body)) is None:
                    raise
            logger.debug("Repeating a rejected request with %s", fallback.rewrite_request.__name__)
            fallbacks.append(fallback)
            request = fallback.rewrite_request(request)
        # Only success proves a fallback: an error may quote a question about a body temperature.
        self._permanent_fallbacks.update(
            fallback for fallback in fallbacks if fallback.is_permanent
        )
        return completion

    def map_concurrently[Item, Result](
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        progress_label: str | None = None,
    ) -> list[Result]:
        """Call `function` on every item, in up to `concurrency` threads.

        After an exception or Ctrl-C, the running calls finish and no new call starts. The exception
        then propagates.

        Args:
            function: A function of one item, which usually calls `request_completion`.
            items: The argument of each call.
            progress_label: The label of a progress bar. By default, no bar is shown.

        Returns:
            The results, in the order of `items`.
        """
        cancelled = Event()

        def call_unless_cancelled(item: Item) -> Any:
            try:
                return None if cancelled.is_set() else function(item)
            except BaseException:
                cancelled.set()
                raise

        disable_progress = None if progress_label else True  # None: show it only on a terminal
        with ThreadPoolExecutor(self._concurrency) as pool:
            try:
                futures = [pool.submit(call_unless_cancelled, item) for item in items]
                for future in ProgressBar(futures, progress_label, disable=disable_progress):
                    # With Polars' signal handler, Ctrl-C cannot end a wait that has no timeout.
                    while not wait([future], timeout=POLL_INTERVAL_SECONDS).done:
                        pass
                    future.result()
            except KeyboardInterrupt:
                cancelled.set()
                logger.warning("Waiting for the running requests to finish.")
                raise
            finally:
                cancelled.set()
        return [future.result() for future in futures]

    def _post_request(self, request: ChatRequest) -> Completion:
        failure: EndpointError
        try:
            with self._request_semaphore:
                response = self._client.chat.completions.create(**request)
            choice = response.choices[0]
            content = choice.message.content
        except openai.APITimeoutError:
            failure = ServerError(
                f"{self.base_url} sent no reply within {self._timeout:g} s. Increase the timeout."
            )
        except openai.APIConnectionError:
            failure = EndpointError(
                f"{self.base_url} cannot be reached. Start the server, or correct the base URL."
            )
        except openai.APIStatusError as error:
            body = error.body
            message = body.get("message", body) if isinstance(body, dict) else body
            failure = create_http_error(
                self.base_url,
                self.model,
                self._key_variable,
                error.status_code,
                body=self._redact_api_key(str(body)),
                message=self._redact_api_key(str(message or "")),
            )
        except openai.APIError, ValueError, AttributeError, LookupError, TypeError:
            failure = EndpointError(
                f"{self.base_url} did not reply with a chat completion. "
                "The base URL usually ends in /v1."
            )
        else:
            if not isinstance(content, str) or choice.finish_reason == "content_filter":
                content = ""
            return Completion(
                text=self._redact_api_key(content),
                model=str(response.model),
                error=describe_unfinished_reply(get_token_limit(request), choice.finish_reason),
            )
        # Raised outside the handlers, so that `__context__` holds no exception with the API key.
        raise failure

    def _redact_api_key(self, text: str) -> str:
        if len(self._api_key) < MIN_REDACTED_KEY_LENGTH:
            return text
        return text.replace(self._api_key, "[key]")


def _disable_retry_on_exhausted_quota(response: Any) -> None:
    """Set the response header with which a server tells the `openai` client not to retry."""
    if response.is_client_error:
        response.read()
        if is_quota_exhausted(response.status_code, response.text):
            response.headers["x-should-retry"] = "false"
