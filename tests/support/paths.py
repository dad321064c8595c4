from pathlib import Path

PROJECT_ROOT = Path(__file__).parents[2]
DOCS_DIRECTORY = PROJECT_ROOT / "docs"
