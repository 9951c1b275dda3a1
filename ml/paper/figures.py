"""Draws the paper's Figure 2, and the correlation with neighbours' bugs of its section 5."""

from pathlib import Path

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from warehouse.connection import Connection
from warehouse.labels import bug_word, simulated_mark

FIGURE_NAMES = ("figure2", "neighbour_correlations")
_MOST_RELEASE_LABELS = 30


# A release's name is text, even with a dollar sign in it.
@mpl.rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False})
def write_figures(connection: Connection, directory: Path) -> None:
    bugs, mark = bug_word(connection), simulated_mark(connection)
    trends = connection.sql("from reports.rpt_release_trends order by release_date").df()
    titles = {
        "dependency_count": "(a) Dependencies",
        "packages_per_developer": "(b) Packages per developer",
        "bugs_per_package": f"(c) {bugs.capitalize()} per package that has any",
    }
    trend_figure = Figure(figsize=(15, 4), layout="constrained")
    trend_figure.suptitle(f"Figure 2: Releases over time{mark}")
    for axes, (column, title) in zip(trend_figure.subplots(1, 3), titles.items(), strict=True):
        _plot(axes, trends.set_index("release")[[column]], title)
        axes.set_ylim(0, 1.05 * axes.get_ylim()[1])

    correlations = connection.sql("""
        from reports.rpt_neighbour_correlations where release_date is not null
    """).df()
    by_release = correlations.pivot_table("correlation", "release", "feature")
    correlation_figure = Figure(figsize=(9, 4.5), layout="constrained")
    title = (
        f"Pearson correlation of a package's {bugs} with its neighbours' a release earlier{mark}"
    )
    _plot(correlation_figure.subplots(), by_release.reindex(trends["release"]), title)

    for name, figure in zip(FIGURE_NAMES, (trend_figure, correlation_figure), strict=True):
        figure.savefig(directory / f"{name}.png", dpi=120)
        figure.savefig(directory / f"{name}.pdf", metadata={"CreationDate": None})


def _plot(axes: Axes, series: pd.DataFrame, title: str) -> None:
    """A line for each column, over the releases of the index."""
    axes.set_title(title, fontsize="medium")
    if series.isna().all(axis=None):
        axes.text(0.5, 0.5, "not loaded", ha="center", color="grey", transform=axes.transAxes)
        axes.set_axis_off()
        return
    for column in series:
        axes.plot(series[column].astype(float).to_numpy(), marker="o", markersize=4, label=column)
    step = -(-len(series) // _MOST_RELEASE_LABELS)
    axes.set_xticks(range(0, len(series), step), series.index[::step], rotation=90)
    axes.grid(axis="y", alpha=0.3)
    if len(series.columns) > 1:
        axes.legend(frameon=False, fontsize="small")
