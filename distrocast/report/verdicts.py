"""Whether a backtest shows the forecast to be better than a simple rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from distrocast.report.data import Record

# For each task, in the order shown: the model that users see, and the metric that it is judged by.
HEADLINES = {
    "neglect": ("attention", "ap"),
    "orphans": ("default", "ap"),
    "bugs": ("default", "rho"),
    "developers": ("default", "mrr"),
    "uploads": ("default", "brier"),
}
_SIMPLE_RULES = {
    *("last", "smoothing", "day_smoothing", "recency", "idle_rate", "recent_bugs", "silence")
}
_HIGHEST_P_VALUE = 0.05
# As ml.comparisons names them.
_ALL_TESTS = "(all)"


@dataclass(frozen=True)
class Verdict:
    model: str
    metric: str
    # The simple rule that did best.
    baseline: str
    value: float
    baseline_value: float
    # The comparison over all tests at once, if there is one, else those of each test.
    intervals: Sequence[Record]
    win_count: int
    loss_count: int

    @property
    def outcome(self) -> Literal["better", "worse", "unclear"]:
        """Clear only if most intervals leave out zero, and none does so on the other side."""
        if self.win_count > len(self.intervals) / 2 and not self.loss_count:
            return "better"
        if self.loss_count > len(self.intervals) / 2 and not self.win_count:
            return "worse"
        return "unclear"


def judge(task: str, metrics: Sequence[Record], comparisons: Sequence[Record]) -> Verdict | None:
    """None unless both the forecast and a simple rule were tested."""
    model, metric = HEADLINES.get(task, ("default", ""))
    sign = -1 if metric == "brier" else 1
    means = {
        name: value
        for row in metrics
        if row["release"] is None and row["metric"] == metric
        for name, value in row["by_model"].items()
        if value is not None
    }
    compared = [row for row in comparisons if (row["model"], row["metric"]) == (model, metric)]
    rules = _SIMPLE_RULES & means.keys()
    if model not in means or not rules:
        return None
    # Only a rule that was compared has an interval.
    rules = rules & {row["baseline"] for row in compared} or rules
    baseline = max(sorted(rules), key=lambda rule: sign * means[rule])
    intervals = [row for row in compared if row["baseline"] == baseline]
    intervals = [row for row in intervals if row["release"] == _ALL_TESTS] or intervals
    # With a handful of cases an interval is too narrow, but the p-value is not too small.
    clear = [row for row in intervals if (row.get("p_value") or 0) <= _HIGHEST_P_VALUE]
    gains = [sorted([sign * row["low"], sign * row["high"]]) for row in clear]
    wins, losses = sum(low > 0 for low, _ in gains), sum(high < 0 for _, high in gains)
    return Verdict(model, metric, baseline, means[model], means[baseline], intervals, wins, losses)
