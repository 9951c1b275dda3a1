"""Scores models on releases whose outcomes are known, each from what came before it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib.util import find_spec

import pandas as pd

from ml.default_model import DEFAULT, predict_cutoff
from ml.examples import advice, read_problem, scorable_cutoffs
from ml.settings import Settings
from ml.significance import Comparison
from ml.store import record_run, replace_rows, run_fingerprint
from ml.task import Metrics, Prediction, Scores, Task, TooLittleHistoryError
from ml.tasks import TASKS
from ml.threads import one_thread
from warehouse.builds import require_build
from warehouse.connection import Connection, fetch_column, fetch_value, reading, writing
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar
from warehouse.threads import background

DEFAULT_TEST_RELEASE_COUNT = 3
# Stands for the release in a comparison over all of them.
ALL_RELEASES = "(all)"
_GET_TORCH = "torch is not installed. In a checkout of distrocast, run `pip install '.[paper]'`."


@dataclass
class Outcome:
    """One task's results on one release."""

    task: Task
    # By model.
    metrics: dict[str, Metrics] = field(default_factory=dict)
    parameters: dict[str, Mapping[str, object]] = field(default_factory=dict)
    by_package: dict[str, Scores] = field(default_factory=dict)
    upper_bounds: dict[str, Metrics] = field(default_factory=dict)
    scores: list[pd.DataFrame] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    # Of the default model alone.
    checks: Metrics = field(default_factory=dict)
    calibration: pd.DataFrame = field(default_factory=pd.DataFrame)
    # The outcomes of the rows that it was scored on.
    answers: pd.DataFrame = field(default_factory=pd.DataFrame)

    def add(self, model: str, rows: pd.DataFrame, prediction: Prediction) -> None:
        self.metrics[model] = self.task.metrics(rows, prediction)
        self.parameters[model] = prediction.parameters
        self.by_package[model] = self.task.by_package(rows, prediction.scores)
        self.scores.append(self.task.score_rows(rows, prediction).assign(model=model))

    def add_default(
        self, rows: pd.DataFrame, predictions: Mapping[str, Prediction], seed: int
    ) -> None:
        """Add the default model and its ablations. Its baselines must have been added."""
        task = self.task
        is_eligible = rows["is_eligible"].to_numpy(bool)
        is_labelled = rows[task.label].notna().to_numpy()
        eligible = rows[is_eligible]
        self.answers = eligible[["package", *task.outcomes]]
        for name, prediction in {**predictions, **task.derived(rows, predictions[DEFAULT])}.items():
            self.add(name, eligible, prediction.of(is_eligible))
        labelled = predictions[DEFAULT].of(is_labelled)
        self.checks, self.calibration = task.assess(rows[is_labelled], labelled)
        others = [name for name in (*task.baselines, *predictions) if name in self.metrics]
        pairs = [(DEFAULT, name) for name in others if name != DEFAULT]
        self.comparisons += task.compare(eligible, self.by_package, pairs, seed)


@dataclass
class Backtest:
    fingerprint: str
    settings: Settings
    # By task, then by release.
    outcomes: dict[str, dict[str, Outcome]] = field(default_factory=dict)
    # By task, over all of its releases.
    comparisons: dict[str, list[Comparison]] = field(default_factory=dict)

    def parameters(self, task: str) -> dict[str, object]:
        """All that it takes to repeat a task's run on the same data, and what the models chose."""
        outcomes = self.outcomes.get(task, {})
        chosen = {release: outcome.parameters for release, outcome in outcomes.items()}
        return asdict(self.settings) | {"releases": chosen}


def run_backtest(
    task_name: str | None,
    model_names: Sequence[str],
    test_releases: Sequence[str],
    **options: int | None,
) -> Backtest:
    """Run and store a backtest. Empty arguments ask for the defaults; `options` are Settings."""
    days = options.get("test_days")
    if days and test_releases:
        raise UserError("Choose one of --test-days and --test-releases.")
    models = _select_models(task_name, model_names, bool(days))
    with reading(spills=True) as connection:
        backtest = Backtest(require_build(connection), Settings.of_build(connection, **options))
        releases = _select_releases(connection, test_releases)
        for task, names in models.items():
            outcomes = backtest.outcomes[task.name] = {}
            tests = (
                _test_days(connection, task, days)
                if days
                else _test_releases(connection, task, releases)
            )
            for release, index in tests.items():
                outcome = _run_release(connection, backtest, task, names, index)
                if outcome.metrics:
                    outcomes[release] = outcome
            if outcomes and not (model_names or days) and (missing := _missing_models(task)):
                note(f"Skipped {', '.join(missing)}: {_GET_TORCH}")
            if outcomes and DEFAULT in names:
                scored = [(each.answers, each.by_package) for each in outcomes.values()]
                seed = backtest.settings.seed
                backtest.comparisons[task.name] = task.compare_over_all(scored, seed)
    if releases and not any(backtest.outcomes.values()):
        raise UserError(f"Nothing could be scored on {', '.join(releases)}.")
    _store(backtest)
    return backtest


def _missing_models(task: Task) -> Sequence[str]:
    return () if find_spec("torch") else task.torch_models


def _select_models(
    task_name: str | None, wanted: Sequence[str], days: bool
) -> dict[Task, list[str]]:
    known = {
        task: [*(task.day_models if days else task.models), DEFAULT]
        for task in TASKS
        if task_name in (None, task.name, task.group)
    }
    for name in wanted if known else ():
        if not any(name in names for names in known.values()):
            lists = " ".join(f"For {task.name}: {', '.join(known[task])}." for task in known)
            raise UserError(f"There is no model {name}. {lists}")
        if any(name in _missing_models(task) for task in known):
            raise UserError(f"Cannot run {name}: {_GET_TORCH}")
    chosen = {
        task: [n for n in names if n in (wanted or names) and n not in _missing_models(task)]
        for task, names in known.items()
    }
    return {task: names for task, names in chosen.items() if names}


def _select_releases(connection: Connection, wanted: Sequence[str]) -> list[str]:
    query = "select release from marts.dim_releases order by release_index"
    calendar = fetch_column(connection, query)
    for name in wanted:
        if name.lower() not in map(str.lower, calendar):
            raise UserError(f"There is no release {name}. Built: {', '.join(calendar)}.")
    return [name for name in calendar if name.lower() in map(str.lower, wanted)]


def _test_releases(connection: Connection, task: Task, wanted: Sequence[str]) -> dict[str, int]:
    """The wanted releases that the task can be scored on, with their indices."""
    scorable = scorable_cutoffs(connection, task)
    if not scorable:
        note(
            f"Skipped {task.name}: a backtest needs two fully observed releases with "
            f"{task.name}. {advice(connection, task)}"
        )
    elif unscorable := [name for name in wanted if name not in scorable]:
        note(
            f"Skipped {task.name} for {', '.join(unscorable)}: not fully observed, or no package "
            f"has a history by then. The latest that can be scored is {list(scorable)[-1]}."
        )
    chosen = wanted or list(scorable)[-DEFAULT_TEST_RELEASE_COUNT:]
    return {name: scorable[name] for name in chosen if name in scorable}


def _test_days(connection: Connection, task: Task, count: int) -> dict[str, int]:
    """The last days before the present, six months apart, that the task can be scored from."""
    query = "from marts.dim_present semi join marts.dim_releases on cutoff_index = release_index"
    if fetch_value(connection, query):
        raise UserError(
            "The present is a release day, so the days before it are the releases. For days "
            "between them, first run `distrocast build --as-of DATE`."
        )
    scorable = scorable_cutoffs(connection, task, days=True)
    if not scorable:
        note(f"Skipped {task.name}: a backtest needs a year of them. {advice(connection, task)}")
    return dict(list(scorable.items())[-count:])


def _run_release(
    connection: Connection, backtest: Backtest, task: Task, models: Sequence[str], index: int
) -> Outcome:
    settings, others = backtest.settings, [name for name in models if name != DEFAULT]
    # The default model fits in the background while the others run.
    with one_thread(), background() as pool:
        job = DEFAULT in models and pool.submit(predict_cutoff, connection, task, index, settings)
        outcome = _run_others(connection, task, others, index, settings)
        if job:
            with progress_bar(f"Backtesting {task.name} with {DEFAULT}"):
                rows, predictions = job.result()
                outcome.add_default(rows, predictions, settings.seed)
    return outcome


def _run_others(
    connection: Connection, task: Task, models: Sequence[str], index: int, settings: Settings
) -> Outcome:
    problem, rows = read_problem(connection, task, index, settings)
    release = rows["release"].iloc[0]
    outcome = Outcome(task, upper_bounds={} if settings.test_days else task.upper_bounds(rows))
    with progress_bar(f"Backtesting {task.name} on {release}") as report:
        for done, name in enumerate(models):
            report(done, len(models) + 1)
            try:
                outcome.add(name, rows, {**task.models, **task.day_models}[name](problem))
            except TooLittleHistoryError:
                note(f"Skipped {name} for {release}: earlier releases give it nothing to learn.")
        report(len(models), len(models) + 1)
        outcome.comparisons = task.compare_as_paper(rows, outcome.by_package, settings.seed)
    return outcome


def _store(backtest: Backtest) -> None:
    """Results of a task that did not run are kept, unless they are of earlier data."""
    fingerprint, seed = backtest.fingerprint, backtest.settings.seed
    with writing() as connection:
        for task in TASKS:
            name = task.name
            is_current = run_fingerprint(connection, "evaluate", name) in (None, fingerprint)
            if is_current and not backtest.outcomes.get(name):
                continue
            record_run(connection, "evaluate", name, fingerprint, seed, backtest.parameters(name))
            _replace_results(connection, task, backtest)


def _replace_results(connection: Connection, task: Task, backtest: Backtest) -> None:
    outcomes = backtest.outcomes.get(task.name, {})
    replace_rows(connection, task.scores_table, [f for o in outcomes.values() for f in o.scores])
    layouts: dict[str, Callable[[Outcome], pd.DataFrame]] = {
        "metrics": lambda each: _metric_rows(*each.metrics.items(), (DEFAULT, each.checks)),
        "upper_bounds": lambda each: _metric_rows(*each.upper_bounds.items()),
        "comparisons": lambda each: pd.DataFrame(each.comparisons),
        "calibration": lambda each: each.calibration,
    }
    for table, layout in layouts.items():
        frames = [layout(outcome).assign(release=name) for name, outcome in outcomes.items()]
        if table == "comparisons":
            overall = pd.DataFrame(backtest.comparisons.get(task.name, []))
            frames.append(overall.assign(release=ALL_RELEASES))
        replace_rows(connection, table, frames, task=task.name)


def _metric_rows(*by_model: tuple[str, Metrics]) -> pd.DataFrame:
    return pd.DataFrame(
        {"model": model, "metric": metric, "value": float(value)}
        for model, values in by_model
        for metric, value in values.items()
    )
