"""Tests of the requests that the paraphrase stage makes to fill the bank."""

import re
import subprocess
import sys
import threading
from itertools import filterfalse

import pytest

from templates.common.errors import EhrqaError
from tests.support.fake_endpoint import (
    CONTENT_FILTER_ERROR,
    HANG,
    FakeEndpoint,
    HttpResponse,
    create_completion,
    create_reasoning_model_reply,
)
from tests.support.paraphrase_model import (
    DRUG_TEMPLATE,
    PARAPHRASES,
    ROUTE_TEMPLATE,
    create_model_reply,
    get_drug_paraphrases,
    is_judge_request,
)


def test_fill_bank_sends_only_first_wording(run_stage):
    with FakeEndpoint(create_model_reply()) as server:
        run_stage(server)
    assert all(DRUG_TEMPLATE.wordings[0] in request.last for request in server.requests)
    assert not any(DRUG_TEMPLATE.wordings[1] in request.raw for request in server.requests)


def test_fill_bank_applies_verdicts_of_separate_judge_model(run_stage):
    def reject_second_paraphrase(request):
        return "No" if f"B: {PARAPHRASES[1]}" in request.last else create_model_reply()(request)

    with FakeEndpoint(reject_second_paraphrase) as server:
        result = run_stage(server, judge="large")
    assert get_drug_paraphrases(result) == [PARAPHRASES[0], PARAPHRASES[2]]
    assert result.manifest_section["rejected"]["judge"] == 1
    judge_requests = filter(is_judge_request, server.requests)
    paraphrase_requests = filterfalse(is_judge_request, server.requests)
    assert [request.body["model"] for request in judge_requests] == ["large"] * 3
    assert [request.body["model"] for request in paraphrase_requests] == ["tiny"] * 2


@pytest.mark.parametrize(("lines", "reason"), [([], "empty_reply"), (["la " * 900], "too_long")])
def test_fill_bank_stops_after_two_requests_without_candidates(run_stage, lines, reason):
    with FakeEndpoint(create_model_reply(lines)) as server:
        assert run_stage(server).manifest_section["rejected"] == {reason: 2}
        run_stage(server)
    assert len(server.requests) == 2


def test_fill_bank_requests_only_missing_paraphrases(run_stage):
    with FakeEndpoint(create_model_reply()) as server:
        assert get_drug_paraphrases(run_stage(server, per_template=2)) == PARAPHRASES[:2]
        assert get_drug_paraphrases(run_stage(server, per_template=3)) == PARAPHRASES
        assert get_drug_paraphrases(run_stage(server, per_template=1)) == PARAPHRASES[:1]
    assert len(server.requests) == 4


def test_fill_bank_resumes_killed_run_without_repeating_requests(run_stage, bank_path):
    second_verdict_requested = threading.Event()

    def hang_on_second_verdict(request):
        if f"B: {PARAPHRASES[1]}" in request.last:
            second_verdict_requested.set()
            return HANG
        return create_model_reply()(request)

    with FakeEndpoint(hang_on_second_verdict) as server:
        settings = {
            "model": "tiny",
            "base_url": server.url,
            "bank": str(bank_path),
            "per_template": 3,
        }
        program = (
            "from stages.paraphrase.paraphraser import generate_paraphrases\n"
            "from stages.paraphrase.prompts import MaskedTemplate\n"
            "from stages.paraphrase.settings import ParaphraseSettings\n"
            f"generate_paraphrases(ParaphraseSettings(**{settings!r}), [{DRUG_TEMPLATE!r}])"
        )
        with subprocess.Popen([sys.executable, "-c", program]) as process:
            second_verdict_requested.wait(120)
            process.kill()
    with FakeEndpoint(create_model_reply()) as server:
        assert get_drug_paraphrases(run_stage(server)) == PARAPHRASES
    assert [re.search("B: (.*)", request.last)[1] for request in server.requests] == PARAPHRASES[1:]


@pytest.mark.parametrize("truncates_verdict", [False, True])
def test_fill_bank_repeats_truncated_request_with_higher_limit(run_stage, truncates_verdict):
    def truncate_at_low_limit(request):
        reply = create_model_reply()(request)
        is_affected = (
            "prescribed" in request.last and is_judge_request(request) == truncates_verdict
        )
        is_truncated = is_affected and request.body["max_tokens"] < 100
        return create_completion(reply, "length") if is_truncated else reply

    templates = [DRUG_TEMPLATE, ROUTE_TEMPLATE]
    with FakeEndpoint(truncate_at_low_limit) as server:
        with pytest.raises(EhrqaError, match=r"'drug\.any'.*limit of 50 tokens.*--max-tokens"):
            run_stage(server, templates, max_tokens=50, concurrency=1)
        server.requests.clear()
        assert get_drug_paraphrases(run_stage(server, templates, max_tokens=500)) == PARAPHRASES
    assert len(server.requests) == (3 if truncates_verdict else 4)
    assert not any("route" in request.last for request in server.requests)


def test_fill_bank_rejects_candidate_that_content_filter_refuses(run_stage):
    def refuse_first_verdict(request):
        is_refused = f"B: {PARAPHRASES[0]}" in request.last
        return CONTENT_FILTER_ERROR if is_refused else create_model_reply()(request)

    with FakeEndpoint(refuse_first_verdict) as server:
        assert get_drug_paraphrases(run_stage(server)) == PARAPHRASES[1:]


def test_fill_bank_supports_reasoning_model(run_stage):
    lines = ["A draft?</think>", *(f"**{text}**" for text in PARAPHRASES)]
    reply = create_model_reply(lines, verdict="No, wait.</think>Yes.")
    with FakeEndpoint(create_reasoning_model_reply(reply)) as server:
        result = run_stage(server, temperature=0.5)
    assert (get_drug_paraphrases(result), result.manifest_section["rejected"]) == (PARAPHRASES, {})


def test_fill_bank_saves_nothing_if_api_key_is_rejected(run_stage, bank_path):
    with (
        FakeEndpoint(HttpResponse(401)) as server,
        pytest.raises(EhrqaError, match="OPENAI_API_KEY"),
    ):
        run_stage(server)
    assert not bank_path.exists()
