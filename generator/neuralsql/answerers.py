"""The interface of `func_vqa` answerers, and the answerer that calls a user-defined function."""

import importlib
import runpy
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from stages.common.replies import parse_reply
from templates.common.errors import EhrqaError

# A bool answers a yes/no question. A sorted tuple of names answers any other question.
VqaAnswer = bool | tuple[str, ...]


class VqaError(EhrqaError):
    """A `func_vqa` call has no usable answer, so its query fails."""


class Study(NamedTuple):
    """One chest X-ray. `image_path` is relative to the image directory."""

    study_id: str
    image_id: str
    image_path: str


class VqaRequest(NamedTuple):
    """One question about one study."""

    question: str
    study: Study


class VqaAnswerer(Protocol):
    """An implementation of `func_vqa`.

    Attributes:
        is_lookup: Whether an answer is so cheap that batching and caching would gain nothing.
    """

    is_lookup: bool

    def answer_batch(self, requests: Sequence[VqaRequest]) -> Sequence[VqaAnswer | VqaError]:
        """Return an answer for each of `requests`, or a `VqaError` where there is none."""
        ...


class ImageQuestion(NamedTuple):
    """One input of a user-defined VQA function. `path` is None without an image directory."""

    question: str
    study_id: str
    image_id: str
    path: Path | None


VqaFunction = Callable[[list[ImageQuestion]], Sequence[Any]]


def create_vqa_error(request: VqaRequest, reason: str) -> VqaError:
    """Create an error whose message shows the call for `request`, followed by `reason`."""
    return VqaError(f"func_vqa({request.question!r}, {request.study.study_id}): {reason}")


class CallableAnswerer:
    """Passes each batch of questions to a user-defined function.

    The function returns a bool, a string or a list of strings for each question.
    """

    is_lookup = False

    def __init__(self, function: VqaFunction, image_directory: Path | None = None) -> None:
        self._function = function
        self._image_directory = image_directory

    def answer_batch(self, requests: Sequence[VqaRequest]) -> list[VqaAnswer | VqaError]:
        """Call the function once for all `requests`. If it raises, every result is an error."""
        directory = self._image_directory
        questions = [
            ImageQuestion(question, study_id, image_id, directory and directory / image_path)
            for question, (study_id, image_id, image_path) in requests
        ]
        try:
            replies = list(self._function(questions))
        except Exception as error:  # user-defined code can raise any exception
            reason = f"the function raised {error!r}."
            return [create_vqa_error(request, reason) for request in requests]
        if len(replies) != len(requests):
            reason = f"the function returned {len(replies)} answers for {len(requests)} questions."
            return [create_vqa_error(request, reason) for request in requests]
        return list(map(_parse_reply, requests, replies, strict=True))


def _parse_reply(request: VqaRequest, reply: Any) -> VqaAnswer | VqaError:
    value = reply.tolist() if hasattr(reply, "tolist") else reply  # a NumPy or PyTorch value
    if isinstance(value, int) and value in (0, 1):
        return bool(value)
    names = [parse_reply(value)] if isinstance(value, str) else value
    if isinstance(names, list | tuple | set | frozenset) and all(
        isinstance(name, str) and name.strip() for name in names
    ):
        distinct_names: tuple[str, ...] = tuple(sorted({name.strip() for name in names}))
        if len(distinct_names) == 1 and distinct_names[0].lower() in ("yes", "no"):
            return distinct_names[0].lower() == "yes"
        return distinct_names
    return create_vqa_error(
        request,
        f"the function returned {value!r:.80}; expected a bool, a string or a list of strings.",
    )


def load_vqa_function(reference: str) -> VqaFunction:
    """Load the function that `reference` names as `file.py:name` or `package.module:name`.

    Raise `EhrqaError` if the module cannot be loaded or has no such function.
    """
    module, _, function_name = reference.rpartition(":")
    if not module or not function_name:
        raise EhrqaError(
            f"{reference}: not a function reference; expected file.py:name or package.module:name."
        )
    try:
        if module.endswith(".py"):
            namespace = runpy.run_path(str(Path(module).expanduser()))
        else:
            namespace = vars(importlib.import_module(module))
    except Exception as error:  # user-defined code can raise any exception
        raise EhrqaError(f"{module}: cannot be loaded: {error!r}.") from None
    function: VqaFunction | None = namespace.get(function_name)
    if not callable(function):
        raise EhrqaError(f"{module} has no function '{function_name}'.")
    return function
