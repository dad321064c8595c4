"""The pipeline's paraphrase step."""

from stages import pipeline
from stages.paraphrase.paraphraser import ParaphrasedWording, ParaphraseResult
from stages.paraphrase.settings import ParaphraseSettings
from templates.compiler.compile import compile_template
from templates.compiler.union_schema import build_union_target
from templates.language.loader import load_templates
from templates.language.wordings import Wording


def test_paraphrase_templates_appends_machine_wordings(monkeypatch):
    [template] = load_templates(["drug.had"])
    compiled = compile_template(template, build_union_target())
    text = "Did anyone prescribe {item} for patient {patient} {window}?"
    result = ParaphraseResult({"drug.had": [ParaphrasedWording(text, "tiny")]}, {"a": 1}, "Done.")
    monkeypatch.setattr(pipeline, "generate_paraphrases", lambda *_: result)

    settings = ParaphraseSettings(model="tiny")
    paraphrased = pipeline.paraphrase_templates({"drug.had": compiled}, settings, {})

    expected_wordings = (*compiled.wordings, Wording(text, "machine", "tiny"))
    assert paraphrased.templates["drug.had"].wordings == expected_wordings
    assert (paraphrased.manifest_section, paraphrased.summary) == ({"a": 1}, "Done.")
