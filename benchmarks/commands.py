"""Each command, from an input's files to the answers."""

from benchmarks.measure import apart
from benchmarks.rows import showing_failure
from benchmarks.subjects import Arguments, Subject

HUB = """
    select package from reports.rpt_packages
    order by package in (select package from ml.developer_forecast) desc, dependent_count desc, 1
"""
BUSIEST = "select mode(developer) from ml.developer_forecast"
QUERY = "select release, sum(bug_count) from marts.fct_package_releases group by all"
LOOKUP_REPEATS = 3


def time_demo(subject: Subject) -> None:
    subject.time("run demo", "run", "demo")


def time_pipeline(subject: Subject) -> None:
    """The first call leaves the warehouse built and forecast, and a later one does nothing."""
    if "forecast" in subject.ours:
        return
    steps = (_simulated_loads(subject) if subject.scale else subject.loads) | {"build": ()}
    for step, arguments in (steps | {"forecast": ()}).items():
        subject.time(step, *step.split(), *arguments)
    subject.add_up("build and forecast", ["build", "forecast"])
    subject.time("report", "report")
    subject.add_up("from files to report", [*steps, "forecast", "report"])


def _simulated_loads(subject: Subject) -> dict[str, Arguments]:
    files = subject.directory / "files"
    return {
        "ingest archive": subject.archive_options,
        "ingest changelogs": ("--url", files / "changelogs"),
        "ingest launchpad": ("--url", files / "launchpad"),
    }


def time_answers(subject: Subject) -> None:
    time_pipeline(subject)
    hub, busiest = subject.value(HUB), subject.value(BUSIEST)
    plain = ("attention", "plan", "bugs", "changes", "scorecard", "status", "people", "--help")
    lookups = {"developers": [hub], "package": [hub], "developer": [busiest], "sql": [QUERY]}
    for name, arguments in (lookups | {name: [] for name in plain}).items():
        # Such as `developers` on an input that names no people.
        with showing_failure(subject.name, name):
            subject.time(name, name, *arguments, repeats=LOOKUP_REPEATS)
    subject.time("build, with nothing new", "build")
    subject.time("export", "export", lambda database: database.with_name("export"))


def time_evaluate(subject: Subject) -> None:
    time_pipeline(subject)
    _time_backtest(subject, "evaluate")


def time_paper_grid(subject: Subject) -> None:
    """Leaves the warehouse with the paper's definitions, so it comes last."""
    time_pipeline(subject)
    subject.time("build --paper", "build", "--paper")
    _time_backtest(subject, "evaluate, after --paper")


def _time_backtest(subject: Subject, step: str) -> None:
    subject.time(step, "evaluate")
    if step in subject.theirs:
        apart("benchmarks.scores:compare", subject.name, subject.database, subject.peer_database)
