"""The modalities of questions, and the subsets that need particular data."""

from typing import Literal, get_args

Modality = Literal["table", "image", "image+table", "vqa", "note", "table+note"]
MODALITIES: tuple[Modality, ...] = get_args(Modality)

# EHRXQA's modalities, which `generate` uses unless the recipe names others.
DEFAULT_MODALITIES: tuple[Modality, ...] = ("table", "image", "image+table")
IMAGE_MODALITIES: tuple[Modality, ...] = ("image", "image+table", "vqa")
NOTE_MODALITIES: tuple[Modality, ...] = ("note", "table+note")
# The modalities whose questions name items from the clinical tables.
TABLE_ITEM_MODALITIES: tuple[Modality, ...] = ("table", "image+table")
