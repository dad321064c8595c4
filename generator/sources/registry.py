"""The sources that `--source` accepts. A reader is imported only when it is used."""

from collections.abc import Callable

lazy from generator.sources.common.build_context import BuildOptions
lazy from generator.sources.eicu import reader as eicu
lazy from generator.sources.mimic_iii import reader as mimic_iii
lazy from generator.sources.mimic_iv import reader as mimic_iv
lazy from generator.sources.notes import attachment as notes_attachment
lazy from generator.sources.notes import corpus
lazy from generator.sources.omop import reader as omop
lazy from generator.sources.protocols import Attachment, Source
lazy from generator.sources.user_map import reader as user_map
lazy from generator.sources.xray import label_table, mimic_cxr, nih_cxr14

# The sample hospital has no reader: it writes raw files, which one of the sources below reads.
SAMPLE_SOURCE = "sample"

# Each lambda defers its lazy import.
_SOURCE_BY_NAME: dict[str, Callable[[], Source]] = {
    "mimic-iv": lambda: mimic_iv,
    "mimic-iii": lambda: mimic_iii,
    "eicu": lambda: eicu,
    "omop": lambda: omop,
    "nih-cxr14": lambda: nih_cxr14,
    "image-labels": lambda: label_table,
    "notes": lambda: corpus,
    "brat": lambda: corpus,
    "maccrobat": lambda: corpus,
    "i2b2": lambda: corpus,
}
SOURCE_NAMES = (SAMPLE_SOURCE, *_SOURCE_BY_NAME)


def load_source(name: str) -> Source:
    """Return the source called `name`. Any other name is the path of a user's map file."""
    return _SOURCE_BY_NAME[name]() if name in _SOURCE_BY_NAME else user_map


def load_attachments(options: BuildOptions) -> list[Attachment]:
    """Return the attachments that `options` requests, in the order in which they run."""
    attachments: list[Attachment] = []
    if options.cxr or options.imagenome:
        attachments.append(mimic_cxr)
    if options.notes:
        attachments.append(notes_attachment)
    return attachments
