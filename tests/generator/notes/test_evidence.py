from generator.notes.evidence import find_answer_spans


def test_find_answer_spans_joins_discontinuous_spans_in_order():
    spans = [{"text": text} for text in ("Hepatitis", "fever", "C")]
    assert find_answer_spans("Hepatitis C", spans) == [spans[0], spans[2]]
    assert find_answer_spans("C Hepatitis", spans) is None
