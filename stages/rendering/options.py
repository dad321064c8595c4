"""The options that determine how a run renders its questions."""

from dataclasses import dataclass
from typing import Literal

from templates.compiler.query import CompileTarget

# Which wordings each split uses: different ones in train, all in every split, or only the first.
WordingSplit = Literal["held-out", "shared", "first"]


@dataclass(frozen=True)
class RenderOptions:
    """The options of rendering, which are the same for all templates of a run."""

    target: CompileTarget
    seed: int
    wording_split: WordingSplit = "held-out"
    max_train_wordings: int | None = None

    @property
    def db_id(self) -> str:
        """The records' `db_id`."""
        return self.target.schema.db_id
