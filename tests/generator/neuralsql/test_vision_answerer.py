"""Tests of answering `func_vqa` with a vision model on a fake endpoint."""

import base64

import pytest
from PIL import Image

from generator.neuralsql.answerers import VqaError
from generator.neuralsql.interpreter import NeuralSqlInterpreter
from generator.neuralsql.vision_answerer import VisionAnswerer
from stages.common.endpoint import Endpoint
from stages.common.endpoint_errors import EndpointError
from stages.common.reply_store import ReplyStore
from tests.support.fake_endpoint import (
    CONTENT_FILTER_ERROR,
    DISCONNECT,
    HANG,
    QUOTA_ERROR,
    FakeEndpoint,
    HttpResponse,
    create_completion,
    create_reasoning_model_reply,
)
from tests.support.tiny_xrays import STUDIES, connect

COUNT_QUERY = (
    "SELECT count(*) FROM tb_cxr"
    " WHERE subject_id = 2 AND func_vqa('Does the image show pneumonia?', study_id)"
)
LIST_QUERY = "SELECT func_vqa('Which abnormalities does the image show?', 501)"


@pytest.fixture
def image_directory(tmp_path):
    for study_id, *_ in STUDIES:
        Image.new("L", (4, 4), study_id % 256).save(tmp_path / f"{study_id}.png")
    return tmp_path


def run_query(server, image_directory, query, timeout=60):
    connection = connect("sqlite")
    with (
        Endpoint("model", server.url, retries=0, timeout=timeout) as endpoint,
        ReplyStore(endpoint, image_directory / "run") as replies,
    ):
        interpreter = NeuralSqlInterpreter(connection, VisionAnswerer(replies, image_directory))
        rows = interpreter.run_query(query, lambda sql: connection.execute(sql).fetchall())
    return [row[0] for row in rows]


def test_vision_answerer_sends_selected_images_without_ids(image_directory):
    encoded_image = base64.b64encode((image_directory / "602.png").read_bytes()).decode()

    def confirm_only_study_602(request):
        image_url = request.last[0]["image_url"]["url"]
        return "Yes." if image_url == f"data:image/png;base64,{encoded_image}" else "no"

    query = COUNT_QUERY.replace("count(*)", "study_id")
    with FakeEndpoint(confirm_only_study_602) as server:
        assert run_query(server, image_directory, query) == [602]
    assert len(server.requests) == 2
    for request in server.requests:
        assert "Does the image show pneumonia?" in request.last[1]["text"]
        assert "60" not in request.last[1]["text"]


@pytest.mark.parametrize(
    ("query", "reply", "expected"),
    [
        (COUNT_QUERY, " **Yes**\n", [2]),
        (COUNT_QUERY, "No.", [0]),
        (COUNT_QUERY, "No opacity? There is one.</think><answer>Yes</answer>", [2]),
        (COUNT_QUERY, create_reasoning_model_reply("yes"), [2]),
        (LIST_QUERY, "- Pneumonia\n- IJ line\n- pneumonia", ["ij line", "pneumonia"]),
        (LIST_QUERY, "1. picc\n2. atelectasis, hernia.", ["atelectasis", "hernia", "picc"]),
        (LIST_QUERY, "None.", []),
        ("SELECT func_vqa('What is the sex of the patient?', 501)", "Female", ["f"]),
        ('SELECT func_vqa("was this taken in ap or pa view?", 501)', "AP", ["ap"]),
    ],
)
def test_vision_answerer_parses_formatted_reply(image_directory, query, reply, expected):
    with FakeEndpoint(reply) as server:
        assert run_query(server, image_directory, query) == expected


@pytest.mark.parametrize(
    ("query", "reply", "message"),
    [
        (COUNT_QUERY, "banana", "not an answer"),
        (COUNT_QUERY, "", "has no answer"),
        (COUNT_QUERY, "No, I cannot read X-rays.", "not an answer"),
        (COUNT_QUERY, "Yes and no", "not an answer"),
        (LIST_QUERY, "pneumonia\nbanana", "not an answer"),
        (LIST_QUERY, "no", "not an answer"),
        ("SELECT func_vqa('What is the view?', 501)", "none", "not an answer"),
        ("SELECT func_vqa('What is the view?', 501)", "ap, pa", "not an answer"),
        (COUNT_QUERY, HttpResponse(500, {"error": {"message": "out of memory"}}), "HTTP 500"),
        (COUNT_QUERY, CONTENT_FILTER_ERROR, "violates the policy"),
        (LIST_QUERY, create_completion("pneumonia", "length"), "--max-tokens"),
    ],
)
def test_vision_answerer_fails_on_invalid_reply_or_http_error(
    image_directory, query, reply, message
):
    with FakeEndpoint(reply) as server, pytest.raises(VqaError, match=message):
        run_query(server, image_directory, query)


@pytest.mark.parametrize("reply", [DISCONNECT, QUOTA_ERROR, HttpResponse(200, "<html>")])
def test_vision_answerer_does_not_count_endpoint_failure_against_query(image_directory, reply):
    with FakeEndpoint(reply) as server, pytest.raises(EndpointError):
        run_query(server, image_directory, COUNT_QUERY)


def test_vision_answerer_reuses_reply_only_for_same_image(image_directory):
    def answer_only_first_request(request):
        return "yes" if request is server.requests[0] else CONTENT_FILTER_ERROR

    for _ in range(2):
        with FakeEndpoint(answer_only_first_request) as server, pytest.raises(VqaError):
            run_query(server, image_directory, COUNT_QUERY)
        assert len(server.requests) == 2
        for study_id in (601, 602):
            Image.new("L", (8, 8), study_id % 256).save(image_directory / f"{study_id}.png")


def test_vision_answerer_fails_on_timeout(image_directory):
    with FakeEndpoint(HANG) as server, pytest.raises(VqaError, match="no reply within"):
        run_query(server, image_directory, COUNT_QUERY, timeout=0.05)


@pytest.mark.parametrize(
    "corrupt_file",
    [lambda path: path.unlink(), lambda path: path.write_text("a private note")],
    ids=["missing", "not_an_image"],
)
def test_vision_answerer_sends_nothing_without_valid_image(image_directory, corrupt_file):
    corrupt_file(image_directory / "501.png")
    with FakeEndpoint("none") as server, pytest.raises(VqaError, match=r"501\.png"):
        run_query(server, image_directory, LIST_QUERY)
    assert server.requests == []


def test_vision_prompt_defines_abnormalities_only_where_asked(image_directory):
    with FakeEndpoint("none") as server:
        run_query(server, image_directory, LIST_QUERY)
        run_query(server, image_directory, LIST_QUERY.replace("abnormalities", "diseases"))
    prompts = [request.last[1]["text"] for request in server.requests]
    assert ["include tubes and devices" in prompt for prompt in prompts] == [True, False]
