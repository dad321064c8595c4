import json
import shutil
import signal
import subprocess
import sys
import threading

import pytest
from click.testing import CliRunner

from generator.baselines.predict import baseline
from generator.cli.app import ehrqa
from generator.evaluate.evaluator import evaluate
from generator.export.registry import export
from stages.common.endpoint import Endpoint
from templates.common.errors import EhrqaError
from tests.support.exports import read_json_lines
from tests.support.fake_endpoint import (
    CONTENT_FILTER_ERROR,
    HANG,
    QUOTA_ERROR,
    FakeEndpoint,
    create_completion,
    create_error,
    create_reasoning_model_reply,
)
from tests.support.tiny_dataset import standard_records

TEST_RECORDS = [record for record in standard_records() if record["split"] == "test"]
GOLD_PREDICTIONS = {record["id"]: record["query"] or "null" for record in TEST_RECORDS}


def get_gold_reply(request):
    [query] = {record["query"] for record in TEST_RECORDS if record["question"] == request.last}
    return f"<think>```sql\nSELECT 0\n```</think>SQL: {query or 'null'}"


def build_arguments(dataset_directory, output_path, server):
    options = ["-o", output_path, "--model", "m", "--base-url", server.url, "--concurrency", 1]
    return list(map(str, ["baseline", dataset_directory, *options]))


def test_few_shot_prompts_with_schema_and_nearest_examples(dataset_directory, tmp_path):
    def echo_nearest_query(request):
        nearest_query = request.body["messages"][-2]["content"]
        return f"```sql\n{nearest_query}\n```"

    output_path = tmp_path / "predictions.json"
    command = ["baseline", str(dataset_directory), "-o", str(output_path)]
    with FakeEndpoint(echo_nearest_query) as server:
        options = ["--model", "m", "--base-url", server.url, "--shots", "2"]
        CliRunner().invoke(ehrqa, [*command, *options])
    predictions = json.loads(output_path.read_text())
    assert predictions["times-301"] == "SELECT DISTINCT charttime FROM labs WHERE subject_id = 101"
    assert predictions["none-test"] == "null"
    system_message, *turns = max((request.body["messages"] for request in server.requests), key=len)
    assert "labs(subject_id INTEGER, label TEXT," in system_message["content"]
    assert [turn["role"] for turn in turns] == ["user", "assistant"] * 2 + ["user"]


def test_few_shot_rejects_missing_or_remote_endpoint(dataset_directory, tmp_path, monkeypatch):
    monkeypatch.setattr("socket.socket", None)
    monkeypatch.setattr("socket.getaddrinfo", None)
    output_path = tmp_path / "predictions.json"
    command = ["baseline", str(dataset_directory), "-o", str(output_path), "--model", "m"]
    for options, expected_message in (
        ([], "--base-url"),
        (["--base-url", "https://x.invalid"], "--allow-remote"),
    ):
        with pytest.raises(EhrqaError, match=expected_message):
            CliRunner().invoke(ehrqa, command + options, catch_exceptions=False)


def test_few_shot_supports_reasoning_model(dataset_directory, tmp_path):
    output_path = tmp_path / "predictions.json"
    with FakeEndpoint(create_reasoning_model_reply(get_gold_reply)) as server:
        result = CliRunner().invoke(ehrqa, build_arguments(dataset_directory, output_path, server))
    assert result.exit_code == 0
    assert json.loads(output_path.read_text()) == GOLD_PREDICTIONS
    assert list(tmp_path.iterdir()) == [output_path]


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (CONTENT_FILTER_ERROR, "violates the policy"),
        (create_error("The prompt is too long."), "too long"),
        (create_completion(None, "length"), "limit of 90 tokens"),
        (create_completion("null", "length"), "--max-tokens"),
        (create_completion("SELECT 1", "abort"), "ended the reply early"),
        (create_completion(None), "no answer"),
        ("<think>null", "no answer"),
    ],
)
def test_few_shot_omits_unfinished_reply_and_requests_only_it_again(
    dataset_directory, tmp_path, response, message
):
    def fail_unanswerable_question(request):
        return response if "kindest" in request.last else get_gold_reply(request)

    output_path = tmp_path / "predictions.json"
    with FakeEndpoint(fail_unanswerable_question) as server:
        arguments = build_arguments(dataset_directory, output_path, server)
        result = CliRunner().invoke(ehrqa, [*arguments, "--max-tokens", "90"])
    assert result.exit_code == 1
    assert message in result.output
    assert json.loads(output_path.read_text()).keys() == GOLD_PREDICTIONS.keys() - {"none-test"}

    with FakeEndpoint(get_gold_reply) as server:
        result = CliRunner().invoke(ehrqa, build_arguments(dataset_directory, output_path, server))
    assert (result.exit_code, len(server.requests)) == (0, 1)
    assert json.loads(output_path.read_text()) == GOLD_PREDICTIONS
    assert list(tmp_path.iterdir()) == [output_path]


def test_refused_prompt_is_not_scored_as_abstention(dataset_directory, tmp_path):
    def refuse_unanswerable_question(request):
        return CONTENT_FILTER_ERROR if "kindest" in request.last else get_gold_reply(request)

    directory = shutil.copytree(dataset_directory, tmp_path / "copy")
    with (
        FakeEndpoint(refuse_unanswerable_question) as server,
        Endpoint("m", server.url) as endpoint,
        pytest.warns(UserWarning, match="like none-test"),
    ):
        predictions = baseline(directory, endpoint=endpoint)
    evaluation = evaluate(directory, predictions, jobs=1)
    assert (evaluation.counts["missing"], evaluation.counts["abstained"]) == (1, 0)
    assert evaluation.score("RS(0)") == pytest.approx(100 - 100 / len(TEST_RECORDS))


@pytest.mark.parametrize("response", [QUOTA_ERROR, CONTENT_FILTER_ERROR])
def test_few_shot_without_any_reply_keeps_earlier_output(dataset_directory, tmp_path, response):
    output_path = tmp_path / "predictions.json"
    with FakeEndpoint(get_gold_reply) as server:
        arguments = build_arguments(dataset_directory, output_path, server)
        CliRunner().invoke(ehrqa, arguments)
        server.reply = response
        assert isinstance(CliRunner().invoke(ehrqa, arguments).exception, EhrqaError)
    assert json.loads(output_path.read_text()) == GOLD_PREDICTIONS


def test_few_shot_resumes_killed_run(dataset_directory, tmp_path):
    fourth_request_received = threading.Event()

    def hang_on_fourth_request(request):
        if len(server.requests) != 4:
            return get_gold_reply(request)
        fourth_request_received.set()
        return HANG

    output_path = tmp_path / "predictions.json"
    with FakeEndpoint(hang_on_fourth_request) as server:
        arguments = build_arguments(dataset_directory, output_path, server)
        program = "from generator.cli.app import main; main()"
        with subprocess.Popen([sys.executable, "-c", program, *arguments]) as process:
            fourth_request_received.wait(120)
            process.kill()
        CliRunner().invoke(ehrqa, arguments)
    assert len(server.requests) == len(TEST_RECORDS) + 1
    assert json.loads(output_path.read_text()) == GOLD_PREDICTIONS


def test_few_shot_stores_running_request_after_sigterm(dataset_directory, tmp_path):
    def terminate_during_second_request(request):
        if len(server.requests) == 2:
            process.send_signal(signal.SIGTERM)
            next(line for line in process.stderr if "Waiting" in line)
        return get_gold_reply(request)

    output_path = tmp_path / "predictions.json"
    with FakeEndpoint(terminate_during_second_request) as server:
        arguments = build_arguments(dataset_directory, output_path, server)
        command = [sys.executable, "-c", "from generator.cli.app import main; main()", *arguments]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            process.wait()
        assert len(server.requests) == 2
        CliRunner().invoke(ehrqa, arguments)
    assert len(server.requests) == len(TEST_RECORDS)
    assert json.loads(output_path.read_text()) == GOLD_PREDICTIONS


def test_few_shot_and_chat_export_show_same_messages_with_hints(write_tiny_dataset, tmp_path):
    records = [record | {"hint": f"For {record['split']}."} for record in standard_records()]
    dataset_directory = write_tiny_dataset(records)
    export(dataset_directory, "chat", tmp_path / "chat")
    with FakeEndpoint("null") as server, Endpoint("m", server.url, patient_data=True) as endpoint:
        baseline(dataset_directory, endpoint=endpoint, shots=1)
    requests = [request.body["messages"] for request in server.requests]
    prompts = read_json_lines(tmp_path / "chat/prompts/test.jsonl")
    for prompt, record in zip(prompts, TEST_RECORDS, strict=True):
        assert prompt["messages"][1]["content"] == f"{record['question']}\nHint: For test."
        assert prompt["messages"] in [[messages[0], messages[-1]] for messages in requests]
    assert max(requests, key=len)[1]["content"].endswith("\nHint: For train.")


def test_no_hints_option_removes_every_hint_from_the_prompts(write_tiny_dataset, tmp_path):
    dataset_directory = write_tiny_dataset([r | {"hint": "Secret."} for r in standard_records()])
    with FakeEndpoint("null") as server:
        arguments = build_arguments(dataset_directory, tmp_path / "predictions.json", server)
        assert CliRunner().invoke(ehrqa, [*arguments, "--no-hints"]).exit_code == 0
    assert server.requests
    assert not any("Secret" in json.dumps(request.body) for request in server.requests)
