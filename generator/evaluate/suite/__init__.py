"""The test suite: variants of a database on which a wrong query gives a wrong answer.

`variants/` builds one variant, `search.py` chooses the variants of each question, `cache.py`
stores that choice as a `Suite`, and `grading.py` runs predicted queries on it.
"""
