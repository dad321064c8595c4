"""An OpenAI-compatible loopback server that records requests and can simulate failures."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

POLL_INTERVAL_SECONDS = 0.01


@dataclass
class RecordedRequest:
    """A request that the server received. Header names are in lower case; `raw` is the body."""

    path: str
    headers: dict
    raw: str

    @property
    def body(self):
        """Return the parsed JSON body."""
        return json.loads(self.raw)

    @property
    def last(self):
        """Return the content of the last message, which is a string or a list of parts."""
        return self.body["messages"][-1]["content"]


@dataclass
class HttpResponse:
    """An arbitrary HTTP response. A `body` that is not a string is sent as JSON."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


HANG = object()  # send no response until the server shuts down
DISCONNECT = object()  # close the connection without a response


class FakeEndpoint:
    """A context manager that serves chat completions at `url` and records them in `requests`.

    `reply` is the completion's text, an `HttpResponse`, `HANG` or `DISCONNECT`. It can also be a
    function that takes a `RecordedRequest` and returns one of those.
    """

    def __init__(self, reply="ok"):
        self.reply = reply
        self.requests = []
        self.shutdown_event = threading.Event()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _RequestHandler)
        self.server.endpoint = self
        self.url = f"http://127.0.0.1:{self.server.server_port}/v1"

    def __enter__(self):
        threading.Thread(
            target=self.server.serve_forever, args=(POLL_INTERVAL_SECONDS,), daemon=True
        ).start()
        return self

    def __exit__(self, *_):
        self.shutdown_event.set()
        self.server.shutdown()
        self.server.server_close()


class _RequestHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.server.endpoint
        raw_body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = RecordedRequest(self.path, headers, raw_body)
        endpoint.requests.append(request)
        reply = endpoint.reply(request) if callable(endpoint.reply) else endpoint.reply
        if reply is HANG:
            endpoint.shutdown_event.wait()
        elif isinstance(reply, HttpResponse):
            self._write_response(reply)
        elif reply is not DISCONNECT:
            self._write_response(create_completion(reply))

    def _write_response(self, response):
        is_text = isinstance(response.body, str)
        body = (response.body if is_text else json.dumps(response.body)).encode()
        self.send_response(response.status)
        content_type = "text/html" if is_text else "application/json"
        for name, value in {"Content-Type": content_type, **response.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def create_completion(text, finish_reason="stop", model="m"):
    """Return the response for a reply of the served `model`."""
    message = {"role": "assistant", "content": text}
    choice = {"index": 0, "finish_reason": finish_reason, "message": message}
    body = {"id": "1", "object": "chat.completion", "created": 0, "model": model}
    return HttpResponse(200, body | {"choices": [choice]})


def create_error(message, code=None, status=400):
    """Return an error response in OpenAI's format."""
    return HttpResponse(status, {"error": {"message": message, "code": code}})


CONTENT_FILTER_ERROR = create_error("The prompt violates the policy.", "content_filter")
QUOTA_ERROR = create_error("Check your billing details.", "insufficient_quota", status=429)


def create_reasoning_model_reply(reply):
    """Return a reply function that rejects `max_tokens` and `temperature`, or gives `reply`."""

    def get_reply(request):
        if "max_tokens" in request.body:
            return create_error("'max_tokens' is not supported. Use 'max_completion_tokens'.")
        if request.body.get("temperature", 1) != 1:
            return create_error("'temperature' does not support 0 with this model.")
        return reply(request) if callable(reply) else reply

    return get_reply
