"""The batch engine, which answers all candidates of a template in one DuckDB query.

`batch_query.run_batch` is the entry point. It rewrites the template's SQL (`decorrelation`) and
runs it on a `BatchEngine`. `BatchResults` then turns the rows into one answer per candidate.

This package shares no query or answer logic with `generator.runner`, so that `ehrqa verify` is an
independent check of its answers.
"""
