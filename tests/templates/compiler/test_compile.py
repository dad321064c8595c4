from templates.compiler.resolved_template import ResolvedTemplate
from templates.compiler.union_schema import build_union_target
from templates.language.loader import load_template_file

IN_BATCH_TEMPLATE = """
    id: t
    witness: {e: {sql: "SELECT {{ 1 if in_batch() else 0 }} AS patient"}}
    question: Q {{ 1 if in_batch() else 0 }}
    answer: count
    sql: SELECT {{ 1 if in_batch() else 0 }}
    require: {guard: "{{ 1 if in_batch() else 0 }} > 0"}
    fields: {extra: {sql: "SELECT {{ 1 if in_batch() else 0 }}"}}"""


def test_in_batch_is_true_only_for_sql_that_generation_runs(compile_yaml):
    compiled = compile_yaml(IN_BATCH_TEMPLATE)
    assert compiled.wordings[0].text == "Q 0"
    assert compiled.query.published_sql == "SELECT 0"
    assert compiled.query.batch_sql == "SELECT 1"
    assert compiled.guards == {"guard": "1 > 0"}
    assert compiled.fields["extra"].query.batch_sql == "SELECT 1"
    assert compiled.witness_queries["e"].sql == "SELECT 1 AS patient"


def test_set_batch_mode_restores_previous_mode(write_yaml):
    [template] = load_template_file(write_yaml(IN_BATCH_TEMPLATE))
    resolved = ResolvedTemplate(template, build_union_target())
    with resolved.set_batch_mode(True):
        assert resolved.render_text("{{ in_batch() }}") == "True"
    assert resolved.render_text("{{ in_batch() }}") == "False"
