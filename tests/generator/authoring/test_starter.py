import pytest

import ehrqa


def test_new_template_derives_ids_from_file_name_and_never_overwrites(tmp_path):
    path = ehrqa.new_template(tmp_path / "My pack.yaml")
    assert ehrqa.list_templates(path).drop("question").row(0) == (
        "my_pack.lab.days_measured",
        "my_pack.*.days_measured",
        "table",
        "single",
        "count",
        ["patient", "item", "window"],
    )
    path.write_text("user text")
    with pytest.raises(ehrqa.EhrqaError, match="exists"):
        ehrqa.new_template(path)
    assert path.read_text() == "user text"
