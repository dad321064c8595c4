import random
import sqlite3
from contextlib import closing

import pytest

from templates.terminology.items import StoredItem
from templates.terminology.matching import Membership
from templates.terminology.resolution import DatabaseConcepts
from templates.terminology.selection import Selection

CONCEPTS_YAML = """
concepts:
  blocker: {kind: drug, ingredients: [metoprolol, timolol], borderline: {ingredients: sotalol}}
  heparin: {kind: drug, ingredients: heparin}
  failure: {kind: diagnosis, icd10: I50, terms: heart failure, borderline: {icd10: I11.0}}
"""
COLUMN_BY_ROLE = {"item": "item", "route": "route", "icd_code": "code"}


@pytest.fixture
def resolve_items(load_library):
    library = load_library(CONCEPTS_YAML)
    return lambda kind, rows: DatabaseConcepts.from_items(
        library, {kind: [StoredItem(*row) for row in rows]}
    )


def select_items(selection, items):
    """Return the items that `selection` selects in SQLite, where "" is stored as NULL."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE items (item, route, code)")
        rows = ([cell or None for cell in item] for item in items)
        connection.executemany("INSERT INTO items VALUES (?, ?, ?)", rows)
        rows = connection.execute(
            f"SELECT * FROM items WHERE {selection.format_sql(COLUMN_BY_ROLE)}"
        )
        return {StoredItem(*(cell or "" for cell in row)) for row in rows}


def test_drug_concept_lists_names_and_excludes_local_routes(resolve_items):
    rows = [("Lopressor", ""), ("timolol", "po"), ("timolol", "both eyes"), ("sotalol", "po")]
    concept = resolve_items("drug", rows).find_concept("blocker")
    assert concept.core.format_sql(COLUMN_BY_ROLE) == (
        "item IN ('Lopressor', 'timolol') AND COALESCE(route, '') NOT IN ('both eyes')"
    )
    assert concept.format_hint("a blocker") == (
        'Here, "blocker" means any drug record whose name is "Lopressor" or "timolol", '
        'unless its route is "both eyes".'
    )
    assert concept.wide.values == ("Lopressor", "sotalol", "timolol")


def test_unknown_drug_is_unclassified_unless_its_route_is_local(resolve_items):
    rows = [("metoprolol", "po"), ("xyz", "po"), ("abc", "both eyes"), ("sodium chloride", "iv")]
    concepts = resolve_items("drug", rows)
    assert concepts.find_concept("blocker").membership_by_item == {
        StoredItem("metoprolol", "po"): Membership.CORE,
        StoredItem("xyz", "po"): Membership.UNCLASSIFIED,
    }
    assert concepts.list_unclassified_names() == {"xyz"}
    assert concepts.items_by_kind["drug"].concepts.keys() == {"blocker"}
    assert concepts.find_concept("failure") is None


def test_code_decides_and_is_published_as_a_prefix(resolve_items):
    rows = [("a", "", "I50.1"), ("b", "", "I50.9"), ("heart failure, hypertensive", "", "I11.0")]
    concept = resolve_items("diagnosis", rows).find_concept("failure")
    assert concept.core == Selection("icd_code", (), ("I50",))
    assert concept.wide.values == ("I11.0", "I50.1", "I50.9")


def test_names_are_published_if_an_item_has_no_code(resolve_items):
    rows = [
        ("a", "", "I50.1"),
        ("acute heart failure", "", ""),
        ("b", "", "I50.9"),
        ("b", "", "J18"),
    ]
    concept = resolve_items("diagnosis", rows).find_concept("failure")
    names = ("a", "acute heart failure", "b")
    assert concept.core == Selection("item", names, (), "icd_code", ("J18",), True)
    assert concept.membership_by_item[StoredItem("b", "", "I50.9")] == Membership.CORE


def test_name_with_a_control_character_is_borderline(resolve_items):
    concept = resolve_items("drug", [("timolol",), ("timolol\tmg",)]).find_concept("blocker")
    assert concept.core.values == ("timolol",)
    assert concept.has_borderline_items


@pytest.mark.parametrize(
    ("kind", "name"), [("drug", "blocker"), ("drug", "heparin"), ("diagnosis", "failure")]
)
def test_selections_match_memberships_of_random_items(resolve_items, kind, name):
    rng = random.Random(0)
    names = ["timolol", "timolol's 5% {mg}", "heparin", "heparin flush", "sotalol", "heart failure"]
    routes = ["", "po", "both eyes", "other"] if kind == "drug" else [""]
    codes = [""] if kind == "drug" else ["", "I5", "I50", "I50.1", "I509", "I51", "I11.0", "428"]
    for _ in range(60):
        items = {StoredItem(*map(rng.choice, (names, routes, codes))) for _ in range(5)}
        concept = resolve_items(kind, items).find_concept(name)
        assert select_items(concept.core, items) == concept.core_items
        assert select_items(concept.wide, items) >= concept.membership_by_item.keys()
