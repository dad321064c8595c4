"""Rewrite a template's SQL as an analyst would write it, without changing its result.

Each rule is one module. `rules` orders those for whole queries, which run on DuckDB SQL that still
has its slot calls. `templates.compiler.translation` orders those for the expressions of a dialect.
"""
