"""The notebook, and the manual's examples, as they are written."""

import json
import re
import textwrap

import pytest

import distrocast
from tests.helpers import PROJECT

DOCS = PROJECT / "docs"


def test_the_notebook_plots_the_estimators_gain_on_each_release(demo, monkeypatch):
    monkeypatch.setenv("DISTROCAST_DB", str(demo.path))
    monkeypatch.setenv("MPLBACKEND", "agg")
    cells = json.loads((DOCS / "workbench.ipynb").read_text(encoding="utf-8"))["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            assert cell["outputs"] == []
            exec("".join(cell["source"]), names)
    names["figure"].canvas.draw()
    names["plt"].close(names["figure"])
    rho = names["result"].metrics.query("metric == 'rho'").set_index(["model", "release"]).value
    plotted = {
        release: gain for gain, release in zip(*names["axes"].lines[0].get_data(), strict=True)
    }
    assert len(plotted) == 4
    del plotted["(all)"]
    assert plotted == pytest.approx(dict(rho["trees"] - rho["default"]))
    assert names["axes"].get_title() == "Simulated data"


def test_the_manuals_own_fit_is_scored_on_the_packages_of_evaluate(demo, warehouse):
    manual = (DOCS / "python.md").read_text(encoding="utf-8")
    section = manual.partition("## Add a model")[2].partition("\n## ")[0]
    names = {"warehouse": distrocast.open(demo.path)}
    exec(textwrap.dedent("".join(re.findall(r"^    .*\n", section, re.M))), names)
    result, examples = names["result"], names["examples"]
    assert set(result.metrics.model) == {"default", "smoothing", "mine"}
    mine = result.scores.query("model == 'mine' and release == @examples.release")
    assert sorted(mine.package) == sorted(examples.test.package)
    assert len(names["scores"]) == len(mine)
    assert result.metrics.attrs == examples.train.attrs == {"is_simulated": True}
    assert demo.rows("from ml.metrics") == [] and not warehouse.path.exists()
