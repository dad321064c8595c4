"""The Jinja of an untrusted template terminates, uses bounded memory, and reads only macros."""

import pytest

from templates.common.errors import EhrqaError
from templates.compiler.jinja_context import build_schema_helpers
from templates.compiler.union_schema import build_union_target
from templates.language.jinja_rendering import locate_errors, render_jinja

SET_LONG_STRING = '{% set a = "x" * 100000 %}'


def render_with_helpers(source):
    with locate_errors("my.yaml:1"):
        return render_jinja(source, build_schema_helpers(build_union_target()))


@pytest.mark.parametrize(
    "source",
    [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% for a in range(99999) %}{% for b in range(99999) if false %}{% endfor %}{% endfor %}",
        "{% macro f(n) %}{{ f(n - 1) ~ f(n - 1) if n }}{% endmacro %}{{ f(60) }}",
        "{% for a in [1] recursive %}{{ loop(range(99999)) }}{% endfor %}",
        '{% set a = "xx" %}' + "{% set a = a ~ a %}" * 60,
        '{% set a = "xx" %}' + "{% set a = a + a %}" * 60,
        '{% set a = "xx" %}' + "{% set a %}{{ a }}{{ a }}{% endset %}" * 60,
        "{% set a = 1 %}" + "{% set a = [a, a] %}" * 60 + "{{ a }}",
        "{% set a = 1 %}" + "{% set a = {1: a, 2: a} %}" * 60 + "{{ a }}",
        "{% set a = 9 %}" + "{% set a = a * a %}" * 60,
        "{{ 9 ** (9 ** 99) }}",
        '{{ "x" * 10 ** 12 }}',
        "{{ [1] * 10 ** 12 }}",
        '{{ "%999999999999s" % "x" }}',
        '{{ "%999999999999s" is even }}',
        '{{ "{:999999999999}".format(1) }}',
        '{{ "x".ljust(10 ** 12) }}',
        '{{ "x" | center(10 ** 12) }}',
        '{{ ["x"] | map("center", 10 ** 12) | list }}',
        '{{ (1).to_bytes(10 ** 12, "big") }}',
        "{{ lipsum(10 ** 9) }}",
        SET_LONG_STRING + '{{ a | replace("x", a) }}',
        SET_LONG_STRING + '{{ a.replace("", a) }}',
        SET_LONG_STRING + "{{ a | join(a) }}",
        SET_LONG_STRING + "{{ a.join(a) }}",
        "{{ xrays.schema.model_dump() }}",
        "{{ has.__globals__ }}",
        '{% include "../maps/eicu.yaml" %}',
        '{% include "table/no_patient.yaml" %}',
    ],
    ids=lambda source: source[-50:],
)
def test_render_jinja_rejects_unbounded_or_unsafe_source(source):
    with pytest.raises(EhrqaError, match=r"^my\.yaml:1: "):
        render_with_helpers(source)


def test_render_jinja_supports_loops_filters_and_arithmetic():
    source = """
        {%- set a, b = "x y".split() -%}
        {% for key, n in {a: 2 ** 3, b: 7 % 4}.items() if n > 0 -%}
        {{ key | upper ~ "=" ~ n }}{{ ", " if not loop.last }}
        {%- endfor %} {{ ["p", "", "q"] | select | join("-") | replace("-", "+") }}"""
    assert render_with_helpers(source) == "X=8, Y=3 p+q"


def test_macro_loader_reads_only_j2_files_in_pack_directory(write_yaml, compile_yaml, tmp_path):
    (tmp_path / "pack").mkdir()
    macro_source = "{% macro n() %}NUMBER{% endmacro %}"
    write_yaml(macro_source.replace("NUMBER", "7"), "pack/macros.j2")
    write_yaml(macro_source.replace("NUMBER", "8"), "pack/macros.txt")
    outside_path = write_yaml(macro_source.replace("NUMBER", "9"), "outside.j2")
    (tmp_path / "pack" / "link.j2").symlink_to(outside_path)

    def compile_with_import(import_path):
        text = f"""
            macros: '{{% from "{import_path}" import n as number %}}{{% set n = number %}}'
            families: [{{id: t, question: Q, answer: count, sql: "SELECT {{{{ n() }}}}"}}]"""
        return compile_yaml(text, "pack/my.yaml")

    assert compile_with_import("./macros.j2").query.published_sql == "SELECT 7"
    for import_path in ("./macros.txt", "./../outside.j2", "./link.j2", outside_path):
        with pytest.raises(EhrqaError, match="no macro file"):
            compile_with_import(import_path)
