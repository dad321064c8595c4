import pytest

from generator.tabular.parse_options import ParseOptions
from templates.common.errors import EhrqaError
from tests.support.doses import DOSE_ROWS, DOSES_CSV

CSV_BY_VARIANT = {
    "canonical": DOSES_CSV,
    "byte-order mark and CRLF": "\ufeff" + DOSES_CSV.replace("\n", "\r\n"),
    "mixed line endings": DOSES_CSV.replace("0.5\n", "0.5\r\n"),
    "a title with a different line ending": "Doses\r\n" + DOSES_CSV,
    "semicolons": DOSES_CSV.replace(",", ";"),
    "tabs under a title with a comma": "Doses, by day\n" + DOSES_CSV.replace(",", "\t"),
    "a padded title and empty rows": "Doses,,,\n,,,\n" + DOSES_CSV + "\n,,,\n",
    "a line of spaces": DOSES_CSV.replace("0.5\n", "0.5\n  \n"),
    "upper-case headers": DOSES_CSV.replace("id,code,taken,dose", "ID, Code ,TAKEN,Dose"),
    "ids saved as floats": DOSES_CSV.replace("\n1,", "\n1.0,").replace("\n2,", "\n2.0,"),
    "decomposed accents": DOSES_CSV.replace("é", "e\u0301"),
    "semicolons and a quoted line break": (
        'id;code;taken;dose;note\r\n1;0389;2024-01-31 13:45;0.5;"a, ""b""\r\nc"\r\n'
        "2;café;2024-02-01;;\r\n"
    ),
    "extra and reordered columns with line breaks": (
        '"Nurse\'s\nnote",dose,taken,code,id\n"a\nb",0.5,2024-01-31T13:45,0389,1\n'
        ",NA,1 Feb 2024,café,2\n"
    ),
}


@pytest.mark.parametrize("variant", CSV_BY_VARIANT)
def test_csv_variants_load_the_same_rows(load_rows, variant):
    assert load_rows(CSV_BY_VARIANT[variant]) == DOSE_ROWS


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_non_utf8_file_requires_the_encoding_option(load_rows, encoding):
    content = DOSES_CSV.replace(",", ";").encode(encoding)
    with pytest.raises(EhrqaError, match=r"not UTF-8.*`encoding:"):
        load_rows(content)
    assert load_rows(content, parse_options=ParseOptions(encoding=encoding)) == DOSE_ROWS


def test_error_line_number_counts_quoted_line_breaks(load_rows):
    with pytest.raises(EhrqaError, match=r"doses\.csv:6: column dose: 'high'"):
        load_rows(DOSES_CSV + '3,"a\nb",2024-01-01,1\n4,x,2024-01-01,high\n')


@pytest.mark.parametrize("line_ending", ["\n", "\r\n"], ids=["uniform", "mixed"])
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("3,x", r"doses\.csv:4: the row has fewer cells"),
        ("3,x,2024-01-01,1,5", r"doses\.csv:4: the row has more cells"),
        ('3,x,2024-01-01,"1\n4,y,2024-01-01,2', r"doses\.csv:4: a quote is not closed"),
        ("1,x,2024-01-01,1", r"doses\.csv:2 and .*doses\.csv:4: duplicate key: id 1"),
        (",x,2024-01-01,1", r"doses\.csv:4: a row has no id"),
    ],
)
def test_invalid_row_is_reported_with_its_line(load_rows, row, message, line_ending):
    with pytest.raises(EhrqaError, match=message):
        load_rows(DOSES_CSV + row + line_ending, key_columns=["id"])


@pytest.mark.parametrize("header_ending", ["\n", "\r\n"], ids=["DuckDB reader", "Python reader"])
def test_unquoted_tsv_reads_quotes_as_ordinary_characters(load_rows, header_ending):
    content = f"id\tcode{header_ending}" + '1\t"Flu" shot\n2\t"a, ""b"""\n3\t"open\n4\t5" nail\n'
    rows = load_rows(content, {"code": "VARCHAR"}, unquoted_tsv=True)
    assert rows == [('"Flu" shot',), ('a, "b"',), ('"open',), ('5" nail',)]


@pytest.mark.parametrize(
    ("row", "message"),
    [("x\tb", r"doses\.csv:3: column id"), ("1\tb", r"doses\.csv:2 and .*:3: duplicate key")],
)
def test_unquoted_tsv_error_names_its_line_after_an_unpaired_quote(load_rows, row, message):
    content = f'id\tcode\n1\t"open\n{row}\n'
    with pytest.raises(EhrqaError, match=message):
        load_rows(content, {"id": "BIGINT"}, key_columns=["id"], unquoted_tsv=True)


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (DOSES_CSV.encode(), "windows-1252"),
        (DOSES_CSV.encode("cp1252") + b"3,x,,\n" * 9000 + "4,é,,\n".encode(), "windows-1252"),
        (DOSES_CSV.encode("utf-16"), "latin-1"),
        (DOSES_CSV.replace("é", "\u2019").encode("cp1252"), "latin-1"),
        (DOSES_CSV.encode(), "utf-16"),
    ],
    ids=["UTF-8", "UTF-8 appended", "UTF-16", "Windows-1252", "UTF-8 as UTF-16"],
)
def test_file_that_is_not_in_its_declared_encoding_is_an_error(load_rows, content, encoding):
    with pytest.raises(EhrqaError, match=rf"doses\.csv: the text is not {encoding.upper()}"):
        load_rows(content, parse_options=ParseOptions(encoding=encoding))


@pytest.mark.parametrize(("table", "encoding"), [("Doses.csv", "cp1252"), ("other", "utf-8")])
def test_encoding_applies_only_to_the_table_that_it_names(load_rows, table, encoding):
    options = ParseOptions(encoding={table: "windows-1252"})
    assert load_rows(DOSES_CSV.encode(encoding), parse_options=options) == DOSE_ROWS
