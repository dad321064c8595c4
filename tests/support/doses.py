"""A small table of doses, as CSV text and as the rows that it must parse to."""

from datetime import datetime

DOSE_COLUMNS = {"id": "BIGINT", "code": "VARCHAR", "taken": "TIMESTAMP", "dose": "DOUBLE"}
DOSES_CSV = "id,code,taken,dose\n1,0389,2024-01-31 13:45:00,0.5\n2,café,2024-02-01,\n"
DOSE_ROWS = [
    (1, "0389", datetime(2024, 1, 31, 13, 45), 0.5),
    (2, "café", datetime(2024, 2, 1), None),
]
