"""Tests of eICU's `medication` table."""

import pytest

from generator.sources.eicu.event_queries import UNLISTED_NAME

# The start offset identifies an order. Unit stay 9 is not in the cohort.
MEDICATION_CSV = """
    patientunitstayid,drugstartoffset,drugorderoffset,drugstopoffset,drugname,drughiclseqno,\
dosage,routeadmin,drugordercancelled
    1,1,0,0,A,,"1,000 mL",IntraVENOUS,No
    1,2,0,90,B,,5 3,Oral,No
    1,3,0,90,C,,1-2 TAB,.ROUTE,No
    1,4,0,90,D,,100 mL/hr,IV Push,No
    1,5,0,90,E,,0.5 Gm,IV or PO,No
    1,6,0,90,F,,1 mg,PO,Yes
    1,7,0,90,ASPIRIN 81 MG TABS,1,81 mg,PO,No
    1,8,0,90,,1,81 mg,PO,No
    1,9,0,90,,1,300 mg,PR,No
    1,10,0,90,LASIX,2,20 mg,PO,No
    9,10,0,90,FUROSEMIDE,2,20 mg,PO,No
    9,10,0,90,FUROSEMIDE INJ,,20 mg,IV,No
    1,11,0,90,,2,20 mg,PO,No
    1,12,0,90,,,20 mg,PO,No
    1,12,0,90,,,20 mg,PO,No
    1,13,0,90,G,,1 mg,PO,No
    1,13,0,90,G,,1 mg,PO,No
    1,13,5,90,G,,1 mg,PO,No
    1,14,0,10,H,,1 mg,PO,No
    1,0,1400,1500,I,,1 mg,PO,No"""
START_OFFSET_SQL = "date_diff('minute', TIMESTAMP '2000-01-02 01:00', drugstarttime)"


@pytest.fixture(scope="module")
def source(read_marked_source):
    return read_marked_source(medication=MEDICATION_CSV)


def test_medication_table_parses_only_amounts_with_a_named_unit(source):
    query = "SELECT drugname, dosevalue, doseunit, routeadmin FROM medication"
    assert source.fetch_rows(f"{query} WHERE drugname IN ('a', 'b', 'c', 'd', 'e')") == [
        ("a", 1000, "ml", "iv"),
        ("b", None, None, "po"),
        ("c", None, None, None),
        ("d", None, None, "iv"),
        ("e", 0.5, "g", None),
    ]


def test_medication_table_drops_only_cancelled_orders_and_exact_repeats(source):
    offsets = [offset for (offset,) in source.fetch_published_rows("medication", START_OFFSET_SQL)]
    assert offsets == [0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 12, 13, 13, 14]
    assert source.fetch_marked_rows("medication", "may repeat", START_OFFSET_SQL) == [(12,)]


def test_nameless_order_gets_the_only_name_of_the_same_product(source):
    query = f"SELECT {START_OFFSET_SQL} FROM medication WHERE drugname = 'aspirin 81 mg tabs'"
    assert source.fetch_rows(query) == [(7,), (8,)]


def test_nameless_order_may_have_any_name_of_its_code_in_the_whole_file(source):
    columns_sql = f"DISTINCT {START_OFFSET_SQL}, list_sort(possible_values['drugname'])"
    assert source.fetch_marked_rows("medication", "order with no name", columns_sql) == [
        (9, [UNLISTED_NAME, "aspirin 81 mg tabs"]),
        (11, [UNLISTED_NAME, "furosemide", "furosemide inj", "lasix"]),
        (12, None),
    ]


def test_offset_of_zero_is_not_trusted_as_a_start_or_stop_time(source):
    assert source.fetch_marked_rows("medication", "default start", "drugname") == [("i",)]
    assert source.fetch_marked_rows("medication", "no stop time", "drugname") == [("a",)]
