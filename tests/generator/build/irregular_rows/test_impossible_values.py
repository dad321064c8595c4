from tests.support.checked_tables import CheckedTables

BIRTHS = "1, 1960-05-05\n 2, 2024-01-05\n 3, 1960-05-05"


def format_readings(*readings):
    """Return a row for each (item, value, unit), each an hour after the previous one."""
    return "\n".join(
        f"1, , 2024-03-10 {hour:02}:00, {', '.join(map(str, reading))}"
        for hour, reading in enumerate(readings)
    )


def test_impossible_value_is_cleared_and_its_row_is_kept():
    tables = CheckedTables(
        lab=format_readings(("fio2", 4000, "%"), ("fio2", 40, "%"), ("o'clock", "inf", "")),
        drug="1, , 2024-03-10 08:00, , aspirin, -81, mg",
        spirometry=format_readings(("heart rate", 900, "bpm"), ("fev1", 120, "%")),
    )
    assert tables.fetch_column("lab", "value") == [None, 40, None]
    assert tables.list_marks() == {
        "lab[0].value",
        "lab[2].value",
        "drug[0].value",
        "spirometry[0].value",
    }


def test_sentinel_is_cleared_unless_the_items_other_values_come_near_it():
    values_by_item = {"tsh": (2.5, 9999, -1), "ck": (4000, 9999), "rass": (0, -1)}
    readings = [(item, value, "") for item, values in values_by_item.items() for value in values]
    tables = CheckedTables(lab=format_readings(*readings))
    assert tables.fetch_column("lab", "value") == [2.5, None, None, 4000, 9999, 0, -1]


def test_height_is_judged_by_the_age_from_the_birth_or_the_admission():
    tables = CheckedTables(
        patient=BIRTHS,
        admission="4, 40, 2024-03-09 08:00, 2024-03-12 08:00, 0, 91",
        height="""
            1, , 2024-03-10 08:00, 61, cm
            2, , 2024-03-10 08:00, 61, cm
            2, , 2024-03-11 08:00, 170, cm
            3, , 2024-03-10 08:00, 61, in
            4, 40, 2024-03-10 08:00, 61, cm
            5, , 2024-03-10 08:00, 61, cm
        """,
    )
    assert tables.fetch_column("height", "value") == [None, 61, None, 61, None, 61]


def test_weight_must_agree_with_most_of_an_adults_nearby_weights():
    weights = [
        *((1, "03-01", 70), (1, "03-02", 155), (1, "03-03", 72), (1, "12-01", 135)),
        *((2, "01-06", 3), (2, "02-04", 5.6)),
        *((3, "03-01", 60), (3, "03-02", 132)),
    ]
    tables = CheckedTables(
        patient=BIRTHS,
        weight="\n".join(f"{patient}, , 2024-{day}, {kg}, kg" for patient, day, kg in weights),
    )
    assert tables.fetch_column("weight", "value") == [70, None, 72, 135, 3, 5.6, None, None]


def test_swapped_weight_and_height_are_both_cleared():
    tables = CheckedTables(
        patient=BIRTHS,
        weight="1, , 2024-03-10 08:00, 172, kg\n 3, , 2024-03-10 08:00, 95, kg",
        height="1, , 2024-03-10 08:00, 68, cm\n 3, , 2024-03-10 08:00, 66, cm",
    )
    assert tables.list_marks() == {"weight[0].value", "height[0].value", "height[1].value"}


def test_blood_pressures_of_one_moment_must_be_in_order():
    pressures = [(120, 80, 93), (70, 130, 95), (120, 80, 250)]
    tables = CheckedTables(
        vital="\n".join(
            f"1, , 2024-03-10 0{hour}:00, {item}, {value}, mmHg"
            for hour, values in enumerate(pressures)
            for item, value in zip(("sbp", "dbp", "map"), values, strict=True)
        )
    )
    assert tables.fetch_column("vital", "value") == [120, 80, 93, None, None, None, 120, 80, None]


def test_concentration_that_urine_could_have_is_kept():
    readings = [("sodium", value, "mmol/l") for value in (140, 10, -5)]
    tables = CheckedTables(lab=format_readings(*readings))
    assert tables.fetch_column("lab", "value") == [140, 10, None]
