"""Write the committed files that are generated from the code. `make generated` runs this."""

from generator.authoring.gallery import render_gallery
from generator.authoring.json_schema import JSON_SCHEMA_PATH, render_json_schema
from generator.authoring.source_digest import PROJECT_ROOT
from scripts.api_reference import render_api_reference
from scripts.cli_reference import render_cli_reference

REFERENCE_DIRECTORY = PROJECT_ROOT / "docs" / "reference"
API_REFERENCE_PATH = REFERENCE_DIRECTORY / "python-api.md"
CLI_REFERENCE_PATH = REFERENCE_DIRECTORY / "cli.md"
GALLERY_PATH = REFERENCE_DIRECTORY / "gallery.md"


def main() -> None:
    """Write every generated file. The gallery is last, because it is by far the slowest."""
    JSON_SCHEMA_PATH.write_text(render_json_schema(), encoding="utf-8")
    CLI_REFERENCE_PATH.write_text(render_cli_reference(), encoding="utf-8")
    API_REFERENCE_PATH.write_text(render_api_reference(), encoding="utf-8")
    GALLERY_PATH.write_text(render_gallery([], None, progress=True), encoding="utf-8")


if __name__ == "__main__":
    main()
