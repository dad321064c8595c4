import gzip

import pytest

from templates.common.errors import EhrqaError


@pytest.mark.parametrize("row_count", [3, 100_000])
def test_truncated_gzip_is_rejected(load_rows, row_count):
    content = "id\n" + "".join(f"{i}\n" for i in range(row_count))
    compressed = gzip.compress(content.encode(), compresslevel=1)
    with pytest.raises(EhrqaError, match="truncated"):
        load_rows(compressed[:-12], {"id": "BIGINT"}, filename="doses.csv.gz")


def test_gzip_with_checksum_mismatch_is_rejected(load_rows):
    compressed = gzip.compress(b"id\n" + b"100\n" * 100_000 + b"777\n", compresslevel=0)
    with pytest.raises(EhrqaError, match="damaged"):
        load_rows(compressed.replace(b"777\n", b"977\n"), {"id": "BIGINT"}, filename="doses.csv.gz")


@pytest.mark.parametrize(("row", "message"), [("x", "column id: 'x'"), ("1,2,3", "more cells")])
def test_early_error_in_a_large_gzip_is_reported_with_its_line(load_rows, row, message):
    content = "id,note\n" + "1,a\n" * 99 + f"{row},a\n" + f"2,{'b' * 999}\n" * 150_000
    compressed = gzip.compress(content.encode(), compresslevel=1)
    with pytest.raises(EhrqaError, match=rf"doses.csv.gz:101: .*{message}"):
        load_rows(compressed, {"id": "BIGINT"}, filename="doses.csv.gz")
