"""Whether predictions mean what they say."""

from collections.abc import Sequence

import pandas as pd

from ml.task import Scores

CHANCE_BANDS = (0, 0.01, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95)
COUNT_BANDS = (0, 0.2, 1, 5, 20)


def calibration_table(
    bands: Sequence[float], predicted: Scores, observed: Scores, **other_means: Scores
) -> pd.DataFrame:
    """Means by band of prediction. A band runs from its start up to the next one's."""
    rows = pd.DataFrame({"predicted": predicted, "observed": observed, **other_means})
    starts = pd.cut(rows["predicted"], [*bands, float("inf")], right=False, labels=list(bands))
    groups = rows.groupby(starts.astype(float).rename("band_start"))
    return groups.mean().assign(cases=groups.size()).reset_index()
