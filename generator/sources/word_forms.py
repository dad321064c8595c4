"""Reduce English clinical words to keys that are equal for the forms of one word.

A *stem* is shared by a singular and its plural, and decides that two names are the same. A *root*
is also shared by derived words and a few synonyms. It may conflate unrelated words, so it is used
only to withhold questions.
"""

import re
from functools import lru_cache

MIN_STEM_LENGTH = 3
MIN_ROOT_LENGTH = 4
ACRONYM_PLURAL_PATTERN = re.compile(r"[A-Z]{2,}s")
# The final "s" of "mass" and "virus" is not a plural ending.
NUMBER_ENDING_PATTERN = re.compile(r"(ies|ie|ys|y|es|is|e|(?<![su])s)$")
DERIVATIONAL_SUFFIX_PATTERN = re.compile(
    r"(ation|ating|ated|ion|ing|ied|ed|ness|otic|tic|ic|ous|os|ish|iv|ial|al|ar|ia|us|um|a|s|t)$"
)
BRITISH_SPELLING_PATTERN = re.compile(r"[ao](?=e.)|(?<=..o)u(?=r)")  # "oedema", "tumour"

# For a singular ending and its plural ending, the rest of each noun that has them. The nouns are
# listed because a rule would conflate others, such as "ileum" and "ileus".
NOUN_BASES_BY_ENDINGS = {
    ("us", "i"): "alveol bacill bronch calcul cocc embol enterococc fung glomerul menisc naev nev "
    "nucle nucleol ram staphylococc streptococc sulc thalam thromb thromboembol vill foc",
    ("um", "a"): "acetabul atri bacteri diverticul dat mycobacteri ost osti ov sept ser sput",
    ("on", "a"): "criteri gangli mitochondri phenomen protozo",
    ("a", "ae"): "adnex axill bull burs conjunctiv fistul foss lacun macul papill petechi pleur "
    "scapul scler sequel stri trabecul vertebr",
    ("a", "ata"): "adenom atherom carcinom condylom granulom leiomyom stigm stom xanthom",
    ("ix", "ices"): "append cal cerv matr var",
    ("ex", "ices"): "ap cort ind",
    ("x", "ces"): "caly haemothora hemothora pneumothora thora",
    ("x", "ges"): "phalan",
    ("en", "ina"): "foram lum",
    ("f", "ves"): "cal hal",
    ("s", "ses"): "bia iri len pancrea pelvi peni",
    ("oot", "eet"): "f",
    ("ooth", "eeth"): "t",
    ("us", "era"): "visc",
}
SINGULAR_BY_IRREGULAR_PLURAL = {
    base + plural_ending: base + singular_ending
    for (singular_ending, plural_ending), bases in NOUN_BASES_BY_ENDINGS.items()
    for base in bases.split()
}
# The words of a group share a root, although no suffix rule relates them.
SYNONYM_GROUPS = (
    "fever febrile pyrexia pyrexial",
    "dyspnea dyspneic breathless breathlessness",
    "vomit emesis",
    "nausea nauseated nauseous",
    "jaundice icterus icteric",
    "itch pruritus pruritic",
    "syncope syncopal faint",
    "seizure convulsion epilepsy epileptic",
    "bleed bled hemorrhage",
    "swelling swollen",
    "pain painful",
    "edema edematous",
    "erythema erythematous",
    "pallor pale",
    "dizzy dizziness",
    "sweat diaphoresis",
    "malignancy malignant cancer carcinoma tumor neoplasm",
    "infection infectious",
    "inflammation inflamed inflammatory",
    "diabetes diabetic",
    "lymphadenopathy adenopathy",
)


@lru_cache(maxsize=100_000)
def compute_stem(word: str) -> str:
    """Return a key that is equal for `word` in any case, in the singular and in the plural."""
    if ACRONYM_PLURAL_PATTERN.fullmatch(word):
        word = word[:-1]
    word = word.casefold()
    word = SINGULAR_BY_IRREGULAR_PLURAL.get(word, word)
    if len(word) <= MIN_STEM_LENGTH:
        return word
    stem = NUMBER_ENDING_PATTERN.sub("", word)
    return stem if len(stem) >= MIN_STEM_LENGTH else word.removesuffix("s")


@lru_cache(maxsize=100_000)
def compute_root(word: str) -> str:
    """Return a key that is equal for words such as "oedema" and "edematous"."""
    root = _strip_suffixes(word)
    return _ROOT_BY_SYNONYM_ROOT.get(root, root)


def _strip_suffixes(word: str) -> str:
    root = compute_stem(word)
    if len(root) > MIN_ROOT_LENGTH:
        root = BRITISH_SPELLING_PATTERN.sub("", root)
    while (match := DERIVATIONAL_SUFFIX_PATTERN.search(root, MIN_ROOT_LENGTH)) is not None:
        root = root[: match.start()]
    return root.removesuffix("e") if len(root) > MIN_ROOT_LENGTH else root


_ROOT_BY_SYNONYM_ROOT = {
    _strip_suffixes(word): _strip_suffixes(group.split()[0])
    for group in SYNONYM_GROUPS
    for word in group.split()
}
