import pytest

from stages.paraphrase.paraphraser import generate_paraphrases
from stages.paraphrase.settings import ParaphraseSettings
from tests.support.paraphrase_model import DRUG_TEMPLATE


@pytest.fixture
def bank_path(tmp_path):
    """The path of a bank whose directory does not exist yet."""
    return tmp_path / "banks" / "bank.yaml"


@pytest.fixture
def run_stage(bank_path, monkeypatch):
    """A function that runs the paraphrase stage against a `FakeEndpoint`, or with no endpoint."""
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)

    def run_stage(server=None, templates=(DRUG_TEMPLATE,), **overrides):
        options = {"model": "tiny", "bank": bank_path, "per_template": 3, "retries": 0, **overrides}
        settings = ParaphraseSettings(base_url=server and server.url, **options)
        return generate_paraphrases(settings, templates)

    return run_stage
