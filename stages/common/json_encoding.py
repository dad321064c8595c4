"""Encode Polars columns as JSON text."""

import polars as pl

TIMESTAMP_FORMAT = "%Y-%m-%d %H:%M:%S"


def encode_json_expression(value: pl.Expr) -> pl.Expr:
    """Return an expression for the JSON text of `value`."""
    # Polars encodes only structs, so encode {"v":VALUE} and strip the wrapper.
    wrapped = pl.struct(value.alias("v")).struct.json_encode()
    return wrapped.str.slice(len('{"v":')).str.head(-1)
