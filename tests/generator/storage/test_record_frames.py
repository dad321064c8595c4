from generator.storage.record_batches import load
from generator.storage.record_frames import RecordFrameBuilder
from generator.storage.records import build_records_frame, read_records


def test_load_returns_one_row_per_record(write_tiny_dataset):
    frame = load(write_tiny_dataset(), "valid")
    assert frame.shape == (8, 21)
    assert frame.select("hint", "difficulty").unique().rows() == [("", None)]
    assert frame.row(0, named=True)["answer"] == "[202.0]"
    assert frame["t_tag"][1].to_list() == ["abs-year-in", "", "", "", ""]


def test_readers_accept_byte_order_mark_and_crlf(write_tiny_dataset):
    dataset_directory = write_tiny_dataset()
    expected_records = list(read_records(dataset_directory))
    path = dataset_directory / "train.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert list(read_records(dataset_directory)) == expected_records
    assert load(dataset_directory).equals(build_records_frame(expected_records))


def test_record_frame_builder_reduces_bounded_batches_in_order(monkeypatch):
    monkeypatch.setattr("generator.storage.record_frames.ROWS_PER_BATCH", 2)
    builder = RecordFrameBuilder(
        ["id", "answer"], lambda batch: batch.with_columns(batch_size=batch.height)
    )
    for parsed_record in ({"id": "a", "answer": [1.0]}, {"id": "b"}, {"id": "c", "answer": []}):
        builder.add_record(parsed_record)
    assert builder.build_frame().rows() == [("a", "[1.0]", 2), ("b", None, 2), ("c", "[]", 1)]
