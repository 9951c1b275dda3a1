"""Lays out what a backtest found about the default model alone."""

from collections.abc import Mapping

import pandas as pd

from ml.backtest import Outcome

Row = dict[str, object]


def checks(outcomes: Mapping[str, Outcome]) -> list[Row]:
    return [
        {"release": release, **outcome.assessment.metrics}
        for release, outcome in outcomes.items()
        if outcome.assessment and outcome.assessment.metrics
    ]


def pooled_calibration(outcomes: Mapping[str, Outcome]) -> list[Row]:
    """Each band's means over the cases of all the releases."""
    frames = [each.assessment.calibration for each in outcomes.values() if each.assessment]
    if not frames:
        return []
    bands = pd.concat(frames).set_index("band_start")
    cases = bands.pop("cases")
    totals = cases.groupby(level=0).sum()
    means = bands.mul(cases, axis="index").groupby(level=0).sum().div(totals, axis="index")
    records = means.assign(cases=totals).reset_index().to_dict("records")
    return [{str(name): value for name, value in record.items()} for record in records]
