from generator.authoring import source_digest
from generator.authoring.source_digest import compute_source_digest


def test_source_digest_depends_on_content_and_names_but_not_bytecode(tmp_path, monkeypatch):
    monkeypatch.setattr(source_digest, "PROJECT_ROOT", tmp_path)
    (tmp_path / "package" / "__pycache__").mkdir(parents=True)
    module = tmp_path / "package" / "a.py"
    module.write_text("x = 1")
    original_digest = compute_source_digest(["package"])

    (tmp_path / "package" / "__pycache__" / "a.pyc").write_text("bytecode")
    (tmp_path / "package" / ".a.py.swp").write_text("editor state")
    assert compute_source_digest(["package"]) == original_digest

    module.write_text("x = 2")
    edited_digest = compute_source_digest(["package"])
    module.rename(module.with_name("b.py"))
    assert len({original_digest, edited_digest, compute_source_digest(["package"])}) == 3
