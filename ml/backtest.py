"""Scores models on releases whose outcomes are known, each from what came before it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

import pandas as pd

from ml.attention import ATTENTION, Made, backtest_parts
from ml.default_model import DEFAULT, ablations, predict_default
from ml.settings import Settings
from ml.significance import Comparison
from ml.store import record_run, replace_rows, run_fingerprint
from ml.task import Assessment, Prediction, Problem, Scores, Task, TooLittleHistoryError
from ml.tasks import TASKS
from ml.threads import one_thread
from warehouse.builds import require_build
from warehouse.connection import Connection, another, fetch_column, reading, writing
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar
from warehouse.threads import background

DEFAULT_TEST_RELEASE_COUNT = 3


@dataclass
class Outcome:
    """One release's results. The mappings are by model."""

    metrics: dict[str, dict[str, float]] = field(default_factory=dict)
    parameters: dict[str, Mapping[str, object]] = field(default_factory=dict)
    bounds: dict[str, dict[str, float]] = field(default_factory=dict)
    comparisons: list[Comparison] = field(default_factory=list)
    scores: list[pd.DataFrame] = field(default_factory=list)
    # One value per eligible package, on which the default model is compared with the others.
    by_package: dict[str, Scores] = field(default_factory=dict)
    assessment: Assessment | None = None
    # The default model's forecast by task and release index, which the attention list uses again.
    made: Made = field(default_factory=dict)

    def add(self, task: Task, model: str, rows: pd.DataFrame, prediction: Prediction) -> None:
        scored, self.metrics[model] = task.score(rows, prediction)
        self.scores.append(scored.assign(model=model))
        self.parameters[model] = prediction.parameters
        self.by_package[model] = task.default.by_package(rows, prediction.scores)


@dataclass
class Backtest:
    fingerprint: str
    settings: Settings
    # By task, then by release.
    outcomes: dict[str, dict[str, Outcome]]
    attention_parts: list[pd.DataFrame] = field(default_factory=list)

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
    tasks = _select_tasks(task_name, model_names)
    with reading(spills=True) as connection:
        backtest = Backtest(require_build(connection), Settings.of_build(connection, **options), {})
        releases = _select_releases(connection, test_releases)
        for task in tasks:
            models = [name for name in _model_names(task) if not model_names or name in model_names]
            backtest.outcomes[task.name] = _run_task(
                connection, task, models, releases, backtest.settings
            )
        if task_name == ATTENTION or (task_name is None and DEFAULT in (model_names or [DEFAULT])):
            outcomes = (each for by in backtest.outcomes.values() for each in by.values())
            made = {key: rows for outcome in outcomes for key, rows in outcome.made.items()}
            backtest.attention_parts = backtest_parts(
                connection, releases, DEFAULT_TEST_RELEASE_COUNT, backtest.settings, made
            )
    if releases and not any(backtest.outcomes.values()) and not backtest.attention_parts:
        raise UserError(f"Nothing could be scored on {', '.join(releases)}.")
    _store(backtest)
    return backtest


def _model_names(task: Task) -> list[str]:
    return [*task.models, DEFAULT]


def _select_tasks(task_name: str | None, model_names: Sequence[str]) -> list[Task]:
    tasks = [task for task in TASKS if task_name in (None, task.name)]
    if task_name == ATTENTION and set(model_names) - {DEFAULT}:
        raise UserError(f"The attention list has only the model {DEFAULT}.")
    for name in model_names if tasks else ():
        if not any(name in _model_names(task) for task in tasks):
            known = " ".join(f"For {task.name}: {', '.join(_model_names(task))}." for task in tasks)
            raise UserError(f"There is no model {name}. {known}")
    return [task for task in tasks if not model_names or set(_model_names(task)) & set(model_names)]


def _select_releases(connection: Connection, wanted: Sequence[str]) -> list[str]:
    query = "select release from marts.dim_releases order by release_index"
    calendar = fetch_column(connection, query)
    for name in wanted:
        if name.lower() not in map(str.lower, calendar):
            raise UserError(f"There is no release {name}. Built: {', '.join(calendar)}.")
    return [name for name in calendar if name.lower() in map(str.lower, wanted)]


def _run_task(
    connection: Connection,
    task: Task,
    models: Sequence[str],
    wanted: Sequence[str],
    settings: Settings,
) -> dict[str, Outcome]:
    scorable = task.examples.releases(connection, "is_eligible")
    if not scorable:
        note(
            f"Skipped {task.name}: a backtest needs two fully observed releases with "
            f"{task.name}. Load {task.what_to_load}."
        )
        return {}
    if unscorable := [name for name in wanted if name not in scorable]:
        note(
            f"Skipped {task.name} for {', '.join(unscorable)}: not fully observed, or no package "
            f"has a history by then. The latest that can be scored is {list(scorable)[-1]}."
        )
    outcomes = {}
    for release in wanted or list(scorable)[-DEFAULT_TEST_RELEASE_COUNT:]:
        if release in scorable:
            outcomes[release] = _run_release(connection, task, models, scorable[release], settings)
    return {release: outcome for release, outcome in outcomes.items() if outcome.metrics}


def _run_release(
    connection: Connection, task: Task, models: Sequence[str], index: int, settings: Settings
) -> Outcome:
    # The default model fits on one core, and the others on what is left.
    with one_thread(), background() as pool:
        fitted = DEFAULT in models and pool.submit(_run_default, connection, task, index, settings)
        others = [name for name in models if name != DEFAULT]
        outcome = _run_models(task, others, task.examples.read(connection, index), index, settings)
        if fitted:
            with progress_bar(f"Backtesting {task.name} with {DEFAULT}"):
                _add_default(outcome, task, *fitted.result(), settings.seed)
    return outcome


def _run_models(
    task: Task, models: Sequence[str], examples: pd.DataFrame, index: int, settings: Settings
) -> Outcome:
    rows = examples[examples["is_eligible"] & (examples["release_index"] == index)]
    release = rows["release"].iloc[0]
    problem = Problem.of(task.examples, examples, rows, settings)
    outcome = Outcome(bounds=task.bounds(rows))
    scores = {}
    with progress_bar(f"Backtesting {task.name} on {release}") as report:
        for done, name in enumerate(models):
            report(done, len(models) + 1)
            try:
                prediction = task.models[name](problem)
            except TooLittleHistoryError:
                note(f"Skipped {name} for {release}: earlier releases give it nothing to learn.")
                continue
            outcome.add(task, name, rows, prediction)
            scores[name] = prediction.scores
        report(len(models), len(models) + 1)
        outcome.comparisons = task.compare(rows, scores, settings.seed)
    return outcome


def _run_default(
    connection: Connection, task: Task, index: int, settings: Settings
) -> tuple[pd.DataFrame, Prediction, dict[str, Prediction]]:
    """A release's rows, their prediction, and those of the ablations."""
    source = task.default.examples
    with another(connection) as own:
        examples = source.read(own, index)
    rows = examples[examples["release_index"] == index]
    problem = Problem.of(source, examples, rows, settings)
    del examples
    prediction = predict_default(task, problem)
    return rows, prediction, ablations(task, problem) if settings.ablation else {}


def _add_default(
    outcome: Outcome,
    task: Task,
    rows: pd.DataFrame,
    prediction: Prediction,
    lesser: Mapping[str, Prediction],
    seed: int,
) -> None:
    default = task.default
    outcome.made = {(task.name, rows["release_index"].iloc[0]): default.forecast(rows, prediction)}
    is_eligible, is_labelled = (rows[f].to_numpy(bool) for f in ("is_eligible", "is_labelled"))
    eligible = rows[is_eligible]
    for name, each in {DEFAULT: prediction, **lesser}.items():
        outcome.add(task, name, eligible, each.of(is_eligible))
    outcome.assessment = default.assess(rows[is_labelled], prediction.of(is_labelled))
    pairs = [(DEFAULT, name) for name in (*default.baselines, *lesser) if name in outcome.metrics]
    outcome.comparisons += default.compare(eligible, outcome.by_package, seed, pairs)


def _store(backtest: Backtest) -> None:
    fingerprint, seed = backtest.fingerprint, backtest.settings.seed
    with writing() as connection:

        def takes_over(task: str, results: object) -> bool:
            """Whether stored results must go: new ones replace them, or the data has changed."""
            if not results and run_fingerprint(connection, "evaluate", task) in (None, fingerprint):
                return False
            record_run(connection, "evaluate", task, fingerprint, seed, backtest.parameters(task))
            return True

        for task in TASKS:
            if takes_over(task.name, outcomes := backtest.outcomes.get(task.name, {})):
                _replace_results(connection, task, outcomes)
        if takes_over(ATTENTION, backtest.attention_parts):
            replace_rows(
                connection, "attention_parts", backtest.attention_parts, command="evaluate"
            )


def _replace_results(connection: Connection, task: Task, outcomes: Mapping[str, Outcome]) -> None:
    metrics = [
        {"model": model, "release": release, "metric": metric, "value": float(value)}
        for release, outcome in outcomes.items()
        for model, values in outcome.metrics.items()
        for metric, value in (
            values | outcome.assessment.metrics
            if model == DEFAULT and outcome.assessment
            else values
        ).items()
    ]
    comparisons = [
        comparison._asdict() | {"release": release}
        for release, outcome in outcomes.items()
        for comparison in outcome.comparisons
    ]
    calibration = [
        outcome.assessment.calibration.assign(release=release)
        for release, outcome in outcomes.items()
        if outcome.assessment
    ]
    replace_rows(connection, "calibration", calibration, task=task.name)
    scores = [frame for outcome in outcomes.values() for frame in outcome.scores]
    replace_rows(connection, task.scores_table, scores)
    for table, rows in {"metrics": metrics, "comparisons": comparisons}.items():
        replace_rows(connection, table, [pd.DataFrame(rows)], task=task.name)
