"""Tests of eICU's `intakeoutput` table."""

import pytest

# Labels of each direction, with a value. Each row gets an offset of its own.
VOLUMES = [
    ("Intake", "25% Albumin 50 mL", 50),
    ("Intake", "D5 0.45 NS w/20 mEq KCL", 75),
    ("Intake", "Volume (mL)-heparin 25000 units in dextrose 5 % 500 mL", 12),
    ("Intake", "Sodium chloride 0.9% with potassium 20 mEq", 101),
    ("Intake", "Total Parenteral Nutrition", 60),
    ("Output", "Wound Vac Total", 21),
    ("Output", "Urine", 0),
    ("Output", "Stool", 200),
    ("Output", "Chest Tube #1", 20),
    ("Output", "Tube Feeding Residual Discarded (mL)", 30),
]
ROWS_BY_REASON = {
    "a fluid total": [
        ("Intake", "TOTAL IN", 1036),
        ("Intake", "24 HR TOTAL INTAKE  0700-0659", 3905),
        ("Intake", "Hourly In", 133),
        ("Intake", "Nutrition Total", 85),  # the stay also has parenteral nutrition
        ("Output", "Shift Output", 700),
        ("Output", "Urine Total", 900),
    ],
    "a count": [
        ("Output", "Urine Count", 2),
        ("Output", "Stool", 1),
        ("Output", "Liquid stool:", 1),
        ("Output", "Number of Bowel Movements Output", 1),
        ("Output", "Unmeasured Voids", 1),
    ],
    "a dose or a rate": [
        ("Intake", "Total Amount (mcg)-fentaNYL PCA 50 mcg/mL", 250),
        ("Intake", "Morphine mg", 4),
        ("Intake", "Tube feeding rate (mL/hr)", 40),
    ],
    "may not be a volume": [
        ("Intake", "% Meal Eaten", 75),
        ("Intake", "Breakfast (%)", 50),
        ("Output", "Bristol Stool Scale", 14),
        ("Dialysis", "Out", 2000),
    ],
    "no volume": [("Output", "Emesis", ""), ("Intake", "IVPB", -50)],
}
HEADER = "patientunitstayid,intakeoutputoffset,cellpath,celllabel,cellvaluenumeric,intaketotal"
OFFSET_SQL = "date_diff('minute', TIMESTAMP '2000-01-02 01:00', {})"


def format_row(offset, section, label, value, intake_total="", unit_stay_id=1):
    path = f"flowsheet|labels|I&O|{section}{'' if section == 'Weight' else ' (ml)'}|{label}"
    return f"{unit_stay_id},{offset},{path},{label},{value},{intake_total}"


ROWS = [*VOLUMES, *(row for rows in ROWS_BY_REASON.values() for row in rows)]


@pytest.fixture(scope="module")
def source(read_marked_source):
    lines = [
        HEADER,
        *(format_row(offset, *row) for offset, row in enumerate(ROWS)),
        format_row(5, "Weight", "Bodyweight (kg)", 70),
        format_row(5, "Intake", "P.O.", 0),
        format_row(-2000, "Intake", "NS", 50, unit_stay_id=3),
        format_row(10, "Intake", "NS", 100, 100, unit_stay_id=3),
        format_row(20, "Intake", "NS", 200, 250, unit_stay_id=3),
        format_row(30, "Intake", "24 Hr Total", 300, 300, unit_stay_id=3),
    ]
    return read_marked_source(intakeOutput="\n".join(lines))


def test_intake_output_table_publishes_only_volumes(source):
    expected_rows = [(section.lower(), label.lower(), value) for section, label, value in VOLUMES]
    expected_rows += [("intake", "ns", 50), ("intake", "ns", 100), ("intake", "ns", 200)]
    expected_rows += [("output", "emesis", None), ("intake", "ivpb", None)]
    rows = source.fetch_published_rows("intakeoutput", "direction, celllabel, cellvaluenumeric")
    assert sorted(rows, key=lambda row: row[:2]) == sorted(expected_rows, key=lambda row: row[:2])


@pytest.mark.parametrize("reason", ROWS_BY_REASON)
def test_intake_output_table_marks_other_rows(source, reason):
    # A total has lost its time, which is the end of its time range.
    offset_sql = OFFSET_SQL.format("coalesce(intakeoutputtime, latest)")
    rows = source.fetch_marked_rows("intakeoutput", reason, offset_sql)
    assert [ROWS[offset] for (offset,) in rows] == ROWS_BY_REASON[reason]


def test_fluid_before_its_unit_stay_loses_the_unit_stay_id(source):
    columns_sql = "cellvaluenumeric, patientunitstayid, patienthealthsystemstayid"
    assert source.fetch_marked_rows("intakeoutput", "filed under", columns_sql) == [(50, None, 10)]


def test_count_may_stand_for_any_label_of_the_same_fluid(source):
    columns_sql = "list_sort(possible_values['celllabel'])"
    rows = source.fetch_marked_rows("intakeoutput", "a count", columns_sql)
    assert (["unmeasured voids", "urine", "urine count"],) in rows


def test_intake_output_table_has_gaps_for_unlisted_fluids_and_missing_directions(source):
    columns_sql = "patientunitstayid, direction"
    assert source.fetch_marked_rows("intakeoutput", "intaketotal", columns_sql) == [(3, "intake")]
    assert source.fetch_marked_rows("intakeoutput", "no output", columns_sql) == [(3, "output")]
