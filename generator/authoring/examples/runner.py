"""Run a template's examples, whose expected answers were worked out from the question's meaning.

Each question is answered three ways: in a batch, and by its published query on DuckDB and SQLite.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import polars as pl

from generator.authoring.examples.asks import Ask, build_ask_parameters, check_ask
from generator.authoring.examples.comparison import iter_mismatches
from generator.authoring.examples.concepts import resolve_example_concepts
from generator.authoring.examples.table_text import parse_cells
from generator.authoring.examples.tables import ExampleTables, build_example_namespace
from stages.execution.limit_forms import compute_tie_free_mask
from stages.execution.non_null_columns import find_non_null_columns, list_sort_columns
from stages.execution.variants import run_variants
from stages.rendering.query_renderer import render_query
from stages.rendering.question_renderer import QuestionRenderer
from stages.sampling.context import SamplingContext
from stages.sampling.drop_masks import encode_drop_reasons
from stages.validation import compute_answers
from templates.common.errors import EhrqaError
from templates.compiler.compile import compile_template
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.mutants import MONTH_OVERFLOW
from templates.compiler.query import CompileTarget
from templates.language.jinja_rendering import evaluate_condition, locate_errors, render_jinja
from templates.language.loader import Template
from templates.language.model import Example
from templates.terminology.library import ConceptLibrary, load_concept_library


def run_examples(
    template: Template, library: ConceptLibrary | None = None
) -> tuple[int, list[str]]:
    """Run all examples of `template`, with the concepts of `library` or else the built-in ones.

    Returns the number of questions asked, and a `file:line:` message for each error or mismatch.
    """
    question_count = 0
    errors: list[str] = []
    namespace, library = build_example_namespace(template), library or load_concept_library()
    for example_index, example in enumerate(template.family.examples):
        try:
            with locate_errors(template.get_location("examples", example_index)):
                if ask_by_location := _render_asks(template, example_index, namespace):
                    question_count += len(ask_by_location)
                    errors += list(_run_example(template, example, ask_by_location, library))
        except EhrqaError as error:
            errors.append(f"{error} (in an example of '{template.id}')")
    return question_count, errors


def _render_asks(
    template: Template, example_index: int, namespace: Mapping[str, Any]
) -> dict[str, Ask]:
    """Return the asks whose `when` conditions hold for `template`, by their file and line."""
    example = template.family.examples[example_index]
    if example.when and not evaluate_condition(example.when, namespace):
        return {}
    ask_by_location = {}
    for ask_index, ask in enumerate(example.ask):
        if evaluate_condition(ask.get("when") or "true", namespace):
            location = template.get_location("examples", example_index, "ask", ask_index)
            ask_by_location[location] = _render_recursively(ask, namespace)
    return ask_by_location


def _render_recursively(value: Any, namespace: Mapping[str, Any]) -> Any:
    if isinstance(value, dict):
        return {key: _render_recursively(item, namespace) for key, item in value.items()}
    if isinstance(value, list):
        return [_render_recursively(item, namespace) for item in value]
    return render_jinja(value, namespace) if isinstance(value, str) else value


def _run_example(
    template: Template,
    example: Example,
    ask_by_location: Mapping[str, Ask],
    library: ConceptLibrary,
) -> Iterator[str]:
    """Yield a message for each mismatch in one example."""
    tables = ExampleTables(example, build_example_namespace(template))
    now = parse_cells([example.now], pl.Datetime("us")).item()
    asked_names = [
        (kind, ask[name])
        for name, kind in _find_concept_kinds(template).items()
        for ask in ask_by_location.values()
        if isinstance(ask.get(name), str)
    ]
    concepts = resolve_example_concepts(library, tables.parse_item_tables(), asked_names)
    target = CompileTarget(
        tables.schema, now, "duckdb", min_support=example.min_support, concepts=concepts
    )
    compiled = compile_template(template, target)
    database = tables.build_database(compiled)

    context = SamplingContext(database.engine, target, {})
    parameter_rows = []
    for location, ask in ask_by_location.items():
        with locate_errors(location):
            check_ask(template, ask)
            parameter_rows.append(build_ask_parameters(compiled, context, ask))
    parameters = pl.concat(parameter_rows, how="vertical_relaxed")
    answers = _answer_questions(compiled, context, parameters)

    batch_sql = compiled.query.batch_sql if compiled.query else ""
    sort_columns = [pair for pair in list_sort_columns(tables.schema) if pair[0] in batch_sql]
    non_null_columns = find_non_null_columns(database.engine, sort_columns)
    sqlite_target = replace(target, dialect="sqlite", non_null_columns=non_null_columns)
    sqlite_template = compile_template(template, sqlite_target)
    renderer = QuestionRenderer(compiled, target, answers)
    questions = renderer.frame.with_columns(
        question=renderer.render_question([compiled.wordings[0].text]),
        duckdb=render_query(compiled, target, answers),
        sqlite=render_query(sqlite_template, sqlite_target, answers),
    )
    rows = questions.iter_rows(named=True)
    for (location, ask), row in zip(ask_by_location.items(), rows, strict=True):
        for mismatch in iter_mismatches(ask, row, database):
            yield f"{location}: '{template.id}', \"{row['question']}\": {mismatch}."


def _find_concept_kinds(template: Template) -> dict[str, str]:
    """Return the kind of each slot under `concepts` that is declared as `witness.item`."""
    family, namespace = template.family, build_example_namespace(template)
    witness_by_slot = {
        name: render_jinja(str(family.slots.get(name)), namespace).partition(".")[0]
        for name in family.concepts
    }
    return {
        name: render_jinja(family.witness[witness].kind or "", namespace)
        for name, witness in witness_by_slot.items()
        if witness in family.witness
    }


def _answer_questions(
    template: CompiledTemplate, context: SamplingContext, parameters: pl.DataFrame
) -> pl.DataFrame:
    """Return every row of `parameters`, with its `answer` and fields or else its `drop_reason`.

    The column `overflows` is true where SQLite's months give another answer.
    """
    indexed = parameters.with_row_index("ask_index")
    answers = compute_answers(template, context.engine, indexed)
    reason_by_code = (None, *answers.drop_masks)
    drop_codes = encode_drop_reasons(answers.drop_masks, len(parameters))
    drop_reasons = pl.Series([reason_by_code[code] for code in drop_codes], dtype=pl.String)
    overflow_variants = tuple(v for v in template.variants if v.kind == MONTH_OVERFLOW)
    overflow_results = run_variants(
        replace(template, variants=overflow_variants),
        context,
        answers.frame,
        answers.keys[answers.is_valid],
    )
    valid_results = answers.frame.drop(parameters.columns).with_columns(
        is_tie_free=pl.Series(compute_tie_free_mask(template, context, answers.frame)),
        overflows=pl.Series(overflow_results.is_ambiguous),
    )
    frame = indexed.join(valid_results, on="ask_index", how="left", maintain_order="left")
    return frame.with_columns(pl.col("is_tie_free").fill_null(False), drop_reason=drop_reasons)
