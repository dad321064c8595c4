"""Balancing: apply the rules Every part matters and Balanced answers to a stream.

Candidates are admitted in order, and each decision depends only on earlier candidates. Every prefix
of a stream is therefore balanced, and the size of a batch changes nothing.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from stages.common.drop_reasons import (
    DROP_DOMINANT_ANSWER,
    DROP_OVER_CAP,
    DROP_SMALL_COUNT,
    DROP_SURVIVING_MUTANT,
)

SMALL_COUNT_LIMIT = 2  # a cohort count below this is small
QUESTIONS_PER_SMALL_COUNT = 5

# (row, answer, survivor_mask, is_small_count, stratum, cap_key). It is a plain tuple because one is
# created for every valid candidate.
type BalancingCandidate = tuple[int, Hashable, int, bool, int, int]


@dataclass
class AnswerBalancer:
    """Decides which valid candidates enter one stream.

    An open question is accepted if no mutant has its answer. A yes and a no are accepted as a pair
    if no mutant has the answer of both, because dropping a filter cannot turn a yes into a no.

    Attributes:
        is_boolean: Whether the template asks yes/no questions.
        cap: The maximum number of candidates with one cap key, if the template sets it.
        max_survivor_count: How many mutants may survive a question or a pair. See `relax_limit`.
        priority_mask: The mutants that may survive only if no number of other survivors helps.
        optional_mask: The mutants that may always survive.
        is_strict: Whether `relax_limit` has no effect.
        kept_rows: The rows of the accepted candidates, in stream order.
        drop_counts: The number of rejected candidates by reason.
        answer_counts: The number of accepted open questions by answer.
        inseparable_mask: The mutants that survived an accepted question or pair.
    """

    is_boolean: bool
    cap: int | None = None
    max_survivor_count: int = 0
    priority_mask: int = 0
    optional_mask: int = 0
    is_strict: bool = False
    kept_rows: list[int] = field(default_factory=list, init=False)
    drop_counts: Counter[str] = field(default_factory=Counter, init=False)
    answer_counts: dict[Hashable, int] = field(default_factory=dict, init=False)
    inseparable_mask: int = field(default=0, init=False)
    _count_by_cap_key: Counter[int] = field(default_factory=Counter, init=False)
    _small_count_total: int = field(default=0, init=False)
    # The (row, cap key) pairs that wait for the opposite answer, by (stratum, is_yes) and then by
    # survivor mask.
    _unpaired: dict[tuple[int, bool], dict[int, deque[tuple[int, int]]]] = field(
        default_factory=lambda: defaultdict(dict), init=False
    )
    # The (row, survivor mask) pairs that were rejected for repeating the stream's only answer.
    _repeated_answers: list[tuple[int, int]] = field(default_factory=list, init=False)

    @property
    def unpaired_count(self) -> int:
        """The number of yes/no candidates that still wait for the opposite answer."""
        return sum(len(queue) for queues in self._unpaired.values() for queue in queues.values())

    def admit_candidates(self, candidates: Iterable[BalancingCandidate]) -> None:
        """Accept or drop each candidate in order. A yes and a no are paired within a stratum."""
        admit = self._admit_boolean_candidate if self.is_boolean else self._admit_open_candidate
        for candidate in candidates:
            if self.cap and self._count_by_cap_key[candidate[-1]] >= self.cap:
                self.drop_counts[DROP_OVER_CAP] += 1
            elif drop_reason := admit(*candidate):
                self.drop_counts[drop_reason] += 1

    def relax_limit(self, candidates: Sequence[BalancingCandidate]) -> AnswerBalancer:
        """Return a new balancer that allows the fewest survivors with which it accepts a candidate.

        `candidates` are all that this balancer was offered, and it must have accepted none. If
        surviving mutants are not the reason, it is returned itself.
        """
        if self.is_strict:
            return self
        most_survivors = max(
            (self._count_survivors(mask) for _, _, mask, *_ in candidates), default=0
        )
        for survivor_count in range(1, most_survivors + 1):
            relaxed = replace(self, max_survivor_count=survivor_count)
            relaxed.admit_candidates(candidates)
            if relaxed.kept_rows:
                return relaxed
        return self

    def finalize(self) -> None:
        """End an exhausted stream. If the data offered only one answer, accept its repeats."""
        if len(self.answer_counts) == 1 and not self.cap:
            for row, survivor_mask in self._repeated_answers:
                self._accept_row(row, survivor_mask, cap_key=0)
            self.drop_counts[DROP_DOMINANT_ANSWER] -= len(self._repeated_answers)
        self._repeated_answers = []

    def _count_survivors(self, mask: int) -> int:
        """Count the bits of `mask`. One of `priority_mask` outweighs all the bits below it."""
        return (mask & ~self.optional_mask).bit_count() + (mask & self.priority_mask).bit_length()

    def _admit_open_candidate(
        self,
        row: int,
        answer: Hashable,
        survivor_mask: int,
        is_small_count: bool,
        _stratum: int,
        cap_key: int,
    ) -> str | None:
        """Accept the candidate and return None, or return its drop reason."""
        if self._count_survivors(survivor_mask) > self.max_survivor_count:
            return DROP_SURVIVING_MUTANT
        kept_count = len(self.kept_rows)
        max_small_count_total = (kept_count + 1) // QUESTIONS_PER_SMALL_COUNT
        if is_small_count and self._small_count_total >= max_small_count_total:
            return DROP_SMALL_COUNT
        answer_count = self.answer_counts.get(answer, 0)
        if 2 * answer_count > kept_count:
            if len(self.answer_counts) == 1:
                self._repeated_answers.append((row, survivor_mask))
            return DROP_DOMINANT_ANSWER
        self.answer_counts[answer] = answer_count + 1
        self._small_count_total += is_small_count
        self._accept_row(row, survivor_mask, cap_key)
        return None

    def _admit_boolean_candidate(
        self,
        row: int,
        answer: Hashable,
        survivor_mask: int,
        _is_small_count: bool,
        stratum: int,
        cap_key: int,
    ) -> None:
        """Pair the candidate with the longest-waiting one of a fitting type, or queue it."""
        is_yes = bool(answer)
        for other_mask, queue in self._unpaired[stratum, not is_yes].items():
            pair_mask = survivor_mask & other_mask
            if self._count_survivors(pair_mask) > self.max_survivor_count:
                continue
            while self.cap and queue and self._exceeds_cap(queue[0][1], cap_key):
                queue.popleft()
                self.drop_counts[DROP_OVER_CAP] += 1
            if queue:
                other_row, other_cap_key = queue.popleft()
                self._accept_row(other_row, pair_mask, other_cap_key)
                self._accept_row(row, pair_mask, cap_key)
                return
        self._unpaired[stratum, is_yes].setdefault(survivor_mask, deque()).append((row, cap_key))

    def _exceeds_cap(self, cap_key: int, partner_cap_key: int) -> bool:
        assert self.cap
        return self._count_by_cap_key[cap_key] + 1 + (cap_key == partner_cap_key) > self.cap

    def _accept_row(self, row: int, survivor_mask: int, cap_key: int) -> None:
        self.kept_rows.append(row)
        self.inseparable_mask |= survivor_mask
        if self.cap:
            self._count_by_cap_key[cap_key] += 1
