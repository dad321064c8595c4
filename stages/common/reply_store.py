"""Keep a run's finished replies in a file, so that a rerun sends only the remaining requests."""

import json
import logging
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Self
from urllib.parse import urlsplit

from stages.common.endpoint import DEFAULT_MAX_TOKENS, ChatMessages, Endpoint
from stages.common.endpoint_errors import EndpointError, PromptError, ServerError
from stages.common.replies import parse_reply

logger = logging.getLogger(f"ehrqa.{__name__}")

# This many timeouts or server errors in a row indicate an outage, and not a problem with a prompt.
MAX_CONSECUTIVE_SERVER_ERRORS = 8
MODEL_HASH_LENGTH = 12


class ReplyStore:
    """Requests replies from `endpoint`, and appends each finished one to a file. Thread-safe.

    The file is `PATH_PREFIX.HASH.replies`, where HASH identifies the model. Each line has a hash of
    the prompt, the model that the server reported, and the reply. Replies contain patient values,
    so only the owner can read the file. It is deleted when the `with` block ends with every request
    finished, because a later run may find other weights under the same model name.
    """

    def __init__(
        self, endpoint: Endpoint, path_prefix: Path, max_tokens: int = DEFAULT_MAX_TOKENS
    ) -> None:
        self.endpoint = endpoint
        url = urlsplit(endpoint.base_url)
        # The port is omitted, because a restarted server often gets another.
        model_hash = _hash_json([endpoint.model, url.hostname, url.path])[:MODEL_HASH_LENGTH]
        self.path = Path(f"{path_prefix}.{model_hash}.replies")
        self._max_tokens = max_tokens
        self._served_model, self._stored_reply_by_hash = _read_replies(self.path)
        self._lock = Lock()
        self._has_reused_reply = False
        self._has_unfinished_request = False
        self._has_write_error = False
        self._consecutive_server_error_count = 0
        self._fatal_message: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if error is None and not self._has_unfinished_request:
            with suppress(OSError):
                self.path.unlink()
        elif self.path.exists():
            logger.warning("A rerun resumes from the finished replies in %s.", self.path)

    def request_reply(self, messages: ChatMessages) -> str:
        """Return the stored or requested reply to `messages`, as `parse_reply` reads it.

        Raise `PromptError` if this prompt has no finished reply. After any other `EndpointError`,
        no further request is sent.
        """
        prompt_hash = _hash_json(messages)
        with self._lock:
            if self._fatal_message:
                raise EndpointError(self._fatal_message)
            if reply := self._stored_reply_by_hash.get(prompt_hash):
                if not self._has_reused_reply:
                    logger.warning("Resuming from %s. Delete it to start again.", self.path)
                self._has_reused_reply = True
                self._consecutive_server_error_count = 0
                return reply
        try:
            return self._request_and_store_reply(messages, prompt_hash)
        except EndpointError as error:
            with self._lock:
                self._has_unfinished_request = True
                if isinstance(error, ServerError):
                    self._consecutive_server_error_count += 1
                    if self._consecutive_server_error_count < MAX_CONSECUTIVE_SERVER_ERRORS:
                        raise PromptError(str(error)) from None
                if not isinstance(error, PromptError):
                    self._fatal_message = str(error)
            raise

    def _request_and_store_reply(self, messages: ChatMessages, prompt_hash: str) -> str:
        completion = self.endpoint.send_request(
            messages, temperature=0, max_tokens=self._max_tokens
        )
        reply = "" if completion.error else parse_reply(completion.text)
        with self._lock:
            self._consecutive_server_error_count = 0
            # Some servers ignore the requested name, and serve whichever model they have loaded.
            is_other_model = self._stored_reply_by_hash and completion.model != self._served_model
            if reply or is_other_model:
                self._append_line(json.dumps([prompt_hash, completion.model, reply]))
            if is_other_model:
                self._stored_reply_by_hash = {}
                if self._has_reused_reply:
                    raise EndpointError(
                        f"{self.endpoint.base_url} now serves '{completion.model}', but the stored "
                        f"replies are from '{self._served_model}'. Rerun to request them again."
                    )
        if not reply:
            raise PromptError(completion.error or "The model's reply has no answer.")
        return reply

    def _append_line(self, line: str) -> None:
        try:
            descriptor = os.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(f"\n{line}")  # the newline first ends a line that a kill truncated
        except OSError as error:
            # The run can still finish, as in a read-only directory, and stopping would lose more.
            if not self._has_write_error:
                logger.warning("%s: %s. A rerun cannot resume.", self.path, error.strerror)
            self._has_write_error = True


def _hash_json(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()


def _read_replies(path: Path) -> tuple[str, dict[str, str]]:
    """Return the model that was served last, and its replies by prompt hash."""
    served_model = ""
    replies_by_model: dict[str, dict[str, str]] = {}
    for line in path.read_bytes().splitlines() if os.access(path, os.R_OK) else ():
        with suppress(ValueError):  # a truncated line
            match json.loads(line):
                case [str(prompt_hash), str(model), str(reply)]:
                    served_model = model
                    replies_by_model.setdefault(model, {})[prompt_hash] = reply
    return served_model, replies_by_model.get(served_model, {})
