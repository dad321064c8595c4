"""The reasons for which a candidate is dropped, grouped by the step that drops it.

The values are keys of the manifest, so they must not change. docs/reference/output.md lists them.
"""

# Sampling
DROP_NO_WITNESS = "no witness"  # no usable row fits the candidate's choices
DROP_UNLIKELY_ITEMS = "unlikely items"  # few people would ask about its items, or their pair
DROP_OTHER_SPLIT = "belongs to another split"
DROP_DUPLICATE = "a repeat"  # the stream has already seen the question

# Validation: the rule Non-empty answer
DROP_EMPTY_RESULT = "empty"
DROP_NULL_RESULT = "holds a NULL"

# Validation: the rule Unique answer. See also `format_guard_drop_reason`.
DROP_MULTIPLE_ANSWERS = "several answers"  # a scalar question's result has several rows
DROP_TOO_MANY_TIES = "too many ties"  # a top-n result has more than 2n rows
DROP_TOO_FEW_TO_RANK = "too few to rank"  # a top-n result has fewer than n rows
DROP_IRREGULAR_ROW = "an irregular row could change it"
DROP_AMBIGUOUS = "another reading changes it"
DROP_TIE_DEPENDENT = "a tie decides it"  # the result depends on the order of tied rows

# Validation: a cohort's ranking, rate or mean has less than `min_support` patients
DROP_TOO_FEW_PATIENTS = "too few patients"

# Validation: the template's `max_rows`
DROP_TOO_MANY_ROWS = "too long"

# Balancing: the rule Every part matters
DROP_SURVIVING_MUTANT = "a mutant has the same answer"
# These occur only in the manifests of data sets that were made before mutants were tested.
DROP_INEFFECTIVE_FILTER = "its filter changes nothing"
DROP_DOMINANT_NEGATIVE_TYPE = "its sort of no is too common"

# Balancing: the rule Balanced answers, and the template's `cap`
DROP_DOMINANT_ANSWER = "its answer is too common"
DROP_SMALL_COUNT = "too many counts below 2"
DROP_UNPAIRED = "no opposite answer to pair with"
DROP_OVER_CAP = "over the cap"

# Writing
DROP_OVER_QUOTA = "over the quota"
DROP_DUPLICATE_QUERY = "another template has the same query"

# Why a template has no candidates at all: one of its witness queries returns no rows.
NO_WITNESS_ROWS_REASON = "the data have no row to draw its values from"


def format_guard_drop_reason(guard_name: str) -> str:
    """Return the drop reason for a failed guard, such as "requires one unit" for `one_unit`."""
    return f"requires {guard_name.replace('_', ' ')}"
