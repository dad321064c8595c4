"""Describe a composed template's admissions in English, with a mask for each clause."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from templates.common.placeholders import MASK_PATTERN
from templates.composition.clauses import Clause
from templates.composition.structures import Structure
from templates.language.model import MIN_CRITERIA
from templates.language.wordings import Wording

COHORT_SLOT = "criteria"
WORDING_COUNT = 6
MAX_CRITERIA_IN_ONE_SENTENCE = 3
_MAX_CLAUSES_IN_OPENING = 2
# Every third wording is held out of train, and so are the phrases at those indices.
_OPENINGS = ("Consider", "Look at", "Take", "I'm reviewing", "Start with", "Focus on")
_CONTINUATIONS = (
    ("Keep only those with", "noun"),
    ("Narrow that to those with", "noun"),
    ("Only include those where the patient", "did"),
    ("I only want the ones with", "noun"),
    ("Limit them to those where the patient", "did"),
    ("Restrict it to stays with", "noun"),
)


class CohortDescriber:
    """Builds the phrases that replace a measure's masks for its cohort."""

    def __init__(self, clause_by_slot: Mapping[str, Clause], structure: Structure) -> None:
        blocks, self._is_about_patient = structure.blocks, structure.measure.spec.is_about_patient
        positions = {
            name: blocks.criteria[clause.criterion_id].spec.position
            for name, clause in clause_by_slot.items()
        }
        self._mask_by_position = {
            position: f"{{{name}.noun}}" for name, position in positions.items()
        }
        self._clause_by_slot, self._blocks = clause_by_slot, blocks

        def get_sort_key(name: str) -> tuple[bool, ...]:
            # A timing or a "no" could be read as applying to the neighbouring phrase too. So
            # timed events precede untimed ones, and anchored and negated clauses come last.
            clause = clause_by_slot[name]
            is_event = blocks.criteria[clause.criterion_id].spec.event is not None
            return clause.quantifier == "no", bool(clause.anchor_id), is_event, not clause.timing

        names = (name for name, position in positions.items() if position == "clause")
        self._clause_names = sorted(names, key=get_sort_key)

    def build_wordings(self, measure_wordings: Sequence[Wording]) -> tuple[Wording, ...]:
        """Return the measure's wordings for this cohort. Only a long one has an introduction."""
        criterion_count = sum(len(clause.criterion_ids) for clause in self._clause_by_slot.values())
        introduced = [w for w in measure_wordings if f"{{{COHORT_SLOT}.intro}}" in w.text]
        if criterion_count > MAX_CRITERIA_IN_ONE_SENTENCE and introduced:
            measure_wordings = [introduced[i % len(introduced)] for i in range(WORDING_COUNT)]
        elif criterion_count == MIN_CRITERIA and len(introduced) < len(measure_wordings):
            measure_wordings = [w for w in measure_wordings if w not in introduced]
        return tuple(
            replace(
                wording,
                text=self._fill_wording(wording.text, index),
                para_type="variant" if index else "template",
            )
            for index, wording in enumerate(measure_wordings)
        )

    def _fill_wording(self, text: str, index: int) -> str:
        relative_clause = self._format_relative(self._clause_names, index)
        phrase_by_mask = {
            COHORT_SLOT: f"{self._format_subject()} {relative_clause}",
            f"{COHORT_SLOT}.intro": self._format_introduction(index),
            f"{COHORT_SLOT}.patients_had": self._format_patient_sentence(),
        }
        return MASK_PATTERN.sub(lambda match: phrase_by_mask.get(match[1], match[0]), text)

    def _format_admissions(self, noun: str) -> str:
        get_mask = self._mask_by_position.get
        return _join_words(get_mask("before_admissions"), noun, get_mask("after_admissions"))

    def _format_patients(self) -> str:
        get_mask = self._mask_by_position.get
        return _join_words(get_mask("patients", "patients"), get_mask("after_patients"))

    def _format_subject(self) -> str:
        patients = self._format_patients()
        admissions = self._format_admissions("admissions")
        preposition = "among" if "after_admissions" in self._mask_by_position else "of"
        return admissions if patients == "patients" else f"{admissions} {preposition} {patients}"

    def _format_patient_sentence(self) -> str:
        clauses = self._format_list(self._clause_names, "noun")
        return (
            f"{self._format_patients()} had {self._format_admissions('admissions')} with {clauses}"
        )

    def _format_introduction(self, index: int) -> str:
        names = self._clause_names
        split_index = len(names) if len(names) <= _MAX_CLAUSES_IN_OPENING else len(names) // 2
        opening = _OPENINGS[index % len(_OPENINGS)]
        if later_names := names[split_index:]:
            continuation, form = _CONTINUATIONS[index % len(_CONTINUATIONS)]
            first_clauses = self._format_list(names[:split_index], "noun")
            return (
                f"{opening} {self._format_subject()} with {first_clauses}. "
                f"{continuation} {self._format_list(later_names, form)}."
            )
        return f"{opening} {self._format_subject()} {self._format_relative(names, index)}."

    def _format_relative(self, names: Sequence[str], index: int) -> str:
        if index % 2 and not (self._is_about_patient or self._mask_by_position):
            return f"where the patient {self._format_list(names, 'did')}"
        return f"with {self._format_list(names, 'noun')}"

    def _repeats_verb(self, names: Sequence[str]) -> bool:
        """Return whether the `did` forms would be like "had X and had Y"."""
        verbs = []
        for clause in map(self._clause_by_slot.__getitem__, names):
            did = self._blocks.criteria[clause.criterion_id].spec.words.did
            if clause.quantifier != "no":
                verbs.append(did.split()[0] if did and not clause.quantifier else "had")
        return len(set(verbs)) < len(verbs)

    def _format_list(self, names: Sequence[str], form: str) -> str:
        has_anchor = any(self._clause_by_slot[name].anchor_id for name in names)
        if form == "did" and (self._repeats_verb(names) or (has_anchor and len(names) > 1)):
            return f"had {self._format_list(names, 'noun')}"
        masks_by_group: dict[str, list[str]] = {"": [], "anchored": [], "no": []}
        for name in names:
            clause = self._clause_by_slot[name]
            group = "no" if clause.quantifier == "no" else "anchored" if clause.anchor_id else ""
            masks_by_group[group].append(f"{{{name}.{form}}}")
        plain, anchored, absent = map(_join_phrases, masks_by_group.values())
        present = ", plus ".join(filter(None, (plain, anchored)))
        is_compound = len(names) > _MAX_CLAUSES_IN_OPENING or anchored
        return (", but " if is_compound else " but ").join(filter(None, (present, absent)))


def _join_words(*words: str | None) -> str:
    return " ".join(filter(None, words))


def _join_phrases(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))
