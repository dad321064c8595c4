"""Run NeuralSQL on a SQLite or DuckDB connection, with `func_vqa` as a user-defined function."""

import json
import re
import sqlite3
from collections.abc import Callable, Sequence
from itertools import batched
from typing import Any

import duckdb
from sqlglot.errors import ParseError, SqlglotError

from generator.neuralsql.answerers import Study, VqaAnswer, VqaAnswerer, VqaError, VqaRequest
from generator.neuralsql.rewrite import rewrite_neuralsql
from generator.neuralsql.vqa_calls import VQA_BOOLEAN_FUNCTION, VQA_LIST_FUNCTION, VQA_TEXT_FUNCTION
from templates.common.errors import summarize_error

VQA_BATCH_SIZE = 64
MAX_EXECUTION_ROUNDS = 100

_VQA_CALL_PATTERN = re.compile(r"func_vqa\s*\(", re.IGNORECASE)


def has_vqa_call(query: str) -> bool:
    """Return whether the text of `query` contains a call of `func_vqa`."""
    return _VQA_CALL_PATTERN.search(query) is not None


class NeuralSqlInterpreter:
    """Runs NeuralSQL on one connection, and caches every answer that a model gives.

    A query runs in rounds, so that a model receives its requests in batches. A call with no cached
    answer is recorded as pending and evaluates to NULL. After the round, the pending requests are
    answered and the query runs again. The result is that of the first round with none pending.
    """

    def __init__(
        self,
        connection: sqlite3.Connection | duckdb.DuckDBPyConnection,
        answerer: VqaAnswerer | None,
        studies: Sequence[Study] = (),
    ) -> None:
        """Register the VQA functions on `connection`.

        If `studies` is empty, the first query reads them from the table `tb_cxr`.
        """
        self._study_by_id = _index_studies_by_id(studies)
        self._connection = connection
        self._answerer = answerer
        self._answer_by_request: dict[VqaRequest, VqaAnswer | VqaError] = {}
        self._pending_requests: dict[VqaRequest, None] = {}  # an ordered set
        # The engine would wrap or discard an exception from a callback, so it is stored here.
        self._error: VqaError | None = None
        if isinstance(connection, sqlite3.Connection):
            self._dialect = "sqlite"
            self._register_sqlite_functions(connection)
        else:
            self._dialect = "duckdb"
            self._register_duckdb_functions(connection)

    def run_query[T](self, query: str, execute: Callable[[str], T]) -> T:
        """Run the NeuralSQL `query`, and return what `execute` returns in the last round.

        `execute` must run plain SQL on the connection and fetch all rows. Raise `VqaError` if the
        query is invalid or a call has no usable answer.
        """
        if self._answerer is None:
            raise VqaError(
                "func_vqa: this database has no image labels. Pass --vqa-model or --vqa-function."
            )
        try:
            sql = rewrite_neuralsql(query, self._dialect)
        except SqlglotError as error:
            parse_errors = error.errors if isinstance(error, ParseError) else []
            reason = parse_errors[0]["description"] if parse_errors else summarize_error(error)
            raise VqaError(f"not valid NeuralSQL: {reason}.") from None
        self._study_by_id = self._study_by_id or _index_studies_by_id(self._read_studies())
        for _ in range(MAX_EXECUTION_ROUNDS):
            self._pending_requests, self._error = {}, None
            result = execute(sql)
            if self._error:
                raise VqaError(str(self._error))
            if not self._pending_requests:
                return result
            self._answer_pending_requests(self._answerer)
        raise VqaError(
            f"func_vqa: the query still has unanswered calls after {MAX_EXECUTION_ROUNDS} rounds."
        )

    def _register_sqlite_functions(self, connection: sqlite3.Connection) -> None:
        def get_json_list_answer(question: object, study_or_image_id: object) -> str:
            return json.dumps(self._get_list_answer(question, study_or_image_id))

        connection.create_function(VQA_BOOLEAN_FUNCTION, 2, self._get_boolean_answer)
        connection.create_function(VQA_TEXT_FUNCTION, 2, self._get_text_answer)
        connection.create_function(VQA_LIST_FUNCTION, 2, get_json_list_answer)

    def _register_duckdb_functions(self, connection: duckdb.DuckDBPyConnection) -> None:
        create_function: Any = connection.create_function
        for name, function, return_type in (
            (VQA_BOOLEAN_FUNCTION, self._get_boolean_answer, "BOOLEAN"),
            (VQA_TEXT_FUNCTION, self._get_text_answer, "VARCHAR"),
            (VQA_LIST_FUNCTION, self._get_list_answer, "VARCHAR[]"),
        ):
            argument_types = ["VARCHAR", "VARCHAR"]
            create_function(
                name,
                function,
                argument_types,
                return_type,
                null_handling="special",
                side_effects=True,
            )

    def _read_studies(self) -> list[Study]:
        try:
            cursor = self._connection.execute("SELECT study_id, image_id, image_path FROM tb_cxr")
            return [Study(*map(str, row)) for row in cursor.fetchall()]
        except sqlite3.Error, duckdb.Error:
            raise VqaError("func_vqa: this database has no table of studies, tb_cxr.") from None

    def _answer_pending_requests(self, answerer: VqaAnswerer) -> None:
        for batch in batched(self._pending_requests, VQA_BATCH_SIZE, strict=False):
            answers = answerer.answer_batch(batch)
            self._answer_by_request.update(zip(batch, answers, strict=True))
            if any(isinstance(answer, VqaError) for answer in answers):
                break  # the query will fail, so the remaining requests are not needed

    def _get_answer(self, question: object, study_or_image_id: object) -> VqaAnswer | None:
        """Return the answer to a call, or None for a NULL argument, a pending call or an error."""
        if question is None or study_or_image_id is None or self._answerer is None:
            return None
        if (study := self._study_by_id.get(str(study_or_image_id))) is None:
            self._error = VqaError(f"func_vqa: no study or image has the id {study_or_image_id}.")
            return None
        request = VqaRequest(str(question), study)
        answer: VqaAnswer | VqaError | None
        if self._answerer.is_lookup:
            (answer,) = self._answerer.answer_batch([request])
        elif (answer := self._answer_by_request.get(request)) is None:
            self._pending_requests[request] = None
        if isinstance(answer, VqaError):
            self._error = answer
            return None
        return answer

    def _get_boolean_answer(self, question: object, study_or_image_id: object) -> bool | None:
        answer = self._get_answer(question, study_or_image_id)
        if isinstance(answer, tuple):
            self._error = VqaError(f"func_vqa: the answer to {question!r} is not a yes or a no.")
            return None
        return answer

    def _get_text_answer(self, question: object, study_or_image_id: object) -> str | None:
        answer = self._get_answer(question, study_or_image_id)
        if isinstance(answer, bool):
            return "yes" if answer else "no"
        if answer and len(answer) > 1:
            self._error = VqaError(
                f"func_vqa: the answer to {question!r} is a list; expected a single value. "
                "Write 'value' IN (SELECT func_vqa(...))."
            )
        return answer[0] if answer else None

    def _get_list_answer(
        self, question: object, study_or_image_id: object
    ) -> list[str] | list[int]:
        answer = self._get_answer(question, study_or_image_id)
        return [int(answer)] if isinstance(answer, bool) else list(answer or ())


def _index_studies_by_id(studies: Sequence[Study]) -> dict[str, Study]:
    """Index `studies` by image id and by study id. A study id takes precedence."""
    study_by_image_id = {study.image_id: study for study in studies}
    return study_by_image_id | {study.study_id: study for study in studies}
