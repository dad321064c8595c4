import re
from datetime import date, datetime

import pytest

from templates.common.errors import EhrqaError
from tests.support.user_map import LABS_CSV, MAP_YAML, PEOPLE_CSV, VISITS_CSV, fetch_sorted_rows


def test_ids_remain_text_if_an_integer_cast_would_change_one(read_clinic):
    context, _ = read_clinic(
        people=PEOPLE_CSV + "004,Di,F\n", labs=LABS_CSV.replace("\n1,", "\n1.0,")
    )
    assert fetch_sorted_rows(context, "SELECT mrn FROM labs") == [("1",), ("2",), ("3",)]
    assert fetch_sorted_rows(context, "SELECT mrn FROM people")[0] == ("004",)


def test_precision_is_detected_and_time_conversions_add_notices(read_clinic):
    context, layout = read_clinic(
        labs=LABS_CSV.replace(" 10:00", ""),
        visits=VISITS_CSV.replace("01 08:00", "01T08:00:00.5Z"),
    )
    assert layout.schema_map.kinds["lab"].precision == "day"
    assert layout.schema_map.kinds["admission"].precision == "second"
    assert fetch_sorted_rows(context, "SELECT when_date FROM labs")[1] == (date(2024, 1, 2),)
    assert fetch_sorted_rows(context, "SELECT start FROM visits")[0] == (datetime(2024, 1, 1, 8),)
    notices = "\n".join(context.notices)
    assert "converted to UTC" in notices
    assert "cut to the whole second" in notices
    assert "only the date of 1 times" in notices


@pytest.mark.parametrize("offset_table", ["labs", "visits"])
def test_times_with_and_without_an_offset_need_a_timezone(read_clinic, offset_table):
    csv_by_table = {"labs": LABS_CSV, "visits": VISITS_CSV}
    csv_by_table[offset_table] = re.sub(r":\d\d", r"\g<0>-05:00", csv_by_table[offset_table])
    with pytest.raises(EhrqaError, match=r"(?s)has no UTC offset.*timezone"):
        read_clinic(**csv_by_table)
    context, _ = read_clinic(MAP_YAML + "reading: {timezone: America/New_York}", **csv_by_table)
    assert fetch_sorted_rows(context, 'SELECT "when" FROM labs')[0] == (datetime(2024, 1, 1, 10),)


def test_patient_id_that_lost_its_case_or_zeros_is_repaired_unless_ambiguous(read_clinic):
    map_yaml = """kinds:
      patient: {table: people, patient: mrn}
      lab: {table: labs, patient: mrn, time: day}"""
    labs_csv = "mrn,day\n7,2024-01-01\na-1,2024-01-01\n8,2024-01-01\n"
    context, _ = read_clinic(map_yaml, people="mrn\n007\nA-1\n08\n008\n", labs=labs_csv)
    assert fetch_sorted_rows(context, "SELECT mrn FROM labs") == [("007",), ("A-1",)]
