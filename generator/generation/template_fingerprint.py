"""The manifest's fingerprint of the compiled templates."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Set
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel

from templates.compiler.compiled_template import CompiledTemplate


def compute_template_fingerprint(templates: Iterable[CompiledTemplate]) -> str:
    """Return the SHA-256 of the templates' ids, wordings, slots and SQL.

    Only values are hashed. The result is independent of the names of classes and attributes, of
    the templates' file locations, and of `PYTHONHASHSEED`. A field with `repr=False` is skipped,
    because another field has its digest.
    """
    content = [
        (
            template.id,
            template.wordings,
            template.witness_queries,
            template.slots,
            template.query,
            template.guards,
            template.fields,
            template.near_misses,
            template.cap,
            template.quota_limit,
            template.answer_type,
            template.max_rows,
            template.distinct_groups,
            template.balance_by,
            template.irregularity_probe_sqls,
            template.variants,
            template.support,
            template.hint,
            template.concept_definitions,
        )
        for template in templates
    ]
    return hashlib.sha256(_serialize_content(content).encode()).hexdigest()


def _serialize_content(value: Any) -> str:
    # Mappings keep their order, because the order of slots and choices affects the questions.
    return json.dumps(value, default=_extract_content)


def _extract_content(value: Any) -> Any:
    """Convert an object that `json` cannot encode to one that it can."""
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value) if field.repr]
    if isinstance(value, BaseModel):
        return [getattr(value, name) for name in type(value).model_fields]
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return sorted(value, key=_serialize_content)
    raise TypeError(f"cannot fingerprint a value of type {type(value).__name__}")
