"""The association between the values of two pools."""

import numpy as np
import polars as pl

from stages.sampling.association import compute_associations
from stages.sampling.witness_pool import WitnessPool


def test_compute_associations_scores_findings_against_items():
    """Even patients have edema and get furosemide, odd ones pneumonia and ceftriaxone."""
    patients = list(range(40))
    findings = WitnessPool(
        pl.DataFrame({"patient": patients, "finding": ["edema", "pneumonia"] * 20})
    )
    drugs = WitnessPool(
        pl.DataFrame(
            {"patient": patients * 2, "item": ["furosemide", "ceftriaxone"] * 20 + ["senna"] * 40}
        )
    )
    associations = compute_associations(findings, drugs, "finding")
    edema, pneumonia, furosemide, ceftriaxone, senna = 0, 1, 0, 1, 40
    scores = associations.get_scores(
        np.array([[edema], [pneumonia]]), np.array([furosemide, ceftriaxone, senna])
    )
    assert (scores > 0).tolist() == [[True, False, False], [False, True, False]]
