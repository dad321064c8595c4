"""Tests of the chat export."""

import pytest

from generator.evaluate.evaluator import evaluate
from generator.export.registry import export
from templates.common.errors import EhrqaError
from tests.support.exports import TEST_RECORDS, read_json_lines
from tests.support.tiny_dataset import record


def test_chat_prompts_omit_replies_and_replies_score_100(write_tiny_dataset, output_directory):
    dataset_directory = write_tiny_dataset()
    export(dataset_directory, "chat", output_directory)
    replies = {}
    pairs = zip(
        read_json_lines(output_directory / "test.jsonl"),
        read_json_lines(output_directory / "prompts/test.jsonl"),
        strict=True,
    )
    for (conversation, prompt), original in zip(pairs, TEST_RECORDS, strict=True):
        system, user, assistant = conversation.pop("messages")
        assert not conversation and prompt["messages"] == [system, user]
        assert "labs(subject_id INTEGER, label TEXT," in system["content"]
        assert user == {"role": "user", "content": original["question"]}
        replies[prompt["id"]] = assistant["content"]
    assert replies["none-test"] == "null"
    assert evaluate(dataset_directory, replies, jobs=1).score("execution_accuracy") == 100


def test_chat_export_includes_note_text_and_rejects_missing_note(
    write_tiny_dataset, output_directory
):
    note_record = record("train", "n", "Dose?", "SELECT 1", ["5 mg"], "list", "n", modality="note")
    dataset_directory = write_tiny_dataset([note_record | {"note_id": "7"}])
    (dataset_directory / "notes.jsonl").write_text('{"note_id": "7", "text": "Gave 5 mg."}\n')
    export(dataset_directory, "chat", output_directory)
    _, user, assistant = read_json_lines(output_directory / "train.jsonl")[0]["messages"]
    assert (user["content"], assistant["content"]) == ("Gave 5 mg.\n\nDose?", '["5 mg"]')
    (dataset_directory / "notes.jsonl").write_text('{"note_id": "8", "text": "Other."}\n')
    with pytest.raises(EhrqaError, match="note 7 is missing"):
        export(dataset_directory, "chat", output_directory)
