"""The calls of the Python API."""

from collections.abc import Callable
from contextlib import redirect_stderr
from functools import partial
from io import StringIO

from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

import distrocast
from benchmarks.commands import BUSIEST, HUB, LOOKUP_REPEATS, QUERY
from benchmarks.measure import Usage, timed, timed_call
from benchmarks.rows import print_row, showing_failure
from benchmarks.subjects import Subject


def time_calls(subject: Subject) -> Subject:
    """Returns the subject with these figures added, since it runs in a process of its own."""
    warehouse = distrocast.open(subject.database)
    hub, busiest = subject.value(HUB), subject.value(BUSIEST)
    lookups: dict[str, Callable[[], object]] = {
        "attention(20)": partial(warehouse.attention, 20),
        "attention()": warehouse.attention,
        "bugs()": warehouse.bugs,
        "developers(hub)": partial(warehouse.developers, hub),
        "developer(busiest)": partial(warehouse.developer, busiest),
        "package(hub)": partial(warehouse.package, hub),
        "plan()": warehouse.plan,
        "changes()": warehouse.changes,
        "scorecard()": warehouse.scorecard,
        "sql(query)": partial(warehouse.sql, QUERY),
        "build(), with nothing new": warehouse.build,
    }
    own_model = ("ridge", make_pipeline(SimpleImputer(), Ridge()))
    backtest = {
        "evaluate(a model of one's own)": lambda: warehouse.evaluate("bugs", models=[own_model])
    }
    for step, call in (lookups | backtest).items():
        with showing_failure(subject.name, step):
            subject.ours[step], _ = timed_call(
                partial(_quietly, call), LOOKUP_REPEATS if step in lookups else 1
            )
            subject.show(step)
    return subject


def time_run(subject: Subject) -> None:
    """The calls that write, on a new warehouse. Each one's peer is its command, if that has run."""
    warehouse = distrocast.open(subject.directory / "api" / subject.database.name)
    calls: dict[str, Callable[[], object]] = {}
    if subject.scale:
        calls["ingest demo"] = partial(warehouse.load_demo, subject.scale.value, seed=subject.seed)
    for step, (path, *options) in subject.loads.items():
        setting = str(options[-1]) if options else None
        calls[step] = (
            partial(warehouse.load_git, str(path), ref=str(setting))
            if step == "ingest git"
            else partial(warehouse.load_tables, str(path), complete_until=setting)
        )
    calls |= {"build": warehouse.build, "forecast": warehouse.forecast, "report": warehouse.report}
    calls["export"] = partial(warehouse.export, warehouse.path.with_name("export"))
    for step, call in calls.items():
        # The build's CPU time is another process's.
        ours, theirs = Usage(timed(partial(_quietly, call))[0]), subject.ours.get(step)
        name = f"{step.replace('ingest ', 'load_')}()"
        print_row(subject.name, name, ours, "the command" if theirs else "", theirs)


def _quietly(call: Callable[[], object]) -> None:
    """Its notes and warnings would bury the rows."""
    with redirect_stderr(StringIO()):
        call()
