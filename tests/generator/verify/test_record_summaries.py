from generator.storage.record_batches import load
from generator.storage.record_frames import RecordFrameBuilder
from generator.storage.records import read_records
from generator.verify.record_summaries import SUMMARY_INPUT_FIELDS, summarize_records
from tests.support.tiny_dataset import record, write_records


def test_summarize_records_gives_same_summaries_for_both_readers(dataset_directory):
    answers = [[1], [1.0], ["1"], ["é", "a,b"], ["a,b", "é"], [[2, "b"], [1, "a"]]]
    records = [
        record("train", str(i), "What?", None, answer, "boolean", "t")
        for i, answer in enumerate(answers)
    ]
    write_records(dataset_directory, records)
    builder = RecordFrameBuilder(SUMMARY_INPUT_FIELDS, summarize_records)
    for parsed_record in read_records(dataset_directory):
        builder.add_record(parsed_record)
    summaries = builder.build_frame()
    assert summaries.equals(summarize_records(load(dataset_directory)))
    assert summaries["is_yes"].to_list() == [True, True, False, False, False, False]
    assert summaries["answer_hash"].is_duplicated().arg_true().to_list() == [3, 4]
    assert summaries["query_hash"].is_null().all()
