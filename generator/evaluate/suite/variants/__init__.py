"""Build a variant: a small, consistent database that is recombined from a partition's rows.

`layout.py` classifies the columns, and `sample.py` loads the rows. For each variant, `histories.py`
places stays on each patient's timeline, `events.py` and `slots.py` choose their rows, `rows.py`
gives those rows their new ids and times, and `files.py` writes them.
"""
