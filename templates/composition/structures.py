"""The structure of a composed template: its id, which ones are valid, and a seeded draw of them."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from templates.common.errors import EhrqaError
from templates.common.suggestions import format_suggestion
from templates.composition.blocks import Blocks, CriterionBlock, MeasureBlock
from templates.composition.clauses import AFTER, TIMINGS, Clause, Quantifier
from templates.language.loader import COMPOSED_PREFIX, Template
from templates.language.model import MAX_CRITERIA, MIN_CRITERIA, Criterion, Measure

MAX_ABSENT_CLAUSES = 2
MAX_TIMED_CLAUSES = 2
MAX_USES_PER_CRITERION = 2
# The chance of each number of criteria, from `MIN_CRITERIA` to `MAX_CRITERIA`.
_SIZE_WEIGHTS = (6, 8, 3, 1)
_PLAIN_CLAUSE_WEIGHT = 2  # against 1 for all other clauses of the criterion together


@dataclass(frozen=True)
class Structure:
    """A measure and its clauses, in the order of their `str`."""

    measure: MeasureBlock
    clauses: tuple[Clause, ...]
    blocks: Blocks

    @property
    def id(self) -> str:
        """The template's id, which states the whole structure."""
        return f"{COMPOSED_PREFIX}{self.measure.spec.id}.{'+'.join(map(str, self.clauses))}"

    @property
    def criterion_ids(self) -> list[str]:
        """The criterion of each clause, and each anchor."""
        return [name for clause in self.clauses for name in clause.criterion_ids]

    def build_template(self) -> Template:
        """Return the template, which `compile_template` compiles like any other."""
        family = self.measure.template.family.model_copy(
            update={"id": f"{COMPOSED_PREFIX}{self.measure.spec.id}.{{{{ criteria }}}}"}
        )
        return replace(self.measure.template, id=self.id, family=family, structure=self)

    def find_violation(self) -> str | None:
        """Return why no question should have this structure, or None if it is valid."""
        measure, counts = self.measure.spec, Counter(self.criterion_ids)
        positions = [self.blocks.criteria[name].spec.position for name in counts.elements()]
        placed = [position for position in positions if position != "clause"]
        absent_count = sum(clause.quantifier == "no" for clause in self.clauses)
        if not MIN_CRITERIA <= counts.total() <= measure.max_criteria:
            return f"the measure takes {MIN_CRITERIA} to {measure.max_criteria} criteria"
        specs: list[Measure | Criterion] = [self.blocks.criteria[name].spec for name in counts]
        for spec in (measure, *specs):
            if excluded := counts.keys() & set(spec.without):
                return f"'{spec.id}' cannot be combined with '{min(excluded)}'"
        if measure.is_about_patient and {"patients", "after_patients"} & set(placed):
            return "a question about one patient cannot describe the patient"
        if len(set(placed)) < len(placed):
            return "two criteria have the same position in the sentence"
        for name, count in counts.items():
            if count > (MAX_USES_PER_CRITERION if self.blocks.criteria[name].spec.concepts else 1):
                return f"it uses the criterion '{name}' too often"
        if absent_count > MAX_ABSENT_CLAUSES:
            return f"over {MAX_ABSENT_CLAUSES} criteria are negated"
        if absent_count + len(placed) == len(positions):
            return "it needs a criterion that is neither negated nor part of the subject"
        if sum(bool(clause.timing) for clause in self.clauses) > MAX_TIMED_CLAUSES:
            return f"over {MAX_TIMED_CLAUSES} criteria are timed"
        if sum(bool(clause.anchor_id) for clause in self.clauses) > 1:
            return "two criteria are timed after others"
        return None


def list_clauses(block: CriterionBlock, blocks: Blocks) -> list[Clause]:
    """Return the clauses for which the criterion has words. The first is the plain one."""
    spec = block.spec
    words_by_quantifier: dict[Quantifier, str | None] = {
        "": spec.words.noun,
        "no": spec.words.none,
        "repeated": spec.words.repeated,
    }
    anchor_ids = [
        name
        for name, other in blocks.criteria.items()
        if other.spec.words.anchor and name != spec.id
    ]
    clauses = []
    for quantifier, words in words_by_quantifier.items():
        if not words:
            continue
        clauses.append(Clause(spec.id, quantifier))
        for name, timing in TIMINGS.items():
            if spec.event and name in spec.timings and quantifier in timing.quantifiers:
                anchors = anchor_ids if name == AFTER else [""]
                clauses += [Clause(spec.id, quantifier, name, anchor) for anchor in anchors]
    return clauses


@lru_cache(maxsize=1)
def _index_clauses(criteria: tuple[CriterionBlock, ...]) -> dict[str, Clause]:
    blocks = Blocks({block.spec.id: block for block in criteria}, {}, {})
    return {str(clause): clause for block in criteria for clause in list_clauses(block, blocks)}


def parse_structure(template_id: str, blocks: Blocks) -> Structure:
    """Return the structure that `template_id` states. Raises `EhrqaError` if it is not valid."""
    measure_id, _, clause_list = template_id.removeprefix(COMPOSED_PREFIX).partition(".")
    if measure_id not in blocks.measures:
        hint = format_suggestion(measure_id, blocks.measures)
        raise EhrqaError(f"{template_id}: unknown measure '{measure_id}'. {hint}")
    clause_by_text = _index_clauses(tuple(blocks.criteria.values()))
    clauses = []
    for text in sorted(clause_list.split("+")):
        if text not in clause_by_text:
            hint = format_suggestion(text, clause_by_text)
            raise EhrqaError(f"{template_id}: unknown criterion '{text}'. {hint}")
        clauses.append(clause_by_text[text])
    structure = Structure(blocks.measures[measure_id], tuple(clauses), blocks)
    if violation := structure.find_violation():
        raise EhrqaError(f"{template_id}: {violation}.")
    return structure


def iter_random_structures(
    blocks: Blocks, measures: Sequence[MeasureBlock], clauses: Sequence[Clause], seed: int
) -> Iterator[Structure | None]:
    """Yield an endless, seeded sequence of draws. An invalid draw is None, and draws may repeat."""
    generator = random.Random(f"composed {seed}")
    modified_counts = Counter(c.criterion_id for c in clauses if c != Clause(c.criterion_id))
    clause_weights = [
        blocks.criteria[clause.criterion_id].spec.weight
        * (
            _PLAIN_CLAUSE_WEIGHT
            if clause == Clause(clause.criterion_id)
            else 1 / modified_counts[clause.criterion_id]
        )
        for clause in clauses
    ]
    measure_weights = [measure.spec.weight for measure in measures]
    while True:
        (measure,) = generator.choices(measures, measure_weights)
        (size,) = generator.choices(range(MIN_CRITERIA, MAX_CRITERIA + 1), _SIZE_WEIGHTS)
        drawn: list[Clause] = []
        while sum(len(clause.criterion_ids) for clause in drawn) < size:
            drawn += generator.choices(clauses, clause_weights)
        structure = Structure(measure, tuple(sorted(drawn, key=str)), blocks)
        yield None if structure.find_violation() else structure
