"""Runs the simulation. The writers turn its result into files."""

from dataclasses import dataclass

from numpy.random import Generator

from ingest.simulation.bugs import Fixes, Tasks, make_fixes, make_tasks
from ingest.simulation.graph import Edges, make_edges
from ingest.simulation.packages import Packages, make_packages
from ingest.simulation.people import People, Teams, make_people, make_teams
from ingest.simulation.scales import Sizes
from ingest.simulation.timeline import Timeline, make_timeline
from ingest.simulation.uploads import Uploads, make_uploads
from ingest.simulation.versions import Versions, make_versions


@dataclass(frozen=True)
class World:
    timeline: Timeline
    teams: Teams
    people: People
    packages: Packages
    edges: Edges
    uploads: Uploads
    versions: Versions
    tasks: Tasks
    fixes: Fixes


def simulate(rng: Generator, sizes: Sizes) -> World:
    timeline = make_timeline(sizes.releases)
    teams = make_teams(rng, sizes)
    people = make_people(rng, sizes, teams)
    packages = make_packages(rng, sizes, teams)
    edges = make_edges(rng, sizes, packages)
    uploads = make_uploads(rng, timeline, packages, people, edges)
    versions = make_versions(rng, packages, uploads)
    tasks = make_tasks(rng, sizes.bugs, timeline, packages, edges, uploads, versions)
    fixes = make_fixes(rng, uploads, tasks)
    return World(timeline, teams, people, packages, edges, uploads, versions, tasks, fixes)
