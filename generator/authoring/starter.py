"""`ehrqa templates new`: a commented template to start from."""

import re
import shlex
from pathlib import Path

from generator.storage.new_file import write_new_file
from templates.common.errors import EhrqaError
from templates.language.loader import TEMPLATE_FILE_SUFFIXES

STARTER_TEMPLATE_PATH = Path(__file__).with_name("starter.yaml")


def new_template(path: str | Path) -> Path:
    """Write a commented, working template file to start from.

    Args:
        path: The file to write, ending in `.yaml` or `.yml`. Missing parent directories are
            created.

    Returns:
        The path of the new file.

    Raises:
        EhrqaError: The file exists, or has another suffix.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() not in TEMPLATE_FILE_SUFFIXES:
        raise EhrqaError(f"{path}: a template file's name must end in .yaml, as in my.yaml.")
    # The template ids start with the file's stem, so that two new files do not conflict.
    value_by_placeholder = {
        "NAME": re.sub(r"\W+", "_", path.stem).lower(),
        "FILE": shlex.quote(path.name),
    }
    text = re.sub(
        "|".join(value_by_placeholder),
        lambda match: value_by_placeholder[match[0]],
        STARTER_TEMPLATE_PATH.read_text(encoding="utf-8"),
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_new_file(path, text)
    return path
