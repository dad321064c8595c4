"""Read and normalize the questions in VQA-RAD's JSON, XML or XLSX file."""

import json
import re
import warnings
from collections import Counter
from pathlib import Path
from typing import Any, Literal
from xml.etree import ElementTree
from zipfile import BadZipFile

from pydantic import BaseModel, ValidationError, field_validator
lazy from openpyxl import load_workbook

from templates.common.errors import EhrqaError

MISSING_VALUES = ("", "NULL")
QUESTION_TYPE_CORRECTIONS = {"ATRIB": "ATTRIB", "PRSE": "PRES"}
FIELD_BY_WORKBOOK_COLUMN = {
    "qid_unique": "qid",
    "qid_para": "phrase_type",
    "qid_linked": "qid_linked_id",
    "imageid_case": "image_case_url",
    "imageid": "image_name",
    "imageorgan": "image_organ",
    "q_framed": "question_frame",
    "q_type": "question_type",
    "a_type": "answer_type",
}


class VqaRadQuestion(BaseModel):
    """One question, with the field names of VQA-RAD's JSON file."""

    qid: str
    phrase_type: Literal["freeform", "para", "test_freeform", "test_para"]
    qid_linked_id: str | None = None
    image_case_url: str | None = None
    image_name: str
    image_organ: str | None = None
    question: str
    question_frame: str | None = None
    question_type: str
    answer: str
    answer_type: Literal["closed", "open"]

    @field_validator("phrase_type", "answer_type", mode="before")
    @classmethod
    def _to_lowercase(cls, text: str) -> str:
        return text.lower()

    @field_validator("image_name")
    @classmethod
    def _extract_filename(cls, text: str) -> str:
        return text.rsplit("/", 1)[-1] if "://" in text else text  # the workbook has URLs

    @field_validator("question_type")
    @classmethod
    def _normalize_question_type(cls, text: str) -> str:
        labels = {
            QUESTION_TYPE_CORRECTIONS.get(label, label)
            for label in re.findall(r"\w+", text.upper())
        }
        return ", ".join(sorted(labels))

    @property
    def is_in_published_test_split(self) -> bool:
        """Whether VQA-RAD's authors assigned the question to the test split."""
        return self.phrase_type.startswith("test_")


def find_question_file(path: Path) -> Path:
    """Return `path`, or the question file in it if it is a directory. JSON is preferred."""
    if not path.is_dir():
        return path
    for suffix in _READER_BY_SUFFIX:
        if matches := sorted(path.glob(f"[Vv][Qq][Aa]*{suffix}")):
            return matches[0]
    raise EhrqaError(
        f"{path}: 'VQA_RAD Dataset Public.json' was not found. Pass the path of the file itself."
    )


def read_questions(path: Path) -> list[VqaRadQuestion]:
    """Return the questions in the file at `path`, in order.

    Raises:
        EhrqaError: The file is unreadable, a question is invalid, or a `qid` is not unique.
    """
    questions = [
        _parse_question(row, location=f"{path}: question {row_number}")
        for row_number, row in enumerate(_read_rows(path), start=1)
    ]
    [(qid, qid_count)] = Counter(question.qid for question in questions).most_common(1)
    if qid_count > 1:
        raise EhrqaError(f"{path}: {qid_count} questions have the qid {qid}. Make each qid unique.")
    return questions


def _read_rows(path: Path) -> list[dict[str, Any]]:
    read_file = _READER_BY_SUFFIX.get(path.suffix.lower())
    if read_file is None:
        raise EhrqaError(
            f"{path}: expected a .json, .xml or .xlsx file. Pass VQA-RAD's original file."
        )
    try:
        rows = read_file(path)
    except OSError as error:
        raise EhrqaError(f"{path}: {error.strerror or error}. Check the path.") from None
    except (ValueError, KeyError, ElementTree.ParseError, BadZipFile) as error:
        raise EhrqaError(f"{path}: cannot parse the file: {error}. Download it again.") from None
    if not rows or not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise EhrqaError(f"{path}: not a list of questions. Pass VQA-RAD's original file.")
    return rows


def _parse_question(row: dict[str, Any], location: str) -> VqaRadQuestion:
    fields = {}
    for key, value in row.items():
        name = key.strip().lower()
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if value is not None and (text := " ".join(str(value).split())) not in MISSING_VALUES:
            fields[FIELD_BY_WORKBOOK_COLUMN.get(name, name)] = text
    try:
        return VqaRadQuestion.model_validate(fields)
    except ValidationError as error:
        first_error = error.errors()[0]
        raise EhrqaError(
            f"{location}: {first_error['loc'][0]}: {first_error['msg']}. Correct the file."
        ) from None


def _read_json_rows(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _read_xml_rows(path: Path) -> Any:
    return [{cell.tag: cell.text for cell in row} for row in ElementTree.parse(path).getroot()]


def _read_workbook_rows(path: Path) -> Any:
    # openpyxl warns about features that saving would lose, and the workbook is never saved.
    with warnings.catch_warnings(action="ignore"):
        sheet = load_workbook(path, data_only=True).worksheets[0]
    rows = [[_get_displayed_value(cell) for cell in row] for row in sheet.iter_rows()]
    # A row with at most one value is neither the header nor a question.
    rows = [row for row in rows if sum(value is not None for value in row) > 1]
    return [dict(zip(map(str, rows[0]), row, strict=True)) for row in rows[1:]]


def _get_displayed_value(cell: Any) -> Any:
    """Return the value of a workbook cell, with a percentage as text: 0.05 becomes "5%"."""
    is_percentage = isinstance(cell.value, int | float) and "%" in cell.number_format
    return f"{100 * cell.value:g}%" if is_percentage else cell.value


_READER_BY_SUFFIX = {".json": _read_json_rows, ".xml": _read_xml_rows, ".xlsx": _read_workbook_rows}
