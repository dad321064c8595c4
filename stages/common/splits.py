"""The splits of a data set, and the two database partitions that answer them."""

from typing import Literal, get_args

Split = Literal["train", "valid", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)

Partition = Literal["train", "test"]
PARTITIONS: tuple[Partition, ...] = get_args(Partition)

PARTITION_BY_SPLIT: dict[Split, Partition] = {"train": "train", "valid": "train", "test": "test"}
HELD_OUT_SPLITS: tuple[Split, ...] = ("valid", "test")
