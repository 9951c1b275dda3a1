"""Lands the packages of each half-year, and what their recipes say."""

from joblib import Parallel, delayed

from ingest.git.layout import Layout
from ingest.git.recipes import read_recipes
from ingest.git.repository import GitError, Repository, process_count
from ingest.git.trees import list_packages
from ingest.landing import Load
from warehouse.errors import UserError
from warehouse.terminal import note, progress_bar

_RECIPES_PER_BATCH = 20_000
# In the order of history, where git has just unpacked the neighbour that a blob is stored against.
_UNREAD_RECIPES = """
    with named as (
        select unnest([old_id, new_id]) as recipe_id, folder, false as is_listed, rowid as place
        from raw.git_changes
        union all
        select recipe_id, folder, true, null from raw.git_folders
    )
    select
        recipe_id,
        min(folder) as first_folder,
        recipe_id not in (select recipe_id from raw.git_recipes) as needs_summary,
        bool_or(is_listed) and recipe_id not in (select recipe_id from raw.git_relations)
            as needs_relations
    from named
    where recipe_id is not null
    group by recipe_id
    having needs_summary or needs_relations
    order by first_folder, min(place)
"""
_NAMESAKES = """
    select string_agg(folder, ' and ' order by folder) as folders
    from raw.git_folders
    where commit_id = ? and link_target is null
    group by parse_filename(folder, 'forward_slash')
    having count(*) > 1
    order by count(*), folders
"""


def land_listings(
    load: Load, repository: Repository, layout: Layout, snapshots: dict[str, str]
) -> None:
    """`snapshots` has the commit of each release, and of '', which is the tip."""
    load.rows("delete from raw.git_folders where commit_id not in ?", list(snapshots.values()))
    listed = set(load.column("select distinct commit_id from raw.git_folders"))
    for release, commit_id in snapshots.items():
        try:
            entries = [] if commit_id in listed else list_packages(repository, layout, commit_id)
        except GitError:
            detail = f"The packages of {release} are not known."
            load.reject(repository.path / release, None, None, "missing_tree", detail)
            continue
        load.add_rows("git_folders", [(commit_id, *entry) for entry in entries])
        load.add_rows("git_snapshots", [(release, commit_id)])
        listed.add(commit_id)
    load.flush()
    if not load.column("select 1 from raw.git_folders where commit_id = ? limit 1", snapshots[""]):
        wanted = " or ".join(f"{glob}/{layout.recipe}" for glob in layout.packages)
        raise UserError(f"{repository.path} has no {wanted} at {snapshots[''][:12]}.")
    if namesakes := load.column(_NAMESAKES, snapshots[""]):
        note(
            "Names that several folders have, and that each count as one package: "
            f"{len(namesakes):,}, such as {namesakes[0]}."
        )


def land_recipes(load: Load, repository: Repository, layout: Layout) -> None:
    if not layout.recipe:
        return
    wanted = load.rows(_UNREAD_RECIPES)
    starts = range(0, len(wanted), _RECIPES_PER_BATCH)
    batches = [wanted[start : start + _RECIPES_PER_BATCH] for start in starts]
    # A single batch is read in this process.
    parallel = Parallel(min(process_count(), len(batches) or 1), return_as="generator")
    results = parallel(
        delayed(read_recipes)(repository, layout, {row[0]: row[3] for row in batch})
        for batch in batches
    )
    missing_count = 0
    with progress_bar("Reading recipes") as report:
        for start, batch, (summaries, relations) in zip(starts, batches, results, strict=True):
            report(start, len(wanted))
            load.add_rows("git_relations", relations)
            for recipe_id, folder, needs_summary, _ in batch:
                if recipe_id not in summaries:
                    missing_count += 1
                    package = folder.rpartition("/")[2]
                    detail = f"{folder}/{layout.recipe} is not in the clone, or is over 1 MiB."
                    load.reject(repository.path / recipe_id, None, package, "unread_recipe", detail)
                elif needs_summary:
                    load.add_rows("git_recipes", [summaries[recipe_id]])
    if missing_count:
        note(
            f"Versions of recipes that the clone lacks, or that are over 1 MiB: {missing_count:,}. "
            "What they say is unknown. A clone made without --filter has them all."
        )
