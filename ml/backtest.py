"""Scores models on releases whose outcomes are known, each from what came before it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ml.default_model import DEFAULT, Predicted, predict_cutoff
from ml.examples import advice, read_problem, scorable_cutoffs
from ml.lineup import GET_TORCH, Lineup
from ml.outcomes import Backtest, Outcome
from ml.pairs import Request, choose_pairs
from ml.settings import Settings
from ml.significance import compare
from ml.store import record_run, replace_rows, run_fingerprint
from ml.task import Task, TooLittleHistoryError
from ml.tasks import TASKS
from ml.threads import one_thread
from warehouse.builds import require_build
from warehouse.connection import Connection, fetch_column, fetch_value, writing
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar
from warehouse.threads import map_ahead

DEFAULT_TEST_RELEASE_COUNT = 3


class _Test(NamedTuple):
    task: Task
    release: str
    cutoff_index: int


def run_backtest(
    connection: Connection,
    lineups: Mapping[Task, Lineup],
    test_releases: Sequence[str],
    requests: Sequence[Request],
    settings: Settings,
) -> Backtest:
    backtest = Backtest(require_build(connection), settings)
    releases = _select_releases(connection, test_releases)
    tests = [
        _Test(task, release, index)
        for task in lineups
        for release, index in (
            _test_days(connection, task, settings.test_days)
            if settings.test_days
            else _test_releases(connection, task, releases)
        ).items()
    ]

    def learn(test: _Test) -> Predicted | None:
        if not (learners := lineups[test.task].learners):
            return None
        return predict_cutoff(connection, test.task, test.cutoff_index, settings, learners=learners)

    backtest.outcomes = {task.name: {} for task in lineups}
    # The default models of the next tests fit in the background while the others run.
    with one_thread(), progress_bar("Backtesting", has_even_steps=False) as report:
        report(0, len(tests))
        for done, (test, learned) in enumerate(map_ahead(learn, tests), start=1):
            outcome = _score(connection, test, lineups[test.task], learned, settings)
            if outcome.metrics:
                backtest.outcomes[test.task.name][test.release] = outcome
            report(done, len(tests))
    for task, lineup in lineups.items():
        outcomes = backtest.outcomes[task.name]
        if outcomes and lineup.skipped:
            note(f"Skipped {', '.join(lineup.skipped)}: {GET_TORCH}")
        models = list(dict.fromkeys(name for each in outcomes.values() for name in each.metrics))
        own = lineup.learners.keys() - {DEFAULT}
        pairs = backtest.pairs[task.name] = choose_pairs(task, models, requests, own)
        samples = {name: each.sample for name, each in outcomes.items()}
        backtest.tests[task.name] = compare(samples, pairs, settings.seed)
    if releases and not any(backtest.outcomes.values()):
        raise UserError(f"Nothing could be scored on {', '.join(releases)}.")
    for model, baseline in requests:
        found = (pair for pairs in backtest.pairs.values() for pair in pairs)
        if not any(b == baseline and model in (a, None) for a, b in found):
            note(f"Did not compare {model or 'any model'} with {baseline}: no task scored both.")
    return backtest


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


def _score(
    connection: Connection,
    test: _Test,
    lineup: Lineup,
    learned: Predicted | None,
    settings: Settings,
) -> Outcome:
    task = test.task
    problem, rows = read_problem(connection, task, test.cutoff_index, settings)
    outcome = Outcome(task, upper_bounds={} if settings.test_days else task.upper_bounds(rows))
    for name in lineup.others:
        with suppress(TooLittleHistoryError):
            outcome.add(name, rows, {**task.models, **task.day_models}[name](problem))
    if learned:
        outcome.add_learned(*learned)
    for name in (*lineup.others, *lineup.learners):
        if name not in outcome.metrics:
            note(f"Skipped {name} for {test.release}: earlier releases give it nothing to learn.")
    return outcome


def store_backtest(backtest: Backtest) -> None:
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
    for table in ("metrics", "upper_bounds", "comparisons", "calibration"):
        rows = getattr(backtest, table)
        replace_rows(connection, table, [rows[rows["task"] == task.name]], task=task.name)
