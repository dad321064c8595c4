"""Interpret the `org_name` and the free-text `comments` of a MIMIC microbiology row.

A comment counts as negative only if every sentence in it is recognised, so that an unfamiliar
result is never read as "no organism".
"""

import re
from typing import Literal, NamedTuple

# "unnamed": the test may have found an organism. "blank": the row says nothing.
type Outcome = Literal["named", "unnamed", "negative", "blank", "cancelled", "possibly cancelled"]

MASKED_TEXT = "___"

_CANCELLATION = re.compile(
    r"\b(cancell?ed|credited|rejected|not (performed|done|processed|tested|run)"
    r"|unable to (perform|process)|quantity not sufficient|qns)\b"
)
_CANCELLED_TEST = re.compile(
    r"((this |the )?(test|culture|specimen|sample|order) (was |has been )?)?"
    + _CANCELLATION.pattern
)
_NEGATIVE_RESULT = re.compile(
    r"""no\ growth(,\ <1000\ cfu/ml|\ (after|at|in)\ \d+\ \w+)?
    | no\ [^,:]+\ (isolated|seen|found|detected)(\ (on|by)\ [^,:]+)?
    | (gram\ stain\ )?negative(\ (for|by|<1:\d+\ by)\ [^:]+)?
    | ([^,:]+\ )?not\ detected
    | non-?reactive | none(\ (isolated|seen|detected))? | sterile""",
    re.VERBOSE,
)
# A sentence with one of these words is not a plain negative, whatever its form.
_QUALIFICATION = re.compile(
    r"\b(and|but|except|however|other|further|additional|predominant|significant|positive"
    r"|present|preliminary|pending|date|yet)\b(?<!ova and)"
)
# The beginnings of sentences about the method or the specimen, which report no result.
_REMARK = re.compile(
    r"""\(?reference\ range | (test\ )?performed\ (by|using) | validated\ for
    | performance\ characteristics | (linear|detection)\ range | limit\ of\ detection
    | this\ test\ (has\ been\ verified|does\ not\ reliably|is\ approved) | it\ is\ not\ approved
    | (culture|specimen)\ screened\ for | detection\ of\ viruses\ other | please\ call | refer\ to
    | (a\ )?negative\ (results?|serum)\ (does|do|should|generally) | furthermore,\ in\ infected
    | a\ swab\ is\ not | whenever\ possible | while\ most\ cases | patients\ (in\ early|with\ clin)
    | this\ is\ a\ concentrated\ smear | smear\ reviewed$ | results\ confirmed$
    | quality\ of\ specimen | results\ should\ be\ evaluated | appropriate\ specimens\ should
    | (no\ |\d\+\ \([^)]*\):\ )?polymorphonuclear\ leukocytes(\ seen)?$
    | [<>\d-]+\ pmns\ and\ [<>\d]+\ epithelial\ cells/100x\ field$""",
    re.VERBOSE,
)
_POSITIVE_PREFIX = re.compile(r"^(presumptive )?positive for ")
_NUMBERED_ROD = re.compile(r"(?<=rod)(\(s\))? #\d+$")  # "gram negative rod #2" is a second isolate
# Values of `org_name` that name no organism.
_RESULT_FLAG = re.compile(
    r"""((presumptive(ly)?|weak(ly)?)\ )?(positive|reactive|detected)(\ by\ .*)?
    | (unidentified\ )?organisms? | \d\w*\ isolate | (no\ significant\ |no\ )?growth\b.*
    | (negative|no|not)\ .* | indeterminate | equivocal | inconclusive | invalid | pending
    | unknown | other | contamina\w+ | see\ .* | [\W_]+""",
    re.VERBOSE,
)


class Report(NamedTuple):
    """What one row says. `organism` is None unless `outcome` is "named"."""

    outcome: Outcome
    organism: str | None = None


def interpret_report(org_name: str | None, comments: str | None) -> Report:
    """Return the meaning of a row's `org_name` and `comments`."""
    name = " ".join((org_name or "").lower().split())
    name_outcome = _classify_text(name)
    if name_outcome == "cancelled":
        return Report("cancelled")
    if name_outcome == "unnamed" and not _RESULT_FLAG.fullmatch(name.rstrip(".")):
        organism = _POSITIVE_PREFIX.sub(r"\1", name)
        return Report("named", _NUMBERED_ROD.sub("(s)", organism))
    comment_outcome = _classify_text(comments or "")
    if name_outcome == "blank":
        return Report(comment_outcome)
    if "cancelled" in comment_outcome:
        return Report("possibly cancelled")
    # A flag in `org_name` is the result, so a masked comment does not put it in doubt.
    if name_outcome == "negative" and comment_outcome == "unnamed":
        return Report("negative" if (comments or "").strip() == MASKED_TEXT else "unnamed")
    return Report(name_outcome)


def _classify_text(text: str) -> Outcome:
    sentences = _split_sentences(text)
    if not sentences:
        return "blank"
    if _CANCELLED_TEST.match(sentences[0]):
        return "cancelled"
    results = [sentence for sentence in sentences if not _REMARK.match(sentence)]
    if any(map(_CANCELLATION.search, results)):
        return "possibly cancelled"
    is_negative = all(
        _NEGATIVE_RESULT.fullmatch(result) and not _QUALIFICATION.search(result)
        for result in results
    )
    return "negative" if results and is_negative else "unnamed"


def _split_sentences(text: str) -> list[str]:
    # The full stop of an abbreviated genus, as in "C. difficile", ends no sentence.
    text = re.sub(r"\b([a-z])\. (?=\w)", r"\1 ", text.lower())
    sentences = (" ".join(part.split()) for part in re.split(r"[.;](?:\s+|$)|\n", text))
    return [sentence for sentence in sentences if sentence]
