import polars as pl
import pytest

from stages.common.drop_reasons import DROP_SMALL_COUNT, DROP_SURVIVING_MUTANT
from stages.sampling.balancing import AnswerBalancer
from stages.sampling.stream import CANDIDATES_BEFORE_RELAXATION, Stream

YES, NO = 1, 0


def build_candidates(answers_and_masks, is_small=lambda answer: False):
    return [
        (row, answer, mask, is_small(answer), 0, 0)
        for row, (answer, mask) in enumerate(answers_and_masks)
    ]


def test_open_question_needs_every_mutant_to_differ():
    balancer = AnswerBalancer(is_boolean=False)
    balancer.admit_candidates(build_candidates([("a", 0b01), ("b", 0), ("c", 0b10), ("d", 0)]))
    assert balancer.kept_rows == [1, 3]
    assert balancer.drop_counts == {DROP_SURVIVING_MUTANT: 2}


def test_yes_is_paired_with_a_no_that_its_surviving_mutants_fail():
    balancer = AnswerBalancer(is_boolean=True)
    balancer.admit_candidates(build_candidates([(YES, 0b011), (NO, 0b001), (NO, 0b100)]))
    assert (balancer.kept_rows, balancer.unpaired_count) == ([0, 2], 1)


def test_cap_counts_only_accepted_yes_no_questions():
    balancer = AnswerBalancer(is_boolean=True, cap=2)
    rows = [(NO, 1), (NO, 1), (YES, 1), (NO, 0), (YES, 0)]
    balancer.admit_candidates(build_candidates(rows))
    assert balancer.kept_rows == [2, 3]


def test_every_prefix_has_few_small_counts():
    counts = [1, 0, 2, 3, 4, 5, 1, 0, 6]
    balancer = AnswerBalancer(is_boolean=False)
    balancer.admit_candidates(build_candidates([(c, 0) for c in counts], lambda count: count < 2))
    assert [counts[row] for row in balancer.kept_rows] == [2, 3, 4, 5, 1, 6]
    assert balancer.drop_counts == {DROP_SMALL_COUNT: 3}


@pytest.mark.parametrize("batch_size", [7, CANDIDATES_BEFORE_RELAXATION, 10_000])
def test_stream_relaxes_to_the_fewest_survivors_in_any_batch_size(batch_size):
    count = CANDIDATES_BEFORE_RELAXATION + 20
    masks = [0b100 if row % 2 else 0b011 for row in range(count)] + [0]
    candidates = build_candidates(enumerate(masks))
    stream = Stream(AnswerBalancer(is_boolean=False))
    for start in range(0, len(candidates), batch_size):
        batch = candidates[start : start + batch_size]
        stream.offer_candidates(pl.DataFrame({"row": range(len(batch))}), batch)
    assert stream.balancer.kept_rows == [*range(1, count, 2), count]
    assert stream.balancer.inseparable_mask == 0b100


def test_relaxation_allows_all_other_survivors_before_a_priority_mutant():
    candidates = build_candidates([("a", 0b100), ("b", 0b011)])
    balancer = AnswerBalancer(is_boolean=False, priority_mask=0b100)
    assert balancer.relax_limit(candidates).kept_rows == [1]
    assert balancer.relax_limit(candidates[:1]).kept_rows == [0]


def test_optional_mutant_survives_without_relaxation_and_is_recorded():
    balancer = AnswerBalancer(is_boolean=True, optional_mask=0b01)
    balancer.admit_candidates(build_candidates([(YES, 0b11), (NO, 0b11), (NO, 0b01)]))
    assert (balancer.kept_rows, balancer.inseparable_mask) == ([0, 2], 0b01)
