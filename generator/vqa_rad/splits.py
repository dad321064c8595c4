"""Split VQA-RAD so that no image, case or linked question occurs in two splits."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from generator.vqa_rad.reader import VqaRadQuestion
from stages.common.splits import Split

SPLIT_FRACTIONS: dict[Split, float] = {"train": 0.8, "valid": 0.1, "test": 0.1}


@dataclass(frozen=True)
class SplitLeakage:
    """The overlap between the test split and the train and valid splits.

    Attributes:
        test_images: The number of distinct images in the test split.
        images_in_train: How many of those images also occur in the train or valid split.
        test_questions: The number of questions in the test split.
        linked_to_train: How many of those questions share a `qid_linked_id` with a question in
            the train or valid split.
    """

    test_images: int
    images_in_train: int
    test_questions: int
    linked_to_train: int

    def __str__(self) -> str:
        return (
            f"{self.images_in_train:,} of {self.test_images:,} test images are in train, and "
            f"{self.linked_to_train:,} of {self.test_questions:,} test questions are linked to a "
            "training question"
        )


def measure_leakage(questions: Sequence[VqaRadQuestion], splits: Sequence[Split]) -> SplitLeakage:
    """Return the overlap of the test split with the others. `splits` parallels `questions`."""
    test_questions: list[VqaRadQuestion] = []
    train_questions: list[VqaRadQuestion] = []
    for question, split in zip(questions, splits, strict=True):
        (test_questions if split == "test" else train_questions).append(question)
    test_images = {question.image_name for question in test_questions}
    train_images = {question.image_name for question in train_questions}
    train_links = {question.qid_linked_id for question in train_questions} - {None}
    return SplitLeakage(
        test_images=len(test_images),
        images_in_train=len(test_images & train_images),
        test_questions=len(test_questions),
        linked_to_train=sum(question.qid_linked_id in train_links for question in test_questions),
    )


def get_published_splits(questions: Sequence[VqaRadQuestion]) -> list[Split]:
    """Return the split of each question as VQA-RAD was published: train or test."""
    return ["test" if question.is_in_published_test_split else "train" for question in questions]


def assign_splits_by_image(questions: Sequence[VqaRadQuestion], seed: int) -> list[Split]:
    """Return a split for each question, keeping each group of linked images in one split.

    Groups are visited in an order that `seed` determines. Each goes to the split that is furthest
    below its `SPLIT_FRACTIONS` target among the questions about the same organ.
    """
    groups = _group_linked_images(questions)
    question_count_by_group = Counter(groups)
    # A group with several organs counts towards the alphabetically last one.
    organs = (question.image_organ or "" for question in questions)
    organ_by_group = dict(sorted(zip(groups, organs, strict=True)))
    shuffled_groups = sorted(
        question_count_by_group, key=lambda group: sha256(f"{seed}/{group}".encode()).digest()
    )
    split_counts_by_organ: dict[str, Counter[Split]] = defaultdict(Counter)
    split_by_group: dict[str, Split] = {}
    for group in shuffled_groups:
        split_counts = split_counts_by_organ[organ_by_group[group]]
        split = _find_least_filled_split(split_counts)
        split_by_group[group] = split
        split_counts[split] += question_count_by_group[group]
    return [split_by_group[group] for group in groups]


def _find_least_filled_split(split_counts: Counter[Split]) -> Split:
    return min(SPLIT_FRACTIONS, key=lambda split: split_counts[split] / SPLIT_FRACTIONS[split])


def _group_linked_images(questions: Sequence[VqaRadQuestion]) -> list[str]:
    """Return each question's group, identified by the smallest image name in the group.

    This is a union-find over images, which are joined by a shared link id or case URL.
    """
    parent_by_image: dict[str, str] = {}

    def find_root(image: str) -> str:
        while image in parent_by_image:
            image = parent_by_image[image]
        return image

    first_image_by_key: dict[str, str] = {}
    for question in questions:
        for key in filter(None, (question.qid_linked_id, question.image_case_url)):
            linked_image = first_image_by_key.setdefault(key, question.image_name)
            root, other_root = sorted((find_root(linked_image), find_root(question.image_name)))
            if root != other_root:
                parent_by_image[other_root] = root
    return [find_root(question.image_name) for question in questions]
