"""The vital signs and body measurements that the MIMIC and eICU sources extract."""

from dataclasses import dataclass

from generator.sources.common.value_limits import load_value_limits
from templates.common.sql_quoting import quote_literal


@dataclass(frozen=True)
class MeasureSpec:
    """A vital sign or body measurement.

    Attributes:
        name: The label in the built database.
        abbreviation: The short form of the label.
        unit: The unit to which readings are converted.
        item_ids: The MIMIC-IV items that record it, in order of preference among simultaneous
            readings. All are merged under the first id.
        normal_range: EHRSQL's normal range. Only vital signs have one.
    """

    name: str
    abbreviation: str
    unit: str
    item_ids: tuple[int, ...]
    normal_range: tuple[float, float] | None = None

    @property
    def valid_range(self) -> tuple[float, float]:
        """The inclusive limits of an adult's possible values, in `unit`."""
        value_limits = load_value_limits()
        if range_by_age := value_limits.measures[self.name].by_age:
            return range_by_age[max(range_by_age)]
        limits = value_limits.find_limits("vital", self.name, self.unit)
        return limits.low, limits.high


FAHRENHEIT_ITEM_ID = 223761
INCHES_ITEM_ID = 226707
# Order of preference: arterial line, automatic cuff, manual cuff.
_SYSTOLIC_ITEM_IDS = (220050, 225309, 220179, 224167, 227243)
_DIASTOLIC_ITEM_IDS = (220051, 225310, 220180, 224643, 227242)
_MEAN_PRESSURE_ITEM_IDS = (220052, 225312, 220181)

MEASURE_SPECS = (
    MeasureSpec("heart rate", "hr", "bpm", (220045,), (60, 100)),
    MeasureSpec("respiratory rate", "rr", "insp/min", (220210,), (12, 18)),
    MeasureSpec("oxygen saturation", "spo2", "%", (220277,), (95, 100)),
    MeasureSpec("temperature", "temp", "°c", (223762, FAHRENHEIT_ITEM_ID), (35.5, 38.1)),
    MeasureSpec("systolic blood pressure", "sbp", "mmhg", _SYSTOLIC_ITEM_IDS, (90, 120)),
    MeasureSpec("diastolic blood pressure", "dbp", "mmhg", _DIASTOLIC_ITEM_IDS, (60, 90)),
    MeasureSpec("mean blood pressure", "mbp", "mmhg", _MEAN_PRESSURE_ITEM_IDS, (60, 110)),
    MeasureSpec("weight", "wt", "kg", (224639, 226512)),
    MeasureSpec("height", "ht", "cm", (226730, INCHES_ITEM_ID)),
)
MEASURE_SPEC_BY_NAME = {measure.name: measure for measure in MEASURE_SPECS}
# For `IN (...)`. A lab test with one of these names needs a qualifier to stay distinct.
MEASURE_NAMES_SQL = ", ".join(map(quote_literal, MEASURE_SPEC_BY_NAME))
