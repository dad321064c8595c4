"""A table of set members, which batch SQL joins where published SQL has a list."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

MEMBER_CATALOG = "members"
SET_COLUMN = "ehrqa_set"
WIDE_SUFFIX = "\x1f+"  # after a concept's name: the set that includes its borderline members


@dataclass(frozen=True)
class MemberTable:
    """The stored items of named sets. `name` includes a digest of the content.

    Attributes:
        roles: The roles that identify an item.
        columns: `SET_COLUMN`, and a column for each role, in which "" stands for NULL.
    """

    name: str
    roles: tuple[str, ...]
    columns: Mapping[str, tuple[str, ...]] = field(repr=False, compare=False)

    @classmethod
    def from_rows(cls, roles: Iterable[str], rows: Iterable[tuple[str, ...]]) -> MemberTable:
        """Build a table from rows of a set's name and the values of `roles`."""
        roles, rows = tuple(roles), sorted(set(rows))
        names = (SET_COLUMN, *map(format_member_column, roles))
        digest = hashlib.sha256(repr((roles, rows)).encode()).hexdigest()[:16]
        columns = {name: tuple(row[index] for row in rows) for index, name in enumerate(names)}
        return cls(f"{MEMBER_CATALOG}.set_{digest}", roles, columns)


def format_member_column(role: str) -> str:
    """Return the column of a member table for `role`. No table of a database has such a name."""
    return f"ehrqa_member_{role}"
