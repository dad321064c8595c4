"""The phrases that stand for findings, regions and categories in a question."""

import re
from functools import cache

ABNORMALITY_GROUP_CODE = "abnormality"
# The label of each group of findings, which is either one category or all abnormal findings.
GROUP_PHRASE_BY_CODE = {
    "anatomicalfinding": "anatomical findings",
    "disease": "diseases",
    "device": "devices",
    "tubesandlines": "tubes/lines",
    "technicalassessment": "technical issues",
    ABNORMALITY_GROUP_CODE: "abnormalities",
}
# For each group: its default phrase, which can follow "any", and its phrase in a list question.
_GROUP_PHRASES = {
    "anatomicalfinding": ("anatomic abnormalities", "anatomic abnormalities"),
    "disease": ("diseases", "diseases"),
    "device": ("implanted devices", "implanted devices"),
    "tubesandlines": ("tubes or lines", "tubes and lines"),
    "technicalassessment": ("technical issues", "technical issues"),
    ABNORMALITY_GROUP_CODE: ("findings", "findings"),
}

# The findings of Chest ImaGenome, ChestX-ray14 and CheXpert that need an article.
_COUNTABLE_FINDINGS = (
    *("bone lesion", "calcified nodule", "cardiac pacer and wires", "chest port", "chest tube"),
    *("clavicle fracture", "cyst/bullae", "effusion", "elevated hemidiaphragm"),
    *("endotracheal tube", "enlarged cardiac silhouette", "enlarged cardiomediastinum"),
    *("enlarged hilum", "enteric tube", "fracture", "goiter", "hernia", "hydropneumothorax"),
    *("ij line", "intra-aortic balloon pump", "lung lesion", "mass"),
    *("mass/nodule (not otherwise specified)", "mediastinal drain", "nodule"),
    *("pericardial effusion", "picc", "pleural effusion", "pneumothorax", "prosthetic valve"),
    *("rib fracture", "spinal fracture", "subclavian line"),
    *("superior mediastinal mass/enlargement", "swan-ganz catheter", "tortuous aorta"),
    "tracheostomy tube",
)
_CAPITALIZED_BY_NAME = {
    "cabg grafts": "CABG grafts",
    "copd/emphysema": "COPD/emphysema",
    "ij line": "IJ line",
    "increased reticular markings/ild pattern": "increased reticular markings/ILD pattern",
    "picc": "PICC",
    "rotated": "rotated positioning",
    "svc": "SVC",
    "swan-ganz catheter": "Swan-Ganz catheter",
}
# What a clinician calls a finding, where that is not its label.
_CLINICAL_PHRASE_BY_FINDING = {
    "breast/nipple shadows": "breast or nipple shadows",
    "cardiac pacer and wires": "a pacemaker",
    "cyst/bullae": "cysts or bullae",
    "fluid overload/heart failure": "fluid overload or CHF",
    "hyperaeration": "hyperinflation",
    "increased reticular markings/ild pattern": "increased reticular markings",
    "infiltration": "an infiltrate",
    "linear/patchy atelectasis": "linear or patchy atelectasis",
    "lobar/segmental collapse": "lobar or segmental collapse",
    "lung opacity": "a lung opacity",
    "mass/nodule (not otherwise specified)": "a nonspecific nodule or mass",
    "mediastinal displacement": "mediastinal shift",
    "multiple masses/nodules": "multiple nodules or masses",
    "picc": "a PICC line",
    "pleural other": "other pleural disease",
    "pleural/parenchymal scarring": "scarring",
    "pulmonary edema/hazy opacity": "pulmonary edema",
    "rotated": "patient rotation",
    "sub-diaphragmatic air": "subdiaphragmatic air",
    "subcutaneous air": "subcutaneous emphysema",
    "superior mediastinal mass/enlargement": "superior mediastinal enlargement",
}
# A singular noun for "the ..." and "any ...", where removing the article does not give one.
_SINGULAR_NOUN_BY_FINDING = {
    "breast/nipple shadows": "breast or nipple shadow",
    "cabg grafts": "CABG graft",
    "cyst/bullae": "cystic or bullous change",
    "elevated hemidiaphragm": "hemidiaphragm elevation",
    "enlarged cardiac silhouette": "cardiac enlargement",
    "enlarged cardiomediastinum": "cardiomediastinal enlargement",
    "enlarged hilum": "hilar enlargement",
    "increased reticular markings/ild pattern": "reticular pattern",
    "low lung volumes": "hypoinflation",
    "multiple masses/nodules": "multinodular pattern",
    "spinal degenerative changes": "spinal degeneration",
    "support devices": "support device",
    "tortuous aorta": "aortic tortuosity",
}
# Each phrase follows "in the". A label in a "region" means near the structure: a subclavian line is
# not in the clavicle.
_CLINICAL_PHRASE_BY_REGION = {
    "cardiac silhouette": "cardiac region",
    "carina": "carinal region",
    **{
        f"{side} {label}": f"{side} {phrase}"
        for side in ("left", "right")
        for label, phrase in (
            ("apical zone", "apex"),
            ("clavicle", "clavicle region"),
            ("hemidiaphragm", "hemidiaphragm region"),
            ("hilar structures", "hilar region"),
            ("lower lung zone", "lower lung"),
            ("mid lung zone", "mid lung"),
            ("shoulder", "shoulder region"),
            ("upper lung zone", "upper lung"),
        )
    },
}


@cache
def get_visual_phrases_by_form() -> dict[str, dict[str, str]]:
    """Return the phrases by form and then by name. A name without an entry is its own phrase.

    docs/reference/image-questions.md describes the forms.
    """
    verbatim_phrases = _CAPITALIZED_BY_NAME | {
        name: f"{'an' if name[0] in 'aeiou' else 'a'} {_CAPITALIZED_BY_NAME.get(name, name)}"
        for name in _COUNTABLE_FINDINGS
    }
    default_phrases = (
        verbatim_phrases
        | _CLINICAL_PHRASE_BY_FINDING
        | _CLINICAL_PHRASE_BY_REGION
        | {code: phrase for code, (phrase, _) in _GROUP_PHRASES.items()}
    )
    nouns = (
        {name: re.sub("^an? ", "", phrase) for name, phrase in default_phrases.items()}
        | _SINGULAR_NOUN_BY_FINDING
        | {code: noun for code, (_, noun) in _GROUP_PHRASES.items()}
    )
    return {
        "default": default_phrases,
        "compact": {name: phrase.replace(" or ", "/") for name, phrase in default_phrases.items()},
        "noun": nouns,
        "verbatim": verbatim_phrases | GROUP_PHRASE_BY_CODE,
        "label": GROUP_PHRASE_BY_CODE,
        "group": GROUP_PHRASE_BY_CODE,
    }


def get_synonyms(name: str) -> set[str]:
    """Return the phrases of `name` in all forms, each with and without its article."""
    phrases = {phrases.get(name, name) for phrases in get_visual_phrases_by_form().values()}
    return phrases | {re.sub("^an? ", "", phrase) for phrase in phrases if phrase != name}
