"""The closed grammar of `func_vqa` questions, in which each meaning has one canonical sentence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from templates.vqa.phrases import GROUP_PHRASE_BY_CODE, get_synonyms

SUBJECT_FORMAT_BY_COMBINATOR = {
    "one": "{}",
    "both": "both {} and {}",
    "either": "either {} or {}",
    "but_not": "{} but not {}",
}
REGION_FORMAT_BY_COMBINATOR = {
    "one": " in the {}",
    "both": " in both the {} and the {}",
    "either": " in either the {} or the {}",
    "but_not": " in the {} but not in the {}",
}
SENTENCE_BY_FORM = {
    "shows": "Does the image show {subject}{location}?",
    "findings": "Which {targets} does the image show{location}?",
    "regions": "Which regions show {subject}?",
    "absent_findings": "Which {targets} does the image not show{location}?",
    "clear_regions": "Which regions do not show {subject}?",
    "which_finding": "Which of {targets} does the image show{location}?",
    "which_region": "Which of {regions} shows {subject}?",
    "wide_heart": "Is the heart wider than half of the thorax?",
    "wide_mediastinum": "Is the upper mediastinum wider than a third of the thorax?",
    "ap": "Is the view AP?",
    "pa": "Is the view PA?",
    "view": "What is the view?",
    "which_view": "Which of AP and PA is the view?",
    "f": "Is the patient female?",
    "m": "Is the patient male?",
    "sex": "What is the sex of the patient?",
    "which_sex": "Which of female and male is the patient?",
}
FINDING_LIST_FORMS = ("findings", "absent_findings")
TARGET_PLACEHOLDER, REGION_PLACEHOLDER = "\0", "\1"
_PLACEHOLDER_PATTERN = re.compile(f"[{TARGET_PLACEHOLDER}{REGION_PLACEHOLDER}]")
_AUXILIARY_VERB_PATTERN = re.compile(
    r"\s*(is|are|was|were|do|does|did|has|have|can|could|would)\b", re.IGNORECASE
)
# A question with "or" asks for a choice, unless it asks whether either alternative is present.
_CHOICE_QUESTION_PATTERN = re.compile(
    r"(?!\s*does the image show|.*\b(either|any)\b).*\bor\b", re.IGNORECASE | re.DOTALL
)

# The placeholders of a sentence pattern in order, each with the phrase that it matches.
_PlaceholderMatches = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class FindingGroup:
    """A group of findings, identified by a key of `GROUP_PHRASE_BY_CODE`."""

    code: str


FindingOrGroup = str | FindingGroup  # a string is the name of a finding


@dataclass(frozen=True)
class StructuredQuestion:
    """The meaning of a `func_vqa` question. `str()` returns its sentence.

    `form` is a key of `SENTENCE_BY_FORM`. The targets are the findings or groups that the question
    is about. A combinator says how two targets, or two regions, are combined.
    """

    form: str
    targets: tuple[FindingOrGroup, ...] = ()
    regions: tuple[str, ...] = ()
    target_combinator: str = "one"
    region_combinator: str = "one"

    def __str__(self) -> str:
        target_phrases, subject_phrases = [], []
        for target in self.targets:
            if isinstance(target, FindingGroup):
                phrase = GROUP_PHRASE_BY_CODE.get(target.code, target.code)
                target_phrases.append(phrase)
                subject_phrases.append(f"any {phrase}")
            else:
                target_phrases.append(target)
                subject_phrases.append(target)
        subject = location = ""
        if self.targets:
            subject = SUBJECT_FORMAT_BY_COMBINATOR[self.target_combinator].format(*subject_phrases)
        if self.regions:
            location = REGION_FORMAT_BY_COMBINATOR[self.region_combinator].format(*self.regions)
        return SENTENCE_BY_FORM[self.form].format(
            subject=subject,
            location=location,
            targets=" and ".join(target_phrases),
            regions=" and ".join(f"the {region}" for region in self.regions),
        )


def is_yes_no_question(text: str) -> bool:
    """Return whether `text`, which need not be in the grammar, asks for yes or no."""
    return bool(_AUXILIARY_VERB_PATTERN.match(text)) and not _CHOICE_QUESTION_PATTERN.match(text)


def build_question_structures() -> list[StructuredQuestion]:
    """Return every sentence structure, with placeholders for its targets and regions."""
    one_target, one_region = (TARGET_PLACEHOLDER,), (REGION_PLACEHOLDER,)
    subjects = []
    locations: list[tuple[str, tuple[str, ...]]] = [("one", ())]  # the whole image
    for combinator, subject_format in SUBJECT_FORMAT_BY_COMBINATOR.items():
        operand_count = subject_format.count("{}")
        subjects.append((combinator, one_target * operand_count))
        locations.append((combinator, one_region * operand_count))
    return [
        *(
            StructuredQuestion("shows", targets, regions, target_combinator, region_combinator)
            for target_combinator, targets in subjects
            for region_combinator, regions in locations
        ),
        *(
            StructuredQuestion("findings", targets, regions, region_combinator=combinator)
            for targets in (one_target, one_target * 2)
            for combinator, regions in locations
        ),
        *(
            StructuredQuestion("regions", targets, target_combinator=combinator)
            for combinator, targets in subjects
        ),
        StructuredQuestion("absent_findings", one_target),
        StructuredQuestion("absent_findings", one_target, one_region),
        StructuredQuestion("clear_regions", one_target),
        *(
            StructuredQuestion("which_finding", one_target * 2, regions, "one", combinator)
            for combinator, regions in locations
        ),
        *(
            StructuredQuestion("which_region", targets, one_region * 2, combinator)
            for combinator, targets in subjects
        ),
        *(
            StructuredQuestion(form)
            for form, sentence in SENTENCE_BY_FORM.items()
            if "{" not in sentence
        ),
    ]


class VqaGrammar:
    """A parser for the questions about the given findings and regions.

    It ignores case, spacing and the final question mark. It also accepts the phrases that questions
    use for a name, such as "a pacemaker" for `cardiac pacer and wires`.
    """

    def __init__(self, findings: Iterable[str], regions: Iterable[str]) -> None:
        self.findings, self.regions = sorted(set(findings)), sorted(set(regions))
        self._finding_by_phrase: dict[str, FindingOrGroup] = {**_index_by_phrase(self.findings)}
        self._region_by_phrase = _index_by_phrase(self.regions)
        self._group_by_phrase: dict[str, FindingOrGroup] = {
            phrase: FindingGroup(code)
            for code in GROUP_PHRASE_BY_CODE
            for phrase in get_synonyms(code)
        }
        self._subject_by_phrase = {
            f"any {phrase}": group for phrase, group in self._group_by_phrase.items()
        } | self._finding_by_phrase
        self._structure_patterns = [
            (structure, _normalize_text(str(structure)).rstrip("?"))
            for structure in build_question_structures()
        ]

    def parse_question(self, text: str) -> StructuredQuestion | None:
        """Return the meaning of `text`, or None if it is not in the grammar or is ambiguous.

        It can be ambiguous only if names contain words of the grammar, such as "and".
        """
        normalized_text = _normalize_text(text).removesuffix("?").rstrip()
        meanings = []
        for structure, pattern in self._structure_patterns:
            target_by_phrase = self._get_allowed_targets(structure.form)
            for matches in self._match_placeholders(pattern, normalized_text, target_by_phrase):
                targets, regions = [], []
                for placeholder, phrase in matches:
                    if placeholder == TARGET_PLACEHOLDER:
                        targets.append(target_by_phrase[phrase])
                    else:
                        regions.append(self._region_by_phrase[phrase])
                meanings.append(replace(structure, targets=tuple(targets), regions=tuple(regions)))
        return meanings[0] if len(meanings) == 1 else None

    def _get_allowed_targets(self, form: str) -> dict[str, FindingOrGroup]:
        """Return the targets that a sentence of `form` can name, by phrase."""
        if form in FINDING_LIST_FORMS:
            return self._group_by_phrase
        return self._finding_by_phrase if form == "which_finding" else self._subject_by_phrase

    def _match_placeholders(
        self, pattern: str, text: str, target_by_phrase: dict[str, FindingOrGroup]
    ) -> list[_PlaceholderMatches]:
        """Return every way to fill the placeholders of `pattern` so that it equals `text`."""
        if not (match := _PLACEHOLDER_PATTERN.search(pattern)):
            return [()] if pattern == text else []
        if not text.startswith(pattern[: match.start()]):
            return []
        placeholder = match[0]
        remaining_pattern, text = pattern[match.end() :], text[match.start() :]
        phrases = target_by_phrase if placeholder == TARGET_PLACEHOLDER else self._region_by_phrase
        phrase_ends = [len(text)]
        if remaining_pattern:
            phrase_ends = [boundary.start() for boundary in re.finditer(" |$", text)]
        return [
            ((placeholder, text[:end]), *matches)
            for end in phrase_ends
            if text[:end] in phrases
            for matches in self._match_placeholders(remaining_pattern, text[end:], target_by_phrase)
        ]


def _index_by_phrase(names: list[str]) -> dict[str, str]:
    """Return `names` by their normalized phrases. A name takes precedence over a synonym."""
    name_by_synonym = {
        _normalize_text(phrase): name for name in names for phrase in get_synonyms(name)
    }
    return name_by_synonym | {_normalize_text(name): name for name in names}


def _normalize_text(text: str) -> str:
    return " ".join(text.lower().split())
