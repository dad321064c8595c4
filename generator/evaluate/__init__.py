"""Score predicted queries or answers.

`evaluator.py` runs the steps, `grading.py` decides whether a prediction is correct, and
`scores.py` aggregates the grades.
"""
