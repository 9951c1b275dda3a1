"""Says how the loaded data differs from the paper's."""

from collections.abc import Iterable

from ml.paper import published
from warehouse.connection import Connection, fetch_value
from warehouse.labels import bug_word, simulated_mark


def describe_differences(connection: Connection, task: str, releases: Iterable[str]) -> str:
    def value(query: str, *parameters: object) -> int:
        return int(fetch_value(connection, query, *parameters) or 0)

    trends = "from reports.rpt_release_trends"
    last = list(releases)[-1]
    theirs = published.PACKAGE_COUNTS.get(last.lower())
    their_packages = f"{theirs:,}" if theirs else f"{published.PACKAGE_COUNTS['zesty']:,} in zesty"
    linked = value(
        """
        select count(distinct linked) from (
            select unnest([package, depends_on]) as linked
            from marts.fct_dependencies where release = ? and via = 'depends'
        )
        """,
        last,
    )
    facts = [
        f"{value(f'select count(*) {trends}')} releases (the paper has {published.RELEASE_COUNT})",
        f"{value(f'select package_count {trends} where release = ?', last):,} packages in {last} "
        f"({their_packages})",
        f"{linked:,} of them in the dependency graph",
    ]
    if task == "bugs":
        count = value(f"select sum(bug_count) {trends}")
        facts.append(f"{count:,} {bug_word(connection)} ({published.BUG_COUNT:,} Launchpad bugs)")
    elif not value("select count(urgency) + count(closed_bug_count) from marts.fct_uploads"):
        facts.append(
            "no urgencies or closed bugs, so four of the five autoregressive features are 0"
        )
    if not value("select is_paper from training.build"):
        facts.append("built without --paper, so any LTS release counts, and so does every signer")
    return f"This data{simulated_mark(connection)}: {'; '.join(facts)}."
