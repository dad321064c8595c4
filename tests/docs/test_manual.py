"""The manual agrees with the product."""

import re

from generator.generation.recipe import Recipe
from tests.support.paths import DOCS_DIRECTORY, PROJECT_ROOT

README = PROJECT_ROOT / "README.md"
PAGES = sorted(DOCS_DIRECTORY.rglob("*.md"))
GENERATE_GUIDE = DOCS_DIRECTORY / "guides" / "generate.md"
SOURCE_PATTERNS = ("generator/**/*.py", "stages/**/*.py", "templates/**/*.*", "benchmarks/*.py")


def list_anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_resolve():
    broken_links = []
    for page in (README, PROJECT_ROOT / "CHANGELOG.md", *PAGES):
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text()):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in list_anchors(target)):
                broken_links.append(f"{page.name}: {link}")
    assert broken_links == []


def test_source_paths_in_pages_exist():
    pattern = r"`((?:generator|stages|templates|tests|scripts|benchmarks)/[\w./-]*)`"
    paths = {path for page in PAGES for path in re.findall(pattern, page.read_text())}
    assert "stages/pipeline.py" in paths
    assert [path for path in paths if not (PROJECT_ROOT / path).exists()] == []


def test_pages_cited_in_source_exist():
    files = [file for pattern in SOURCE_PATTERNS for file in PROJECT_ROOT.glob(pattern)]
    texts = (file.read_text() for file in files if file.is_file() and file.suffix != ".pyc")
    paths = {path for text in texts for path in re.findall(r"docs/[\w/-]+\.md", text)}
    assert paths
    assert [path for path in paths if not (PROJECT_ROOT / path).exists()] == []


def test_readme_lists_every_page():
    paths = [page.relative_to(PROJECT_ROOT).as_posix() for page in PAGES]
    assert [path for path in paths if path not in README.read_text()] == []


def test_generate_guide_explains_every_recipe_key():
    text = GENERATE_GUIDE.read_text()
    assert [key for key in Recipe.model_fields if f"`{key}`" not in text] == []


def test_generate_guide_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    exec(re.search(r"```python\n(.*?)```", GENERATE_GUIDE.read_text(), re.DOTALL)[1], namespace)
    assert namespace["data_set"].manifest.kept == 200
    assert namespace["scores"].height
