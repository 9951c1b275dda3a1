"""The Python API. docs/python.md is its manual.

What only some calls need is imported in them, so that importing this module is quick.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Concatenate, Literal, ParamSpec, Unpack

from distrocast.answers.filters import Condition, FilterArguments, Filters
from distrocast.answers.forecast import Answer, Forecast, reading_forecast
from distrocast.answers.history import TOP_COUNT, ask_changes, ask_scorecard
from distrocast.answers.package import Part, ask_package
from distrocast.answers.people import ask_developer, ask_developers
from distrocast.answers.plan import MAX_PER_PERSON, PACKAGE_COUNT, ask_plan
from distrocast.answers.rankings import Order, ask_attention, ask_bugs
from distrocast.answers.sql import query_faults, reading_any, reading_statements
from distrocast.arguments import (
    PathLike,
    as_choice,
    as_count,
    as_day,
    as_limit,
    as_list,
    as_path,
    as_text,
)
from distrocast.frames import mark_frames, marked_frame
from distrocast.report.size import MAX_PACKAGES, MIN_PACKAGES
from warehouse.errors import UserError
from warehouse.faults import faults_as_user_errors
from warehouse.labels import note_if_simulated
from warehouse.paths import database_path, using_database

if TYPE_CHECKING:
    from pandas import DataFrame

    from ml.workbench import Backtest, Examples, ModelChoice

Rest = ParamSpec("Rest")
# The lock on a file keeps other processes out, but not the other threads of this one.
_TURNS: dict[str, RLock] = {}


def open(path: PathLike | None = None) -> "Warehouse":
    """The warehouse at `path`, else in $DISTROCAST_DB, else at data/distrocast.duckdb.

    The file need not exist until something is asked of it: the first load makes it.
    """
    return Warehouse(database_path() if path is None else as_path(path))


@dataclass(frozen=True)
class Warehouse:
    """One DuckDB file. Each call opens and closes it, so there is nothing to close."""

    path: Path

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", as_path(self.path))

    def attention(
        self,
        limit: int | None = None,
        *,
        sort: Literal["rank", "risk", "importance", "orphan"] = "rank",
        without: str | Sequence[str] = (),
        **filters: Unpack[FilterArguments],
    ) -> "DataFrame":
        """The packages that need help most, why, and whom to ask."""
        count, order = as_limit(limit), as_choice("sort", sort, Order)
        return self._ask_of(ask_attention, filters, count, order, as_list("without", without))

    def bugs(
        self, limit: int | None = None, *, risers: bool = False, **filters: Unpack[FilterArguments]
    ) -> "DataFrame":
        """The packages that are expected to draw the most bugs, or whose count rose the most."""
        count = as_limit(limit)
        return self._ask_of(ask_bugs, filters, count, risers=risers)

    def developers(
        self, package: str, limit: int | None = None, *, without: str | Sequence[str] = ()
    ) -> "DataFrame":
        """Who is on a package now, and who could take it over. A binary leads to its source."""
        name, count = as_text("package", package), as_limit(limit)
        leavers = as_list("without", without)
        return self._ask(lambda forecast: ask_developers(forecast, name, count, leavers))

    def developer(
        self, person: str, limit: int | None = None, **filters: Unpack[FilterArguments]
    ) -> "DataFrame":
        """The packages that depend on one person alone, and those that they would suit."""
        count = as_limit(limit)
        return self._ask_of(ask_developer, filters, as_text("person", person), count)

    def package(
        self,
        package: str,
        part: Literal["summary", "history", "neighbours", "people", "bugs"] = "summary",
    ) -> "DataFrame":
        """One part of what is known of a package."""
        name, chosen = as_text("package", package), as_choice("part", part, Part)
        return self._ask(lambda forecast: ask_package(forecast, name, chosen))

    def plan(
        self,
        limit: int = PACKAGE_COUNT,
        *,
        max_per_person: int = MAX_PER_PERSON,
        without: str | Sequence[str] = (),
        **filters: Unpack[FilterArguments],
    ) -> "DataFrame":
        """A person to ask for each of the `limit` packages that need help most."""
        count, cap = as_count("limit", limit), as_count("max_per_person", max_per_person)
        return self._ask_of(ask_plan, filters, count, cap, as_list("without", without))

    def changes(
        self,
        since: date | str | None = None,
        *,
        top: int = TOP_COUNT,
        **filters: Unpack[FilterArguments],
    ) -> "DataFrame":
        """What entered, left or moved at the top of the attention list, and why."""
        day, count = as_day("since", since), as_count("top", top)
        return self._ask_of(ask_changes, filters, day, count)

    def scorecard(self) -> "DataFrame":
        """How earlier forecasts have turned out, beside a simple baseline."""
        return self._ask(lambda forecast: ask_scorecard())

    def sql(
        self, query: str, parameters: Sequence[object] | Mapping[str, object] = ()
    ) -> "DataFrame":
        """The rows of one read-only query. `parameters` fill its `?` or its `$name`."""
        with self._in_use(), reading_any() as (connection, is_stale), query_faults():
            statements = reading_statements(connection, as_text("query", query))
            if len(statements) != 1:
                raise UserError(f"Give one query, not {len(statements)}.")
            return marked_frame(connection, statements[0], parameters, is_stale=is_stale)

    def load_demo(
        self,
        scale: Literal["small", "paper", "10x"] = "small",
        *,
        seed: int = 0,
        fresh: bool = False,
    ) -> None:
        """Load a simulated distribution, as `distrocast ingest demo` does."""
        from ingest.cli import demo
        from ingest.simulation.scales import Scale

        with self._in_use():
            demo(as_choice("scale", scale, Scale), as_count("seed", seed, least=0), fresh=fresh)

    def load_tables(
        self,
        directory: PathLike,
        *,
        complete_until: date | str | None = None,
        covers_all: bool = False,
        columns: Mapping[str, str] | None = None,
        replace: bool = False,
        fresh: bool = False,
    ) -> None:
        """Load a folder of tables, as `distrocast ingest tables` does.

        `columns` says what the files call a column, as in {"bug_id": "Issue key"}.
        """
        from ingest.landing import landing
        from ingest.tables import ingest_tables

        until = as_day("complete_until", complete_until)
        headings = [f"{column}={heading}" for column, heading in (columns or {}).items()]
        with self._in_use(), landing(fresh=fresh, replace=replace) as transaction:
            ingest_tables(transaction, as_path(directory).resolve(), until, covers_all, headings)

    def load_git(
        self,
        repository: PathLike,
        *,
        ref: str = "HEAD",
        packages: str | Sequence[str] = (),
        layout: str | None = None,
        replace: bool = False,
        fresh: bool = False,
    ) -> None:
        """Load a local clone, as `distrocast ingest git` does."""
        from ingest.git.cli import git

        with self._in_use():
            git(
                as_path(repository),
                ref,
                as_list("packages", packages),
                layout,
                replace=replace,
                fresh=fresh,
            )

    def build(
        self,
        *,
        paper: bool = False,
        as_of: date | str | None = None,
        signal: str | None = None,
        full_refresh: bool = False,
    ) -> bool:
        """Refresh the models and run their data tests. False if they were up to date.

        `signal` is "reports", "vulnerabilities" or "fixes".
        """
        from distrocast.people.command import warn_of_unmatched_opt_outs
        from distrocast.uncounted import note_uncounted
        from warehouse import dbt

        day = as_day("as_of", as_of)
        chosen = None if signal is None else as_choice("signal", signal, dbt.Signal)
        with self._in_use():
            has_built = dbt.build(paper=paper, as_of=day, signal=chosen, full_refresh=full_refresh)
            if has_built:
                note_uncounted()
            warn_of_unmatched_opt_outs()
        return has_built

    def forecast(self) -> None:
        """Predict the six months from the present, and store what the look-ups read."""
        from ml.outlook import run_forecasts

        with self._in_use():
            run_forecasts()

    def evaluate(
        self,
        task: str | None = None,
        models: "str | Iterable[ModelChoice] | None" = None,
        test_releases: str | Iterable[str] | None = None,
        *,
        compare: str | Iterable[str | tuple[str, str]] | None = None,
        ablation: bool = False,
        seed: int = 0,
        test_days: int | None = None,
        batch_size: int | None = None,
        store: bool = False,
    ) -> "Backtest":
        """Backtest built-in models, by name, and estimators, as pairs such as ("mine", Ridge()).

        The result has the DataFrames `metrics`, `comparisons` and `scores`. The warehouse is
        changed only with `store`. ml.workbench.evaluate describes each argument.
        """
        from ml import workbench

        with self._in_use():
            result = workbench.evaluate(
                task,
                models,
                test_releases,
                compare=compare,
                ablation=ablation,
                seed=seed,
                test_days=test_days,
                batch_size=batch_size,
                store=store,
            )
            mark_frames(result.metrics, result.comparisons, result.scores)
        return result

    def examples(self, task: str, release: str | None = None) -> "Examples":
        """The DataFrames that a model learns from for a release (`train`), and is scored on."""
        from ml import workbench

        with self._in_use():
            examples = workbench.examples(task, release)
            mark_frames(examples.train, examples.test)
        return examples

    def report(
        self,
        output: PathLike | None = None,
        *,
        pseudonymize: bool = False,
        max_packages: int = MAX_PACKAGES,
        installed: bool = False,
        root: PathLike | None = None,
    ) -> Path:
        """Write the HTML report, by default beside the warehouse. Returns its path."""
        from distrocast.report.document import default_path, write_report

        count = as_count("max_packages", max_packages, least=MIN_PACKAGES)
        with self._in_use():
            path = default_path(pseudonymize=pseudonymize) if output is None else as_path(output)
            filters = Filters(installed=installed, root=root)
            write_report(path, filters, count, pseudonymize=pseudonymize)
        return path

    def export(self, directory: PathLike, *, pseudonymize: bool = False) -> None:
        """Write the published tables as DIRECTORY/SCHEMA/TABLE.parquet."""
        from distrocast.export import export_tables

        with self._in_use():
            export_tables(as_path(directory), pseudonymize=pseudonymize)

    def _ask_of(
        self,
        question: Callable[Concatenate[Forecast, Condition, Rest], Answer],
        filters: FilterArguments,
        *arguments: Rest.args,
        **options: Rest.kwargs,
    ) -> "DataFrame":
        """A question about the packages that pass the filters."""
        condition = Filters(**filters).condition
        return self._ask(
            lambda forecast: question(
                forecast, condition(forecast.connection), *arguments, **options
            )
        )

    def _ask(self, question: Callable[[Forecast], Answer]) -> "DataFrame":
        with self._in_use(), reading_forecast() as forecast:
            answer = question(forecast)
            note_if_simulated(forecast.connection)
            return marked_frame(
                forecast.connection,
                answer.query,
                answer.parameters,
                as_of_date=forecast.present.day.isoformat(),
                as_of_note=forecast.present.explanation,
            )

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        turn = _TURNS.setdefault(os.path.realpath(self.path), RLock())
        with turn, using_database(self.path), faults_as_user_errors():
            yield
