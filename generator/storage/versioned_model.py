"""The base model and reader of the versioned JSON files, `manifest.json` and `database.json`."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from templates.common.errors import EhrqaError
from templates.common.yaml_file import StrictModel


class VersionedModel(StrictModel):
    """A JSON file whose `format_version` lets this release reject a newer format."""

    format_version: Literal[1, 2] = 2


def read_versioned_model[Model: VersionedModel](
    model: type[Model], path: Path, directory_kind: str, command_name: str
) -> Model:
    """Parse the JSON file `path` as `model`. Raise `EhrqaError` if it is missing or invalid.

    Error messages call the parent of `path` a `directory_kind`, such as "data set", and tell the
    user to create it with `ehrqa command_name`.
    """
    try:
        return model.model_validate_json(path.read_bytes())
    except FileNotFoundError, NotADirectoryError:
        raise EhrqaError(
            f"{path.parent}: not a {directory_kind} (no {path.name}). "
            f"Create one with `ehrqa {command_name}`."
        ) from None
    except ValidationError as error:
        first_error = error.errors()[0]
        field_path = ".".join(map(str, first_error["loc"]))
        detail = f"{field_path} {first_error['msg']}".strip()
        raise EhrqaError(
            f"{path}: damaged, or newer than format {VersionedModel().format_version} ({detail}). "
            f"{command_name.capitalize()} it again or upgrade ehrqa."
        ) from None
