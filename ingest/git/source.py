"""Lands a git history. What an earlier load has read of it is kept, and not read again."""

import calendar
from datetime import date, timedelta
from pathlib import Path

from ingest.git.changes import comparing
from ingest.git.commits import Commit, mapped_signatures, read_commits
from ingest.git.contents import land_listings, land_recipes
from ingest.git.forges import forge_urls
from ingest.git.layout import Layout
from ingest.git.repository import GitError, Repository, open_repository
from ingest.git.timeline import DAY_SECONDS, Step, day_of, half_years, in_order, main_line
from ingest.git.trees import recognise_layout
from ingest.landing import Landing, Load, Origin
from warehouse.errors import UserError
from warehouse.terminal import note

# What a commit or a blob holds never changes, so these rows outlive a load.
_KEPT_TABLES = ("git_commits", "git_changes", "git_folders", "git_recipes", "git_relations")
# Beyond this share of commits without their trees, the past counts as unknown.
_MAX_UNREAD_SHARE = 0.01
_TOGGLE_UNREAD = """
    update raw.git_commits set is_unread = not is_unread
    where is_unread != (commit_id in (select unnest(?::varchar[])))
"""


def ingest_git(
    landing: Landing, path: Path, ref: str = "HEAD", layout: Layout | None = None
) -> None:
    with open_repository(path) as repository:
        tip_id = _tip(repository, ref)
        layout = layout or recognise_layout(repository, tip_id)
        cut_ids = repository.cut_ids()
        fingerprint = layout.fingerprint(cut_ids)
        earlier_id = _earlier_tip(landing, repository, tip_id, fingerprint)
        origin = Origin("git", str(path), layout.distribution or None, covers_all=True)
        with landing.load(origin, path, keep=_KEPT_TABLES if earlier_id else ()) as load:
            urls = forge_urls(repository.setting("remote.origin.url"))
            described = (tip_id, layout.name, layout.sections, layout.linked or None)
            load.add_rows("git_repositories", [(*described, *urls, fingerprint)])
            commits = _new_commits(repository, layout, tip_id, earlier_id)
            with comparing(repository, layout, _to_compare(load, commits, cut_ids)) as land_changes:
                load.add_rows("git_commits", [(*commit, False) for commit in commits])
                steps = _land_timeline(load, repository, tip_id)
                until = day_of(steps[-1].landed_seconds) + timedelta(days=1)
                days = half_years(steps, until)
                load.add_rows("releases", [(f"{day:%Y-%m}", day, False) for day in days])
                snapshots = {f"{day:%Y-%m}": found for day, found in days.items()}
                land_listings(load, repository, layout, snapshots | {"": tip_id})
                _land_mailmap(load, repository, tip_id)
                unread_ids = land_changes(load)
            _mark_unread(load, repository, unread_ids)
            since = _first_whole_day(load, repository, steps, cut_ids, set(unread_ids))
            load.cover("uploads", since, until)
            land_recipes(load, repository, layout)


def _tip(repository: Repository, ref: str) -> str:
    if not (tip_id := repository.commit_id(ref)):
        raise UserError(
            f"{repository.path} has no commit at {ref}. Name a branch, tag or commit with --ref."
        )
    try:
        repository.run("ls-tree", "-r", "-d", tip_id)
    except GitError as error:
        raise UserError(
            f"{repository.path} lacks the folders of {ref}, and nothing is fetched. "
            "Clone it without --filter."
        ) from error
    return tip_id


def _earlier_tip(
    landing: Landing, repository: Repository, tip_id: str, fingerprint: str
) -> str | None:
    """Where the stored load ends, if this one can go on from there."""
    for earlier_id, earlier_print in landing.rows(
        "select tip_id, fingerprint from raw.git_repositories"
    ):
        if not repository.is_ancestor(earlier_id, of=tip_id):
            note(
                f"The last load ended at {earlier_id[:12]}, which is not in this history. It was "
                "rewritten, or this is another branch or repository, so all of it is read again."
            )
        elif earlier_print != fingerprint:
            note("The layout, its reader or the clone's depth has changed, so all is read again.")
        else:
            return str(earlier_id)
    return None


def _new_commits(
    repository: Repository, layout: Layout, tip_id: str, earlier_id: str | None
) -> list[Commit]:
    revisions = [tip_id, f"^{earlier_id}"] if earlier_id else [tip_id]
    commits = read_commits(repository, revisions, layout.tickets)
    if earlier_id:
        note(f"New commits since {earlier_id[:12]}: {len(commits):,}.")
    return commits


def _to_compare(load: Load, commits: list[Commit], cut_ids: list[str]) -> list[str]:
    # A merge repeats the changes that it brings, and a shallow clone's first commit seems to add
    # everything.
    wanted = [commit.commit_id for commit in commits if len(commit.parent_ids) < 2]
    wanted += load.column("select commit_id from raw.git_commits where is_unread")
    cut = set(cut_ids)
    return [commit_id for commit_id in wanted if commit_id not in cut]


def _mark_unread(load: Load, repository: Repository, unread_ids: list[str]) -> None:
    load.rows(_TOGGLE_UNREAD, unread_ids)
    for commit_id in unread_ids:
        load.reject(repository.path / commit_id, None, None, "missing_tree", "Changes not read.")


def _land_timeline(load: Load, repository: Repository, tip_id: str) -> list[Step]:
    """A pull can change which parents are first, so this is worked out anew at each load."""
    rows = load.rows("select commit_id, parent_ids, committed_seconds from raw.git_commits")
    line = main_line({row[0]: row[1] for row in rows}, tip_id)
    committed = {row[0]: row[2] for row in rows}
    stated = [committed[commit_ids[-1]] for commit_ids in line]
    if not (times := in_order(stated, calendar.timegm(load.loaded_at.timetuple()))):
        raise UserError(f"{repository.path}: every commit is dated before 1981 or in the future.")
    steps = list(map(Step, line, times))
    moved = [
        step.commit_ids[-1][:12]
        for step, time in zip(steps, stated, strict=True)
        if abs(step.landed_seconds - (time or 0)) > DAY_SECONDS
    ]
    if moved:
        note(
            f"Commits with a date out of order, which take a neighbour's: {len(moved):,}, "
            f"such as {', '.join(moved[-3:])}."
        )
    landings = ((commit_id, step.landed_seconds) for step in steps for commit_id in step.commit_ids)
    load.add_rows(
        "git_landings", [(c, number, time) for number, (c, time) in enumerate(landings, 1)]
    )
    return steps


def _first_whole_day(
    load: Load, repository: Repository, steps: list[Step], cut_ids: list[str], unread_ids: set[str]
) -> date | None:
    """None where the clone holds the history from its beginning."""

    def day_after(commit_ids: set[str]) -> date | None:
        last = next((s for s in reversed(steps) if not commit_ids.isdisjoint(s.commit_ids)), None)
        return day_of(last.landed_seconds) + timedelta(days=1) if last else None

    days = []
    if cut_ids and (day := day_after(set(cut_ids))):
        days.append(day)
        advice = (
            f"This is a shallow clone, so nothing is known of the work before {day}. "
            f"`git -C {repository.path} fetch --unshallow` deepens it."
        )
        note(advice, "yellow")
        load.reject(repository.path / "shallow", None, None, "shallow_clone", advice)
    if unread_ids:
        note(f"Commits that the clone lacks a tree of, and that are not read: {len(unread_ids):,}.")
        commit_count = sum(len(step.commit_ids) for step in steps)
        if len(unread_ids) > _MAX_UNREAD_SHARE * commit_count and (day := day_after(unread_ids)):
            days.append(day)
            note(f"So nothing is known of the work before {day}. Clone it without --filter.")
    return max(days, default=None)


def _land_mailmap(load: Load, repository: Repository, tip_id: str) -> None:
    signatures = load.column(
        "select distinct unnest([author, committer] || co_authors) from raw.git_commits"
    )
    load.add_rows("git_mailmap", [*mapped_signatures(repository, tip_id, signatures)])
