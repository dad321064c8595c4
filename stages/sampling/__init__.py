"""The data structures that the stages work on: batches, streams, witness pools and balancing.

No module of this package imports a stage.
"""
