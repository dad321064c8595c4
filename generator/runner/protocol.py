"""The messages and exit codes by which a query worker communicates with its parent process.

The parent first sends `(limits, use_parent_answerer)`, and then lists of `(config, sql)`. The
worker sends `(message_type, payload)` pairs: one result for each query, in order, and any number
of VQA requests before it.
"""

import pickle
from typing import Any, BinaryIO

# The payload is the query's rows, pickled.
MESSAGE_ROWS = "rows"
# The payload is an error message. Only this query failed.
MESSAGE_QUERY_ERROR = "query_error"
# The payload is an error message. No query can succeed, so the parent raises it.
MESSAGE_FATAL_ERROR = "fatal_error"
# The payload is a list of `VqaRequest`. The parent replies with a list of answers.
MESSAGE_VQA_REQUESTS = "vqa_requests"

EXIT_CODE_TIMEOUT = 71
EXIT_CODE_OUT_OF_MEMORY = 72
EXIT_CODE_ORPHANED = 73


class PickleChannel:
    """Sends and receives pickled objects over a pair of pipes."""

    def __init__(self, input_stream: Any, output_stream: Any) -> None:
        self._input_stream: BinaryIO = input_stream
        self._output_stream: BinaryIO = output_stream

    def send(self, message: object) -> None:
        """Write `message` and flush the pipe."""
        self._output_stream.write(pickle.dumps(message))
        self._output_stream.flush()

    def receive(self) -> Any:
        """Block until the next message arrives, and return it. Raise `EOFError` at end of input."""
        return pickle.load(self._input_stream)
