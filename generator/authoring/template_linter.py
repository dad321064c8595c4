"""The lint checks of loaded templates: compilation, sampling, examples and duplicates."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from generator.authoring.diagnostics import LintReport
from generator.authoring.examples.runner import run_examples
from generator.authoring.static_checks import find_duplicate_templates, find_misplaced_articles
from generator.authoring.template_sampler import TemplateSampler
from generator.generation.spot_check import QuestionSample, iter_published_query_errors
from stages.sampling.stream import has_witnesses
from templates.common.errors import EhrqaError, UnsupportedTemplateError
from templates.compiler.compile import compile_template
from templates.compiler.compiled_template import CompiledTemplate
from templates.compiler.dialects import Dialect
from templates.compiler.query import CompileTarget
from templates.compiler.union_schema import build_union_target, find_misspelled_name
from templates.composition.binding import compile_measure
from templates.composition.blocks import read_block_file
from templates.composition.options import compile_options
from templates.language.jinja_rendering import locate_errors
from templates.language.loader import Template, load_builtin_templates

# The number of questions to sample from each template. Their published queries are run too.
QUESTIONS_PER_TEMPLATE = 10

type CompiledByDialect = dict[Dialect, CompiledTemplate]


class TemplateLinter:
    """Adds diagnostics to `report`. Call `check_template` for each, then `run_final_checks`."""

    def __init__(self, sampler: TemplateSampler, report: LintReport) -> None:
        self._sampler = sampler
        self._report = report
        self._template_by_id: dict[str, Template] = {}
        self._compiled_templates: list[CompiledTemplate] = []
        self._samples: list[QuestionSample] = []
        self._example_count_by_family_location = Counter[str]()

    def check_template(self, template: Template) -> None:
        """Run the checks that need no other template."""
        self._template_by_id[template.id] = template
        try:
            compiled_by_dialect = self._compile_for_dialects(template, self._sampler.target)
        except UnsupportedTemplateError as error:
            self._check_unsupported_template(template, error)
            return
        if compiled_by_dialect and self._try_compile_block(template):
            self._check_articles(template, compiled_by_dialect["sqlite"])
            self._check_support(template, compiled_by_dialect["sqlite"])
            self._compiled_templates.append(compiled_by_dialect["sqlite"])
            if self._try_sample_questions(template, compiled_by_dialect):
                self._check_examples(template)

    def run_final_checks(self) -> None:
        """Run the checks that cover all the templates passed to `check_template`."""
        for duplicate, _, message in find_duplicate_templates(self._compiled_templates):
            location = duplicate.location
            self._report.add_diagnostics(f"{location}: {message}", location, duplicate.id)
        self._check_duplicates_of_builtins()
        self._check_published_queries()
        for location, example_count in self._example_count_by_family_location.items():
            if not example_count:
                message = (
                    "no example shows that its SQL means what its question says. Add 'examples'."
                )
                self._report.add_diagnostics(message, location, severity="warning")

    def _check_unsupported_template(
        self, template: Template, reason: UnsupportedTemplateError
    ) -> None:
        """Check a template that the database does not support, against the union of all maps.

        Compilation stopped at `reason`, so the rest of the template may still have errors.
        """
        try:
            compiled_by_dialect = self._compile_for_dialects(
                template, build_union_target(self._sampler.target.concepts.library)
            )
        except UnsupportedTemplateError:
            self._warn_unsupported(template, reason)
            return
        if compiled_by_dialect:
            self._warn_unsupported(template, reason)
            self._check_articles(template, compiled_by_dialect["sqlite"])
            self._check_support(template, compiled_by_dialect["sqlite"])
            self._check_examples(template)

    def _warn_unsupported(self, template: Template, reason: UnsupportedTemplateError) -> None:
        # Built-in templates, and edits of other templates, are expected not to fit every database.
        if not template.is_builtin and not template.original_id:
            self._add_warning(
                template, f"{reason.location}: not run on this database: {reason}. Try --db."
            )

    def _compile_for_dialects(
        self, template: Template, target: CompileTarget
    ) -> CompiledByDialect | None:
        """Compile `template` for every dialect, or report its first error and return None.

        Raises `UnsupportedTemplateError` if `target` lacks a correctly spelled kind or role.
        """
        dialects = get_args(Dialect) if template.family.sql else ("sqlite",)
        try:
            return {
                dialect: compile_template(template, replace(target, dialect=dialect))
                for dialect in dialects
            }
        except UnsupportedTemplateError as error:
            if not (message := find_misspelled_name(error, self._sampler.target.schema)):
                raise
            self._report.add_diagnostics(message, error.location, template.id)
        except EhrqaError as error:
            self._report.add_diagnostics(error, template.get_location(), template.id)
        return None

    def _try_compile_block(self, template: Template) -> bool:
        """Compile every key and option of a criterion or a measure. Return False on an error."""
        if not template.is_block:
            return True
        blocks = read_block_file(template.file.path)
        section, index = template.key_path
        target = replace(self._sampler.target)  # with no cached blocks, whose ids may be the same
        try:
            if section == "criteria":
                compile_options(list(blocks.criteria.values())[int(index)], target)
            else:
                compile_measure(list(blocks.measures.values())[int(index)], target)
        except EhrqaError as error:
            self._report.add_diagnostics(error, template.get_location(), template.id)
            return False
        return True

    def _check_articles(self, template: Template, compiled: CompiledTemplate) -> None:
        for wording_index, message in find_misplaced_articles(compiled):
            location = template.get_location("question", wording_index)
            self._report.add_diagnostics(message, location, template.id)

    def _check_support(self, template: Template, compiled: CompiledTemplate) -> None:
        if compiled.query and (reason := compiled.support.derivation_error):
            self._add_warning(
                template,
                f"{template.get_location('sql')}: --min-support does not apply to its ranking, "
                f"rate or mean, because {reason}. Add 'support', a SELECT that counts the "
                "distinct patients behind the answer.",
            )

    def _try_sample_questions(
        self, template: Template, compiled_by_dialect: CompiledByDialect
    ) -> bool:
        """Sample and render questions for `_check_published_queries`. Return False on an error."""
        compiled = compiled_by_dialect["sqlite"]
        try:
            # Run the witness queries first, so that their errors are located at `witness` and
            # every later error at `sql`.
            with locate_errors(template.get_location("witness")):
                has_witnesses(compiled, self._sampler.get_sampling_context("train"))
            sample = self._sampler.sample_questions(
                replace(compiled, location=template.get_location("sql")), QUESTIONS_PER_TEMPLATE
            )
            self._sampler.render_json_lines(sample, "shared")
        except EhrqaError as error:
            self._report.add_diagnostics(error, template.get_location(), template.id)
            return False
        if not sample and not (template.is_builtin or template.is_block):
            self._add_warning(
                template, f"it yields no question on this database: {sample.format_empty_reason()}."
            )
        for name in () if template.is_builtin else sample.list_ineffective_slots():
            message = (
                f"the slot '{name}' never matters on this database: a query that ignores or "
                "changes it has the same answers. Remove the slot, or check its use in the SQL."
            )
            location = template.get_location("slots", name)
            self._report.add_diagnostics(message, location, template.id, "warning")
        self._samples += [
            QuestionSample(compiled_by_dialect[dialect], dialect, split, frame)
            for dialect in compiled_by_dialect
            for split, frame in sample.frame_by_split.items()
        ]
        return True

    def _check_examples(self, template: Template) -> None:
        if template.family.unanswerable:
            return
        question_count, errors = run_examples(template, self._sampler.target.concepts.library)
        # An invalid example counts too, so that its family is not also warned about having none.
        family_location = template.get_location("id")
        self._example_count_by_family_location[family_location] += question_count + len(errors)
        for error in errors:
            self._report.add_diagnostics(error, template.get_location("examples"), template.id)

    def _check_duplicates_of_builtins(self) -> None:
        """Warn about duplicates. They are not errors: a user may never select the built-in ones."""
        user_defined = [
            compiled
            for compiled in self._compiled_templates
            if not (compiled.is_builtin or self._template_by_id[compiled.id].is_block)
        ]
        if not user_defined:
            return
        builtins = self._compile_unchecked_builtins(
            {compiled.modality for compiled in user_defined}
        )
        for duplicate, original, message in find_duplicate_templates([*builtins, *user_defined]):
            if original.is_builtin and not duplicate.is_builtin:
                template = self._template_by_id[duplicate.id]
                self._add_warning(template, f"{duplicate.location}: {message}")

    def _compile_unchecked_builtins(self, modalities: set[str]) -> Iterator[CompiledTemplate]:
        """Yield the supported built-in templates of `modalities` whose ids are not being linted."""
        for template in load_builtin_templates():
            if template.modality in modalities and template.id not in self._template_by_id:
                with suppress(UnsupportedTemplateError):
                    yield compile_template(template, self._sampler.target)

    def _check_published_queries(self) -> None:
        errors = iter_published_query_errors(
            self._samples, self._sampler.database, self._sampler.target
        )
        last_message_by_id = {compiled.id: message for compiled, message in errors}
        for template_id, message in last_message_by_id.items():
            location = self._template_by_id[template_id].get_location("sql")
            self._report.add_diagnostics(f"{location}: {message}", location, template_id)

    def _add_warning(self, template: Template, message: str) -> None:
        self._report.add_diagnostics(message, template.get_location("id"), template.id, "warning")
