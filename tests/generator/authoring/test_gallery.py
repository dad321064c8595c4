from generator.authoring.gallery import render_gallery


def test_render_gallery_escapes_markdown_in_questions_and_answers(sample_database, write_yaml):
    path = write_yaml("""{id: t, question: "a | b", answer: text, sql: "SELECT '<b>*'"}""")
    page = render_gallery([str(path)], sample_database.folder, progress=False)
    assert page.endswith("| `t` | A \\| b | \\<b\\>\\* |\n")
