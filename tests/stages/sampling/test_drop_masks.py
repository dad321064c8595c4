"""The reduction of drop masks to one reason per candidate."""

import numpy as np

from stages.sampling.drop_masks import NOT_DROPPED, count_drop_reasons, encode_drop_reasons


def test_first_applicable_drop_reason_is_encoded_and_counted():
    drop_masks = {
        "first": np.array([True, False, False, True]),
        "second": np.array([True, True, False, False]),
        "third": np.array([False, True, False, False]),
    }
    codes = encode_drop_reasons(drop_masks, 4)
    assert codes.tolist() == [1, 2, NOT_DROPPED, 1]
    assert count_drop_reasons(drop_masks, codes) == {"first": 2, "second": 1, "third": 0}
