"""Which models a backtest runs on each task."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import NamedTuple

from ml.default_model import ABLATED, DEFAULT, Learners
from ml.estimators import Estimator, require_estimator
from ml.features import read_families
from ml.pairs import Request
from ml.settings import Settings
from ml.task import Task
from ml.tasks import TASKS
from warehouse.connection import Connection
from warehouse.errors import UserError

# The name of a built-in model, or a name for an estimator.
ModelChoice = str | tuple[str, Estimator]
GET_TORCH = "torch is not installed. In a checkout of distrocast, run `pip install '.[paper]'`."


class Lineup(NamedTuple):
    learners: Learners
    # The baselines and the paper's models.
    others: Sequence[str]
    # Those that would have run by default, had torch been installed.
    skipped: Sequence[str]


def choose_tasks(name: str | None) -> list[Task]:
    if not (tasks := [task for task in TASKS if name is None or name in (task.name, task.group)]):
        raise UserError(f"There is no task {name}. Tasks: {', '.join(t.name for t in TASKS)}.")
    return tasks


def choose_models(
    connection: Connection,
    task_name: str | None,
    choices: Sequence[ModelChoice],
    requests: Sequence[Request],
    settings: Settings,
) -> dict[Task, Lineup]:
    """The chosen models or else all, and any others that their comparisons need."""
    known = {
        task: [*(task.day_models if settings.test_days else task.models), DEFAULT]
        for task in choose_tasks(task_name)
    }
    estimators = _estimators([choice for choice in choices if not isinstance(choice, str)])
    if estimators and task_name is None:
        raise UserError(f"Name the task for {', '.join(estimators)} to learn, such as 'bugs'.")
    wanted = [choice for choice in choices if isinstance(choice, str)]
    by_default = {name for task in known for name in _come_with_default(connection, task, settings)}
    for name in (name for request in requests for name in request):
        if name and name not in estimators:
            wanted.append(DEFAULT if name in by_default else name)
    for name in wanted:
        if not any(name in names for names in known.values()):
            lists = " ".join(f"For {task.name}: {', '.join(known[task])}." for task in known)
            hint = " It comes with the ablation." if name.startswith(ABLATED) else ""
            raise UserError(f"There is no model {name}.{hint} {lists}")
        if any(name in _without_torch(task) for task in known):
            raise UserError(f"Cannot run {name}: {GET_TORCH}")
    lineups = {}
    for task, names in known.items():
        references = (DEFAULT, task.baseline) if estimators and not requests else ()
        chosen = [name for name in names if not choices or name in (*wanted, *references)]
        if settings.ablation and (chosen or estimators) and DEFAULT not in chosen:
            chosen.append(DEFAULT)
        skipped = [name for name in _without_torch(task) if name in chosen]
        learners = ({DEFAULT: None} if DEFAULT in chosen else {}) | estimators
        others = [name for name in chosen if name not in (DEFAULT, *skipped)]
        if learners or others:
            lineups[task] = Lineup(learners, others, skipped)
    return lineups


def _estimators(choices: Sequence[object]) -> dict[str, Estimator]:
    taken = {DEFAULT} | {n for t in TASKS for n in (*t.models, *t.day_models, *t.derived_models)}
    estimators: dict[str, Estimator] = {}
    for choice in choices:
        match choice:
            case (str(name), estimator) if name and name == name.strip():
                require_estimator(name, estimator)
            case _:
                raise UserError(
                    f"{choice!r} is neither a model's name nor a pair such as ('mine', Ridge())."
                )
        if name in taken or name.startswith((ABLATED, "upper_bound_")):
            raise UserError(f"{name} is kept for a built-in model. Give yours another name.")
        if name in estimators:
            raise UserError(f"Two models are named {name}.")
        estimators[name] = estimator
    return estimators


def _come_with_default(connection: Connection, task: Task, settings: Settings) -> list[str]:
    families = read_families(connection, task.name) if settings.ablation else {}
    return [*task.derived_models, *(ABLATED + family for family in families)]


def _without_torch(task: Task) -> Sequence[str]:
    return () if find_spec("torch") else task.torch_models
