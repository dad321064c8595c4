"""Tests of storing, editing and locking the paraphrase bank."""

import re

import pytest
import yaml

from stages.paraphrase.bank import ParaphraseBank, open_bank_for_writing
from stages.paraphrase.prompts import MaskedTemplate
from templates.common.errors import EhrqaError
from tests.support.fake_endpoint import FakeEndpoint
from tests.support.paraphrase_model import (
    DRUG_TEMPLATE,
    NEGATED_WORDING,
    PARAPHRASES,
    ROUTE_TEMPLATE,
    create_model_reply,
    get_drug_paraphrases,
)


def test_bank_is_independent_of_concurrency_and_template_order(run_stage, bank_path, tmp_path):
    with FakeEndpoint(create_model_reply()) as server:
        run_stage(server, [DRUG_TEMPLATE, ROUTE_TEMPLATE], concurrency=1)
        run_stage(
            server, [ROUTE_TEMPLATE, DRUG_TEMPLATE], concurrency=2, bank=tmp_path / "other.yaml"
        )
    assert bank_path.read_bytes() == (tmp_path / "other.yaml").read_bytes()


def test_bank_has_separate_entry_per_model_and_original_wording(run_stage, bank_path):
    changed_template = MaskedTemplate(
        DRUG_TEMPLATE.id, [NEGATED_WORDING], DRUG_TEMPLATE.slot_descriptions
    )
    with FakeEndpoint(create_model_reply()) as server:
        run_stage(server)
        assert get_drug_paraphrases(run_stage(server, [changed_template])) == []
        result = run_stage(server, model="large")
        assert result.wordings_by_template_id[DRUG_TEMPLATE.id][0].model == "large"
    assert len(yaml.safe_load(bank_path.read_text())) == 3
    assert get_drug_paraphrases(run_stage()) == PARAPHRASES


def test_bank_preserves_user_edits(run_stage, bank_path):
    with FakeEndpoint(create_model_reply()) as server:
        run_stage(server)
    user_wording = "Any script for {item} written for patient {patient} {window}?"
    edited_yaml = (
        bank_path.read_text()
        .replace(PARAPHRASES[0], user_wording)
        .replace(f"  - {PARAPHRASES[1]}\n", "")
    )
    bank_path.write_text("\ufeff" + edited_yaml, newline="\r\n")
    assert get_drug_paraphrases(run_stage()) == [user_wording, PARAPHRASES[2]]
    bank_path.write_text(re.sub(r"  - .*\n", "", edited_yaml))
    assert get_drug_paraphrases(run_stage()) == []


def test_bank_reports_line_of_edit_with_missing_slot(run_stage, bank_path):
    with FakeEndpoint(create_model_reply()) as server:
        run_stage(server)
    line_number = bank_path.read_text().splitlines().index(f"  - {PARAPHRASES[1]}") + 1
    bank_path.write_text(
        bank_path.read_text().replace(PARAPHRASES[1], "Did patient {patient} get {item}?")
    )
    with pytest.raises(EhrqaError, match=rf"bank\.yaml:{line_number}: .*must have these slots"):
        run_stage()


def test_bank_rejects_invalid_file_without_overwriting_it(run_stage, bank_path):
    bank_path.parent.mkdir()
    bank_path.write_text("seed: 1\n")
    with (
        FakeEndpoint(create_model_reply()) as server,
        pytest.raises(EhrqaError, match=r"bank\.yaml:1"),
    ):
        run_stage(server)
    assert (bank_path.read_text(), server.requests) == ("seed: 1\n", [])


def test_open_bank_for_writing_locks_out_second_run(run_stage, bank_path):
    with (
        FakeEndpoint(create_model_reply()) as server,
        open_bank_for_writing(bank_path),
        pytest.raises(EhrqaError, match="another run"),
    ):
        run_stage(server)


def test_open_bank_for_writing_does_not_convert_unrelated_error(bank_path):
    with pytest.raises(BrokenPipeError), open_bank_for_writing(bank_path):
        raise BrokenPipeError


def test_bank_reports_write_error(bank_path):
    with open_bank_for_writing(bank_path) as bank:
        bank_path.mkdir()
        with pytest.raises(EhrqaError, match="cannot write the bank"):
            bank.save_entry(bank.get_entry(DRUG_TEMPLATE, "tiny"))


def test_former_entry_may_use_any_valid_form_and_yields_to_present_entry(tmp_path):
    bank_path = tmp_path / "bank.yaml"
    template = MaskedTemplate(
        "t", ["New {ages}?"], {}, former_wording="Old {ages}?", valid_masks=["ages", "ages.noun"]
    )
    entries = [{"original": "Old {ages}?", "accepted": ["Other {ages.noun}?"]}]

    def get_accepted():
        bank_path.write_text(
            yaml.dump([{"template": "t", "model": "m", **entry} for entry in entries])
        )
        return ParaphraseBank(bank_path).get_entry(template, "m").accepted

    assert get_accepted() == ["Other {ages.noun}?"]
    entries[0]["accepted"] = ["Other {ages.verb}?"]
    with pytest.raises(EhrqaError, match="must have these slots"):
        get_accepted()
    entries.append({"original": "New {ages}?", "accepted": ["Newer {ages}?"]})
    assert get_accepted() == ["Newer {ages}?"]
