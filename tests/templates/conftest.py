import pytest

from templates.compiler.compile import compile_template
from templates.compiler.union_schema import build_union_target
from templates.language.loader import load_template_file


@pytest.fixture
def compile_yaml(write_yaml):
    """A function that writes a template file and compiles its first template."""

    def write_and_compile(text, file_name="my.yaml"):
        template = load_template_file(write_yaml(text, file_name))[0]
        return compile_template(template, build_union_target())

    return write_and_compile
