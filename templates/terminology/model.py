"""The data model of a concept file. docs/guides/clinical-concepts.md explains every key."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from templates.common.yaml_file import StrictModel
from templates.language.model import StringList
from templates.terminology.icd import expand_code_range
from templates.terminology.tokens import tokenize_name

DRUG_KIND = "drug"
DIAGNOSIS_KIND = "diagnosis"
_KIND_BY_KEY = {
    **dict.fromkeys(("ingredients", "routes"), DRUG_KIND),
    **dict.fromkeys(("icd9", "icd10"), DIAGNOSIS_KIND),
}
_CODE_START_BY_SYSTEM = {"icd9": re.compile(r"[\dve]"), "icd10": re.compile(r"[a-z]")}


def _validate_term(term: str) -> str:
    if not tokenize_name(term):
        raise ValueError(f"'{term}' has no letter or digit")
    return term


def _validate_phrase(phrase: str) -> str:
    if re.search(r"[{}\x00-\x1f]", phrase.strip()):
        raise ValueError(f"{phrase!r} is printed in questions, so it cannot have {{, }} or a break")
    return " ".join(_validate_term(phrase).split())


def _validate_code_range(text: str) -> str:
    expand_code_range(text)
    return text


def _to_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else [] if value is None else value


Phrase = Annotated[str, AfterValidator(_validate_phrase)]
TermList = Annotated[
    list[Annotated[str, AfterValidator(_validate_term)]], BeforeValidator(_to_list)
]
CodeList = Annotated[
    list[Annotated[str, AfterValidator(_validate_code_range)]], BeforeValidator(_to_list)
]


class Members(StrictModel):
    """The ways to name the members of a concept. A row needs to match only one of them."""

    names: TermList = []  # whole names
    terms: TermList = []  # words or phrases within a name; `*` stands for any letters
    ingredients: TermList = []
    icd9: CodeList = []  # prefixes, or ranges of prefixes
    icd10: CodeList = []
    concepts: StringList = []  # other concepts of the same kind

    @property
    def has_direct_members(self) -> bool:
        """Whether a key other than `concepts` names a member."""
        return any(getattr(self, key) for key in Members.model_fields if key != "concepts")

    @model_validator(mode="after")
    def _check_code_systems(self) -> Self:
        for system, start_pattern in _CODE_START_BY_SYSTEM.items():
            for text in getattr(self, system):
                if not start_pattern.match(text.strip().lower()):
                    raise ValueError(f"'{text}' under '{system}' is not a code of that system")
        return self


class Concept(Members):
    """A named set of the items of one kind."""

    kind: str
    category: str = "custom"
    aliases: Annotated[list[Phrase], BeforeValidator(_to_list)] = []  # default: the concept's name
    asked: bool = True  # if false, only a template that names the concept uses it
    borderline: Members = Members()
    keywords: TermList = []  # terms that make an otherwise unmatched name borderline
    excludes: TermList = []  # terms that rule a name out, unless `names` lists it
    routes: StringList = []  # types of route. The default is those that are systemic
    single_agent: bool = False  # if true, a drug with another ingredient is borderline
    units: StringList = []  # a row with another unit is borderline

    @model_validator(mode="after")
    def _check_members(self) -> Concept:
        if not (self.has_direct_members or self.concepts):
            raise ValueError(f"a concept needs one of the keys {', '.join(Members.model_fields)}")
        for key, kind in _KIND_BY_KEY.items():
            if self.kind != kind and (getattr(self, key) or getattr(self.borderline, key, None)):
                raise ValueError(f"'{key}' needs 'kind: {kind}', but the kind is '{self.kind}'")
        if self.kind == DRUG_KIND and self.units:
            raise ValueError("'units' does not apply to a drug. Remove it")
        return self


class RouteType(StrictModel):
    """A type of route, such as `intravenous`."""

    systemic: bool = True
    names: TermList = []  # the stored routes of this type
    forms: TermList = []  # terms in a drug's name that imply this type, such as "cream"


class ConceptFile(StrictModel):
    """One concept file. `concepts` is validated after `defaults` is applied to it."""

    source: str = ""  # the credit for its content
    defaults: dict[str, Any] = {}
    concepts: dict[Phrase, dict[str, Any]] = {}
    ingredients: dict[Phrase, TermList] = {}  # the brands and other spellings of each
    neutral_terms: TermList = []  # salts, forms, diluents and supplies
    abbreviations: dict[Phrase, Phrase] = {}  # neutral terms, each with its full form
    doubtful_terms: TermList = []  # terms that make a drug borderline at most, such as "placebo"
    needs_route: TermList = []  # ingredients that are often not systemic
    routes: dict[str, RouteType] = {}
