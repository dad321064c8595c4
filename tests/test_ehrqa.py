import subprocess
import sys

import pytest

import ehrqa


def run_script(directory, program):
    script = directory / "script.py"
    script.write_text(program)
    return subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    "filename", ["templates.py", "stages.py", "generator.py", "templates/__init__.py"]
)
def test_import_names_user_module_that_shadows_a_package(tmp_path, filename):
    module = tmp_path / filename
    module.parent.mkdir(exist_ok=True)
    module.write_text("QUESTIONS = []\n")
    result = run_script(tmp_path, "import ehrqa\nehrqa.generate(out='out')\n")
    assert result.stderr.splitlines()[-1].startswith(f"ImportError: {module} hides ehrqa's package")


def test_import_accepts_user_directory_named_templates(tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "mine.yaml").write_text("[]\n")
    result = run_script(tmp_path, "import ehrqa\nprint(ehrqa.EhrqaError.__name__)\n")
    assert result.stdout == "EhrqaError\n"


def test_map_functions_accept_string_paths(tmp_path):
    (tmp_path / "patients.csv").write_text("patient_id,gender\n1,F\n2,M\n")
    map_path = tmp_path / "map.yaml"
    map_path.write_text(ehrqa.draft_map(str(tmp_path)))
    assert "table: patients" in map_path.read_text()
    assert ehrqa.check_map(str(map_path)) == []
    assert ehrqa.check_map(str(map_path), str(tmp_path)) == []
