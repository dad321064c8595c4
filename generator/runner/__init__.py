"""Run published or predicted queries one at a time, in resource-limited processes.

`query_runner.QueryRunner` is the entry point. It sends queries to worker processes
(`query_worker`), which run them on read-only connections (`connections`).

This package and `generator.neuralsql` deliberately share no query or answer logic with the batch
engine in `stages.execution`, not even the rounding of numbers. `ehrqa verify` recomputes the batch
engine's answers here, and could not detect a bug in code that both used. Keep them independent.
"""
