"""Answer `func_vqa` with a vision model behind an OpenAI-compatible endpoint."""

import base64
import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from PIL import Image

from generator.neuralsql.answerers import VqaAnswer, VqaError, VqaRequest, create_vqa_error
from stages.common.endpoint import ChatMessages
from stages.common.endpoint_errors import PromptError
from stages.common.reply_store import ReplyStore
from templates.vqa.grammar import VqaGrammar, is_yes_no_question
from templates.vqa.ontology import load_builtin_ontology

BOOLEAN_BY_REPLY = {"yes": True, "no": False}
CODE_BY_FULL_NAME = {"female": "f", "male": "m", "anteroposterior": "ap", "posteroanterior": "pa"}
VIEW_CODES = ["ap", "pa"]
SEX_CODES = ["f", "m"]
MAX_QUOTED_REPLY_LENGTH = 80
ABNORMALITY_DEFINITION = "Abnormalities include tubes and devices, but not technical issues."


class VisionAnswerer:
    """Sends one request per question. A reply that is not an unambiguous answer is an error.

    `grammar` supplies the names that a list answer may contain. By default, they are those of the
    built-in ontology.
    """

    is_lookup = False

    def __init__(
        self, replies: ReplyStore, image_directory: Path, grammar: VqaGrammar | None = None
    ) -> None:
        ontology = load_builtin_ontology()
        self._replies = replies
        self._image_directory = image_directory
        self._grammar = grammar or VqaGrammar(ontology.findings, ontology.regions)

    def answer_batch(self, requests: Sequence[VqaRequest]) -> list[VqaAnswer | VqaError]:
        """Send `requests` concurrently, and return an answer or an error for each.

        Raise `EndpointError` if the endpoint fails, since that must not count against a query.
        """
        return self._replies.endpoint.map_concurrently(self._answer_request, requests)

    def _answer_request(self, request: VqaRequest) -> VqaAnswer | VqaError:
        path = self._image_directory / request.study.image_path
        try:
            image_url = _read_image_data_url(path)
        except OSError as error:
            reason = error.strerror or "not an image file"
            return create_vqa_error(request, f"{path}: {reason}. Check --images.")
        is_yes_no = is_yes_no_question(request.question)
        choices = self._get_answer_choices(request.question)
        messages = _build_messages(request.question, image_url, is_yes_no, choices)
        try:
            reply = self._replies.request_reply(messages)
        except PromptError as error:
            return create_vqa_error(request, str(error))
        if (answer := _parse_reply(reply, is_yes_no, choices)) is None:
            excerpt = reply[:MAX_QUOTED_REPLY_LENGTH]
            return create_vqa_error(
                request, f"the model replied {excerpt!r}, which is not an answer to the question."
            )
        return answer

    def _get_answer_choices(self, text: str) -> list[str]:
        """Return the possible answers to `text` if it is an open question of the grammar."""
        if (question := self._grammar.parse_question(text)) is None:
            return []
        choices_by_form = {
            **dict.fromkeys(("findings", "absent_findings"), self._grammar.findings),
            **dict.fromkeys(("regions", "clear_regions"), self._grammar.regions),
            **dict.fromkeys(("view", "which_view"), VIEW_CODES),
            **dict.fromkeys(("sex", "which_sex"), SEX_CODES),
            "which_finding": [str(target) for target in question.targets],
            "which_region": list(question.regions),
        }
        return choices_by_form.get(question.form, [])


def _read_image_data_url(path: Path) -> str:
    """Return the file's bytes as a data URL. Pillow checks it first, so only images are sent."""
    data = path.read_bytes()
    with Image.open(BytesIO(data)) as image:
        return f"data:{image.get_format_mimetype()};base64,{base64.b64encode(data).decode()}"


def _build_messages(
    question: str, image_url: str, is_yes_no: bool, choices: list[str]
) -> ChatMessages:
    if is_yes_no:
        instruction = "Answer with one word: yes or no."
    else:
        instruction = "Answer with names alone, one to a line, or with the word none."
        if choices:
            instruction += f" Choose from: {'; '.join(choices)}."
    if "abnormalities" in question.lower():
        instruction = f"{ABNORMALITY_DEFINITION} {instruction}"
    content = [
        {"type": "image_url", "image_url": {"url": image_url}},
        {"type": "text", "text": f"This is a chest X-ray. {question} {instruction}"},
    ]
    return [{"role": "user", "content": content}]


def _parse_reply(reply: str, is_yes_no: bool, choices: list[str]) -> VqaAnswer | None:
    """Return the answer in `reply`, or None if it has none of the expected form."""
    answer: VqaAnswer | None
    if is_yes_no:
        answer = BOOLEAN_BY_REPLY.get(_normalize_reply(reply))
    else:
        answer = _parse_list_reply(reply, choices)
    expects_one_name = choices in (VIEW_CODES, SEX_CODES)
    if expects_one_name and not (isinstance(answer, tuple) and len(answer) == 1):
        return None
    return answer


def _normalize_reply(text: str) -> str:
    """Lower-case `text`, and strip the list markers, emphasis and punctuation that models add."""
    return re.sub(r"^\s*\d+[.)]\s", "", text).strip(" \t\r\n.!*-`'\"").lower()


def _parse_list_reply(reply: str, choices: list[str]) -> VqaAnswer | None:
    """Return the names in `reply`, or None if one is not among `choices`, when there are any."""
    normalized_reply = _normalize_reply(reply)
    if normalized_reply == "none":
        return ()
    if normalized_reply in BOOLEAN_BY_REPLY and not choices:
        return BOOLEAN_BY_REPLY[normalized_reply]
    choice_by_name = {choice.lower(): choice for choice in choices}
    choice_by_name |= {name: code for name, code in CODE_BY_FULL_NAME.items() if code in choices}
    names: set[str] = set()
    for line in filter(None, map(_normalize_reply, re.split(r"[\n;]", reply))):
        if line in choice_by_name:  # a choice can contain a comma
            names.add(line)
        else:
            names.update(filter(None, map(_normalize_reply, line.split(","))))
    if not names or (choices and not names <= choice_by_name.keys()):
        return None
    return tuple(sorted({choice_by_name.get(name, name) for name in names}))
