"""Tests of the paraphrase stage's results."""

import json

import pytest

from stages.paraphrase.paraphraser import ParaphrasedWording
from templates.common.errors import EhrqaError
from tests.support.fake_endpoint import FakeEndpoint
from tests.support.paraphrase_model import (
    DRUG_TEMPLATE,
    NEGATED_WORDING,
    PARAPHRASES,
    ROUTE_TEMPLATE,
    create_model_reply,
)


def test_generate_paraphrases_keeps_faithful_candidates_and_counts_rejections(run_stage):
    lines = [
        "Sure! Here are some rewordings:",
        f"1. {NEGATED_WORDING}",
        "2. Was patient {patient} prescribed the {item} {window}?",
        "3. Patient {patient} was prescribed {item} {window}.",
        f'4. "{PARAPHRASES[0]}"',
        f"5. {PARAPHRASES[1]}",
    ]
    with FakeEndpoint(create_model_reply(lines)) as server:
        result = run_stage(server, per_template=2)
    assert result.wordings_by_template_id == {
        "drug.any": [
            ParaphrasedWording(PARAPHRASES[0], "tiny"),
            ParaphrasedWording(PARAPHRASES[1], "tiny"),
        ]
    }
    expected_rejections = {"near_copy": 1, "negation": 1, "not_a_question": 1, "slots": 1}
    assert result.manifest_section["rejected"] == expected_rejections
    assert len(server.requests) == 3  # the judge sees only what passed the checks


def test_generate_paraphrases_reports_templates_without_paraphrase(run_stage):
    with FakeEndpoint(create_model_reply()) as server:
        result = run_stage(server, [DRUG_TEMPLATE, ROUTE_TEMPLATE])
    assert result.wordings_by_template_id[ROUTE_TEMPLATE.id] == []
    assert result.manifest_section["without_paraphrase"] == ["drug.route"]
    assert "1 of 2 templates got no acceptable paraphrase" in result.summary


def test_generate_paraphrases_needs_no_endpoint_for_complete_bank(run_stage, bank_path):
    with FakeEndpoint(create_model_reply([NEGATED_WORDING, *PARAPHRASES])) as server:
        first_result = run_stage(server, [DRUG_TEMPLATE, ROUTE_TEMPLATE])
    original_bytes = bank_path.read_bytes()
    assert run_stage(None, [DRUG_TEMPLATE, ROUTE_TEMPLATE]) == first_result
    assert bank_path.read_bytes() == original_bytes
    with pytest.raises(EhrqaError, match=r"by model 'large' for 1 .* --base-url"):
        run_stage(model="large")


def test_generate_paraphrases_redacts_echoed_api_key(run_stage, bank_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    with FakeEndpoint(lambda request: request.headers["authorization"]) as server:
        result = run_stage(server)
    assert "Bearer" in bank_path.read_text()
    outputs = bank_path.read_text() + json.dumps(result.manifest_section) + result.summary
    assert "0123456789" not in outputs
