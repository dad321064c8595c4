"""Answer `func_vqa` from the tables of an example, as `verify` does from a labels file."""

from collections.abc import Mapping

import duckdb
import polars as pl

from generator.neuralsql.label_answerer import ImageLabels, LabelAnswerer

# For each table of a labels file: the kind that holds its rows in an example, and the column that
# corresponds to each of that kind's roles.
_KIND_AND_COLUMNS_BY_TABLE = {
    "studies": (
        "film",
        {
            "study": "study_id",
            "view": "viewposition",
            "sex": "gender",
            "heart_ratio": "ct_ratio",
            "mediastinum_ratio": "mt_ratio",
        },
    ),
    "findings": ("finding", {"study": "study_id", "region": "region", "item": "finding"}),
    "verdicts": ("verdict", {"study": "study_id", "item": "finding", "present": "present"}),
    "pairs": ("pair", {"region": "region", "item": "finding", "category": "category"}),
}
LABEL_KINDS = tuple(kind for kind, _ in _KIND_AND_COLUMNS_BY_TABLE.values())


def build_example_answerer(frame_by_kind: Mapping[str, pl.DataFrame]) -> LabelAnswerer:
    """Build an answerer from any of `LABEL_KINDS`. A missing kind has no rows."""
    with duckdb.connect() as connection:
        for table, (kind, column_by_role) in _KIND_AND_COLUMNS_BY_TABLE.items():
            roles = list(column_by_role)
            # Concatenating an empty frame adds the missing roles as columns of NULLs.
            parts = [frame_by_kind.get(kind, pl.DataFrame()), pl.DataFrame(schema=roles)]
            frame = pl.concat(parts, how="diagonal_relaxed").select(roles).rename(column_by_role)
            connection.register(table, frame.to_arrow())
        connection.execute(
            "CREATE VIEW vocabulary AS "
            "SELECT finding, category FROM pairs UNION SELECT finding, NULL FROM verdicts"
        )
        return LabelAnswerer(ImageLabels(connection))
