"""Backtests from Python: the built-in models and any scikit-learn estimator, on equal terms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral

import pandas as pd

from ml.backtest import run_backtest, store_backtest
from ml.estimators import feature_frame
from ml.examples import advice, read_batches, read_past, scorable_cutoffs
from ml.features import columns_of, read_families
from ml.lineup import ModelChoice, choose_models, choose_tasks
from ml.outcomes import Backtest
from ml.pairs import parse_requests
from ml.settings import Settings
from ml.significance import Pair
from warehouse.builds import require_build
from warehouse.commands import split_list
from warehouse.connection import reading
from warehouse.errors import UserError

__all__ = ["Backtest", "Examples", "ModelChoice", "evaluate", "examples"]


def evaluate(
    task: str | None = None,
    models: str | Iterable[ModelChoice] | None = None,
    test_releases: str | Iterable[str] | None = None,
    *,
    compare: str | Iterable[str | Pair] | None = None,
    ablation: bool = False,
    seed: int = 0,
    test_days: int | None = None,
    batch_size: int | None = None,
    store: bool = False,
) -> Backtest:
    """Score models on releases whose outcomes are known, each from what came before it.

    task: bugs, developers, uploads, neglect, orphans, or attention for the last two. Default: all.
    models: names, and pairs such as ("mine", Ridge()). Default: all built-in ones. A copy of an
        estimator is fitted for each release on what `examples` returns. Unless `compare` is given,
        `default` and the simple baseline run beside it.
    test_releases: by default the last three complete ones.
    compare: pairs of names, or "a:b,c", where a lone name stands for all others against it.
        Default: each model against `default` and the simple baseline, and the paper's pairs.
    ablation: also run `default` without each family of its features.
    seed: of everything random, an estimator's `random_state` included if that is None.
    test_days: in place of releases, this many days before the present, six months apart.
    batch_size: instances per step of the paper's LR and MLP.
    store: replace the task's backtest in the warehouse, which is the one that the report shows.
    """
    _require_whole("seed", seed, 0)
    for name, count in {"test_days": test_days, "batch_size": batch_size}.items():
        if count is not None:
            _require_whole(name, count, 1)
    if isinstance(models, Mapping):
        models = list(models.items())
    if not isinstance(models, Iterable | None):
        raise UserError("models is a list, such as ['default', ('mine', Ridge())].")
    given = split_list(models) if isinstance(models, str) else models
    choices = [] if given is None else list[ModelChoice](given)
    releases = _release_names(test_releases)
    if test_days and releases:
        raise UserError("Choose one of --test-days and --test-releases.")
    requests = parse_requests(compare)
    with reading(spills=True) as connection:
        require_build(connection)
        settings = Settings.of_build(
            connection,
            seed=int(seed),
            batch_size=batch_size and int(batch_size),
            ablation=ablation,
            test_days=test_days and int(test_days),
        )
        lineups = choose_models(connection, task, choices, requests, settings)
        backtest = run_backtest(connection, lineups, releases, requests, settings)
    if store:
        store_backtest(backtest)
    return backtest


@dataclass(frozen=True, repr=False)
class Examples:
    """A task's rows for one test release. Features are floats, with NaN for what is unknown."""

    release: str
    # Each has release, package, developer if the task ranks people, the features and the label.
    train: pd.DataFrame
    # The rows that every model is scored on.
    test: pd.DataFrame
    features: list[str]
    label: str
    # Where `train` is a sample, its column that says how many rows each one stands for.
    weight: str | None

    def __repr__(self) -> str:
        return (
            f"<Examples of {self.label} for {self.release}: .train has {len(self.train):,} rows, "
            f".test {len(self.test):,}, with {len(self.features)} .features>"
        )


def examples(task: str, release: str | None = None) -> Examples:
    """What `default` and any estimator learn from, and are then scored on.

    `release` may be one of the days of `test_days` too. Default: the last complete release.
    """
    chosen, *others = choose_tasks(task)
    if others:
        raise UserError(f"Name one task: {', '.join(each.name for each in (chosen, *others))}.")
    with reading(spills=True) as connection:
        require_build(connection)
        releases = scorable_cutoffs(connection, chosen)
        scorable = releases | scorable_cutoffs(connection, chosen, days=True)
        if not scorable:
            raise UserError(f"There are no examples of {task}. {advice(connection, chosen)}")
        wanted = list(releases or scorable)[-1] if release is None else str(release)
        if not (name := next((n for n in scorable if n.lower() == wanted.lower()), None)):
            raise UserError(f"{task} cannot be scored on {wanted}, only on {', '.join(scorable)}.")
        features = columns_of(read_families(connection, chosen.name))
        past = read_past(connection, chosen, chosen.examples, scorable[name])
        target = pd.concat(
            read_batches(connection, chosen, scorable[name], "is_eligible"), ignore_index=True
        )

    def shown(rows: pd.DataFrame, *more: str) -> pd.DataFrame:
        keys = rows[[key for key in ("release", "package", "developer") if key in rows]]
        return pd.concat([keys, feature_frame(rows, [*features, chosen.label, *more])], axis=1)

    train = shown(past, *filter(None, [chosen.weight]))
    return Examples(name, train, shown(target), features, chosen.label, chosen.weight)


def _release_names(releases: str | Iterable[str] | None) -> list[str]:
    if isinstance(releases, str):
        return split_list(releases)
    if not isinstance(releases, Iterable | None):
        return [str(releases)]
    return [] if releases is None else list(map(str, releases))


def _require_whole(name: str, value: object, lowest: int) -> None:
    if not (isinstance(value, Integral) and lowest <= int(value) < 2**31):
        raise UserError(f"{name} must be a whole number from {lowest} to {2**31 - 1}.")
