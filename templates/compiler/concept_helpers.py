"""The Jinja helpers with which a template's SQL names a fixed concept."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from templates.common.errors import UnsupportedTemplateError
from templates.common.sql_quoting import quote_literal
from templates.terminology.model import DRUG_KIND
from templates.terminology.resolution import DatabaseConcepts, ResolvedConcept
from templates.terminology.selection import Selection


class ConceptHelpers:
    """Prints the conditions of concepts, and records the concepts that a template uses."""

    def __init__(self, concepts: DatabaseConcepts) -> None:
        self.used_concepts: dict[str, ResolvedConcept] = {}
        self._concepts = concepts
        self._is_wide = False

    def build_jinja_context(self) -> dict[str, Any]:
        """Return the helpers by their names in Jinja."""

        def format_condition(name: object, alias: object) -> str:
            if not (selection := self._find_selection(str(name))):
                raise UnsupportedTemplateError(f"the concept '{name}' has no member here")
            roles = (selection.role, selection.qualifier_role)
            sql = selection.format_sql({role: f"{alias}.{role}" for role in roles})
            return f"({sql})" if selection.excluded_qualifiers else sql  # it may follow NOT

        return {
            "concept": format_condition,
            "has_concept": lambda name: bool(self._find_selection(str(name))),
            "drug_ingredients": self._format_ingredient_table,
        }

    @contextmanager
    def include_borderline_members(self) -> Iterator[None]:
        """Make the helpers use each concept's wide set inside the block."""
        self._is_wide = True
        try:
            yield
        finally:
            self._is_wide = False

    def format_definitions(self) -> str:
        """Return a sentence for each used concept that has a core member."""
        concepts = self.used_concepts.values()
        return " ".join(concept.format_hint(concept.name) for concept in concepts if concept.core)

    def _format_ingredient_table(self, alias: object) -> str:
        """Return a table of the drug names that share an ingredient, for use in a guard."""
        drugs = self._concepts.items_by_kind.get(DRUG_KIND)
        names = {name for c in drugs.concepts.values() for name in c.core_names} if drugs else ()
        lexicon = self._concepts.library.lexicon
        pairs = [(name, i) for name in names for i in lexicon.parse_name(name).ingredients]
        name_counts = Counter(ingredient for _, ingredient in pairs)
        rows = [
            f"({quote_literal(name)}, {quote_literal(ingredient)})"
            for name, ingredient in sorted(pairs)
            if name_counts[ingredient] > 1
        ]
        values = ", ".join(rows) or "(NULL::VARCHAR, NULL::VARCHAR)"
        return f"(VALUES {values}) AS {alias}(drug_name, ingredient)"

    def _find_selection(self, name: str) -> Selection | None:
        if not (concept := self._concepts.find_concept(name)):
            return None
        if not self._is_wide:
            self.used_concepts[name] = concept
        return concept.wide if self._is_wide and concept.has_borderline_items else concept.core
