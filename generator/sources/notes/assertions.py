"""Check each entity's assertion against its sentence. A wrong "no" is worse than no question.

Annotators mark "no fever", "the fever resolved" and "no further fever" all as negated, but only
the first means that there was no fever. Some corpora mark no negation at all. These rules never
turn present into absent, or absent into present. An assertion that they cannot confirm becomes
`unclear`, and no question asks about it.
"""

import re
from functools import lru_cache

from generator.sources.notes.annotations import CONCEPT_TYPES, Assertion, Entity, Note
from generator.sources.notes.attribute_values import is_valid_value

MAX_CONTEXT_LENGTH = 250  # characters searched on each side of an entity
MAX_CUE_DISTANCE = 50  # characters searched before an entity for a hedge, intent or negation

# These relations restrict a negation: "no pain in the chest" and "no severe pain" do not mean
# that there was no pain.
QUALIFIER_RELATIONS = (
    "site", "severity", "detail", "size", "appearance", "lasts", "dose", "route",
)  # fmt: skip
HISTORY_TYPES = ("history", "family_history")


def _compile_verbose_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


SENTENCE_END_PATTERN = re.compile(r"[.;!?]\s|\n\s*\n")
LIST_ITEM_BREAK_PATTERN = re.compile(r"\n(?![a-z])")
NEGATION_CUE_PATTERN = _compile_verbose_pattern(r"""
    \b(no|not|never|neither|nor|without|denie[sd]|negative|absence|excluded|ruled\s+out
    |declined|refused)\b
""")
# The words that may directly precede a negated entity. Any other word restricts the negation, as
# in "no distant spread".
NEGATION_PREFIX_PATTERN = _compile_verbose_pattern(r"""
    (,|\b(no|neither|nor|or|and|without|denie[sd]|any|an?|for|excluded|out|have|had
    |(evidence|history|signs?|absence|symptoms?)\s+of|show|reveal|receive[d]?|given|require
    |undergo|take|declined|refused))\s*$
""")
NEGATION_SCOPE_END_PATTERN = _compile_verbose_pattern(r"""
    \s*($|[,.;)(]|(or|and|nor|but|was|were|is|are|on\s+exam\w*)\b)
""")
NEGATION_BEFORE_PATTERN = _compile_verbose_pattern(r"""
    \b(no|not|without|denie[sd]|negative\s+for|rule\s+out
    |(no|without)\s+(\w+\s+)?(evidence|history|signs?)\s+of)\s+(any\s+)?$
""")
NEGATION_AFTER_PATTERN = _compile_verbose_pattern(r"""
    \s+(was|were|is|are|has\s+been)\s+(absent|excluded|ruled\s+out|declined
    |(not|never)\s+(present|seen|found|noted|observed|detected|given|started|used|done|performed))
""")
TEMPORAL_QUALIFIER_PATTERN = _compile_verbose_pattern(r"""
    \b(resol|disappear|subsid|improv|recur|relaps|longer|further|again|anymore|new\b|other\b
    |additional|residual|remain|since|stop|discontinu|famil|initial|until|after|later|follow
    |post-?op|discharge|free\b|yet\b|prior\b|previous|continu|preced|recent|recover
    |at\s+th(e|at|is)\s+time|besides|except|apart\s+from|some\s+of)
""")
# "No surgical treatment" refers to one time or one complaint. Such notes often report an
# operation later.
GENERIC_TREATMENT_PATTERN = _compile_verbose_pattern(r"""
    (treatment|therapy|intervention|surgery|procedure|management)s?$
""")
HEDGE_BEFORE_PATTERN = _compile_verbose_pattern(r"""
    \b(suspect|suspici|possib|probabl|likely|presum|suggesti|differential
    |concern\w*\s+(for|about)|risk\s+of|prevent|to\s+exclude)[^,]{0,30}$
""")
INTENT_BEFORE_PATTERN = _compile_verbose_pattern(r"""
    \b(plan|recommend|schedul|offer|advis|propos|consider|await|refus|declin|candidate
    |prepared\s+for|instead\s+of)[^,]{0,30}$
""")
INTENT_AFTER_PATTERN = _compile_verbose_pattern(r"""
    \s+(was|were|is|are)\s+(also\s+|then\s+)?
    (planned|recommended|scheduled|offered|advised|proposed|considered|suggested|suspected|refused)
""")
FAMILY_MEMBER_PATTERN = _compile_verbose_pattern(r"""
    \b(family\s+history|mother|father|sister|brother|sibling|aunt|uncle|cousin
    |grand(mother|father|parent)|son|daughter|donor)s?\b
""")
ALLERGY_BEFORE_PATTERN = _compile_verbose_pattern(r"""
    allerg(ies|y)\s*:\s*[^:.\n]*$|allerg(ic|y|ies)\s+to\b[^.;\n]*$
""")


def resolve_assertions(note: Note) -> None:
    """Update the assertions of the entities of `note` in place.

    `negated` becomes `absent` or `unclear`. `present` becomes `unclear` or `allergy` if the
    surrounding text contradicts it.
    """
    qualified_entities = {link.head for link in note.links if link.relation in QUALIFIER_RELATIONS}
    mentions_allergy = "allerg" in note.text.lower()
    # `present` is only a default, except in i2b2 2010, whose annotators assert it of each problem.
    types_to_check = set(CONCEPT_TYPES) - ({"problem"} if note.format == "i2b2-2010" else set())
    # A drug may be given to prevent a problem, so the reason for a drug need not be present.
    doubtful_entities = {link.tail for link in note.links if link.relation == "reason"}
    # A treatment that was withheld may or may not have been given before.
    doubtful_entities |= {link.head for link in note.links if link.relation == "withheld_for"}
    doubtful_entities |= {
        entity
        for entity in note.entities
        if entity.type == "age" and not is_valid_value("age", entity.get_text(note.text))
    }
    for entity in note.entities:
        if entity.assertion == "negated":
            is_qualified = entity in qualified_entities
            is_absent = not is_qualified and _is_unambiguously_negated(note.text, entity)
            entity.assertion = "absent" if is_absent else "unclear"
        elif entity.assertion == "present" and entity in doubtful_entities:
            entity.assertion = "unclear"
        elif entity.assertion == "present" and entity.type in types_to_check:
            entity.assertion = _classify_present_entity(note.text, entity, mentions_allergy)
    _withhold_denied_histories(note)


def _withhold_denied_histories(note: Note) -> None:
    """Mark all history mentions of a type `unclear` if one is denied outside its span.

    Quoted alone, the "asthma" of "no family history of asthma" would state the opposite.
    """
    histories = [entity for entity in note.entities if entity.type in HISTORY_TYPES]
    denied_types = {
        entity.type
        for entity in histories
        if not NEGATION_CUE_PATTERN.search(entity.get_text(note.text))
        and (
            entity.assertion != "present"
            or NEGATION_CUE_PATTERN.search(_get_sentence_prefix(note.text, entity))
            or NEGATION_AFTER_PATTERN.match(note.text, entity.end)
        )
    }
    for entity in histories:
        if entity.type in denied_types:
            entity.assertion = "unclear"


def get_sentence_context(note_text: str, entity: Entity) -> tuple[str, str]:
    """Return the parts of the sentence of `entity` that precede it and that follow it."""
    following_text = note_text[entity.end : entity.end + MAX_CONTEXT_LENGTH]
    suffix = SENTENCE_END_PATTERN.split(following_text, maxsplit=1)[0]
    return _get_sentence_prefix(note_text, entity), suffix


def _get_preceding_text(note_text: str, entity: Entity) -> str:
    return note_text[max(0, entity.start - MAX_CONTEXT_LENGTH) : entity.start]


def _get_sentence_prefix(note_text: str, entity: Entity) -> str:
    return SENTENCE_END_PATTERN.split(_get_preceding_text(note_text, entity))[-1]


def _get_list_item_prefix(note_text: str, entity: Entity) -> str:
    """Return the sentence prefix of `entity`, starting no earlier than its list item.

    List items have no full stops, so a line continues the previous one only if it starts in lower
    case. The entity may start its line, so its first character takes part in the split.
    """
    extended_prefix = _get_sentence_prefix(note_text, entity) + note_text[entity.start]
    return LIST_ITEM_BREAK_PATTERN.split(extended_prefix)[-1][:-1]


def _is_unambiguously_negated(note_text: str, entity: Entity) -> bool:
    prefix, suffix = get_sentence_context(note_text, entity)
    if (
        TEMPORAL_QUALIFIER_PATTERN.search(prefix + " " + suffix)
        or FAMILY_MEMBER_PATTERN.search(prefix)
        or GENERIC_TREATMENT_PATTERN.search(entity.get_text(note_text))
    ):
        return False
    if not prefix.strip():
        return bool(NEGATION_AFTER_PATTERN.match(suffix))
    return bool(
        NEGATION_CUE_PATTERN.search(prefix)
        and NEGATION_PREFIX_PATTERN.search(prefix)
        and NEGATION_SCOPE_END_PATTERN.match(suffix)
    )


def _classify_present_entity(note_text: str, entity: Entity, mentions_allergy: bool) -> Assertion:
    if entity.type in ("drug", "treatment") and mentions_allergy:
        preceding_text = _get_preceding_text(note_text, entity)
        # The substring test is much faster than the pattern.
        if "allerg" in preceding_text.lower() and ALLERGY_BEFORE_PATTERN.search(preceding_text):
            return "allergy"
    is_uncertain = (
        _has_uncertainty_cue(_get_list_item_prefix(note_text, entity), entity.type)
        or INTENT_AFTER_PATTERN.match(note_text, entity.end)
        or (entity.type != "test" and NEGATION_AFTER_PATTERN.match(note_text, entity.end))
    )
    return "unclear" if is_uncertain else "present"


@lru_cache(maxsize=10_000)
def _has_uncertainty_cue(prefix: str, entity_type: str) -> bool:
    cue_pattern = HEDGE_BEFORE_PATTERN if entity_type == "problem" else INTENT_BEFORE_PATTERN
    nearby_text = prefix[-MAX_CUE_DISTANCE:]
    return bool(
        cue_pattern.search(nearby_text)
        or FAMILY_MEMBER_PATTERN.search(prefix)
        # A negation near a test, as in "no growth" or "negative for HIV", is the test's result.
        or (entity_type != "test" and NEGATION_BEFORE_PATTERN.search(nearby_text))
    )
