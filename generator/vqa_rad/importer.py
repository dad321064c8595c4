"""Convert VQA-RAD's questions to records that `evaluate` can score."""

import json
import logging
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from generator.storage.atomic_output import open_output_directory
from generator.storage.records import Record, get_split_path
from generator.vqa_rad.reader import VqaRadQuestion, find_question_file, read_questions
from generator.vqa_rad.splits import (
    SplitLeakage,
    assign_splits_by_image,
    get_published_splits,
    measure_leakage,
)
from stages.common.splits import SPLITS, Split

logger = logging.getLogger(f"ehrqa.{__name__}")

MODALITY = "vqa-rad"
SPLIT_REPORT_FILENAME = "split.json"
BOOLEAN_BY_WORD = {"yes": 1, "no": 0}
TIME_TAG_COUNT = 5  # the length of every record's `t_tag`


@dataclass(frozen=True)
class VqaRadSplitReport:
    """The sizes of the imported splits, and how much the test split overlaps with the others.

    Attributes:
        records: The number of records in each split.
        images: The number of distinct images in each split.
        published_leak: The overlap in VQA-RAD's published split.
        leak: The overlap in the split that was written.
    """

    records: dict[Split, int]
    images: dict[Split, int]
    published_leak: SplitLeakage
    leak: SplitLeakage

    def summary(self) -> str:
        """Format the report as `ehrqa vqa-rad` prints it.

        Returns:
            One line for each of the two overlaps, followed by one line per split.
        """
        lines = [f"As published: {self.published_leak}.", f"As written: {self.leak}."]
        lines += (
            f"{split}: {self.records[split]:,} questions on {self.images[split]:,} images"
            for split in SPLITS
        )
        return "\n".join(lines)


def import_vqa_rad(
    path: str | Path,
    out: str | Path,
    *,
    seed: int = 0,
    published_split: bool = False,
    framed: bool = False,
) -> VqaRadSplitReport:
    """Convert VQA-RAD to a data set that `evaluate` can score.

    VQA-RAD's published test split shares nearly all its images with the training split. By
    default, the questions are split again, about 80/10/10, so that no image is in two splits.

    Args:
        path: VQA-RAD's JSON, XML or XLSX file, or the directory that contains it.
        out: The output directory. It receives one `.jsonl` file per split, and `split.json`.
        seed: Determines the assignment of images to splits.
        published_split: Keep the published split, which has no validation questions.
        framed: Also write a record for each question's framed wording, in the same split.

    Returns:
        The sizes of the splits, and the overlap of the published and the written test split.

    Raises:
        EhrqaError: The file is missing or invalid, or `out` contains a different kind of output.
    """
    start_time = time.perf_counter()
    questions = read_questions(find_question_file(Path(path).expanduser()))
    logger.info("Read %d VQA-RAD questions", len(questions))
    published_splits = get_published_splits(questions)
    splits = published_splits if published_split else assign_splits_by_image(questions, seed)
    records_by_split: dict[Split, list[Record]] = {split: [] for split in SPLITS}
    for question, split in zip(questions, splits, strict=True):
        records_by_split[split] += _iter_records(question, split, framed)
    report = VqaRadSplitReport(
        records={split: len(records) for split, records in records_by_split.items()},
        images={
            split: len({record["image_name"] for record in records})
            for split, records in records_by_split.items()
        },
        published_leak=measure_leakage(questions, published_splits),
        leak=measure_leakage(questions, splits),
    )
    options = {"seed": seed, "published_split": published_split, "framed": framed}
    with open_output_directory(Path(out).expanduser(), "VQA-RAD data set") as staging_directory:
        for split, records in records_by_split.items():
            text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
            get_split_path(staging_directory, split).write_bytes(text.encode())
        report_json = json.dumps(options | asdict(report), indent=1)
        (staging_directory / SPLIT_REPORT_FILENAME).write_text(report_json + "\n")
    record_count = sum(report.records.values())
    logger.info("Wrote %d records in %.1f s", record_count, time.perf_counter() - start_time)
    return report


def _iter_records(question: VqaRadQuestion, split: Split, framed: bool) -> Iterator[Record]:
    boolean_answer = BOOLEAN_BY_WORD.get(question.answer.lower())
    wording_by_id = {question.qid: question.question}
    if framed and question.question_frame:
        wording_by_id[f"{question.qid}-framed"] = question.question_frame
    for record_id, wording in wording_by_id.items():
        yield {
            "db_id": MODALITY,
            "split": split,
            "id": record_id,
            "question": wording,
            "template": question.question,
            "query": None,
            "value": {"image_name": question.image_name},
            "q_tag": question.question,
            "t_tag": [""] * TIME_TAG_COUNT,
            "o_tag": {},
            "v_tag": {},
            "tag": question.question,
            "para_type": "human",
            "is_impossible": False,
            "answer": [question.answer if boolean_answer is None else boolean_answer],
            "template_id": MODALITY,
            "modality": MODALITY,
            "scope": "single",
            "answer_type": "text" if boolean_answer is None else "boolean",
            "answer_form": question.answer_type,
            **question.model_dump(
                include={"image_name", "image_organ", "question_type", "qid_linked_id"}
            ),
        }
