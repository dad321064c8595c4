import csv
from contextlib import ExitStack

import pytest

from generator.tabular.field_size_limit import override_field_size_limit
from templates.common.errors import EhrqaError


def test_overlapping_overrides_restore_the_limit_at_the_last_exit():
    original_limit = csv.field_size_limit()
    with ExitStack() as inner_stack:
        with override_field_size_limit(10):
            inner_stack.enter_context(override_field_size_limit(10))
        assert csv.field_size_limit() == 10
    assert csv.field_size_limit() == original_limit


@pytest.mark.parametrize("header_ending", ["\n", "\r\n"], ids=["DuckDB reader", "Python reader"])
def test_load_table_reads_a_cell_above_the_limit_and_restores_it(load_rows, header_ending):
    original_limit = csv.field_size_limit()
    note = "x" * (original_limit + 1)
    content = f"id,note{header_ending}1,{note}\n"
    columns = {"id": "BIGINT", "note": "VARCHAR"}
    assert load_rows(content, columns) == [(1, note)]
    with pytest.raises(EhrqaError, match=r"doses\.csv:3: column id"):
        load_rows(content + "x,y\n", columns)
    assert csv.field_size_limit() == original_limit
