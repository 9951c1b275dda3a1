"""A random small ecosystem, as the files of `tables`."""

import csv
import random
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

PEOPLE = ["Ada Arden", "Bo Birch", "Cy Cedar", "Di Dale", "Ed Elm", "Flo Fern", "Gus Gorse"]


@dataclass
class Ecosystem:
    """Each field is a table's rows."""

    releases: list = field(default_factory=list)
    packages: list = field(default_factory=list)
    dependencies: list = field(default_factory=list)
    uploads: list = field(default_factory=list)
    bugs: list = field(default_factory=list)

    def write(self, directory):
        directory.mkdir(parents=True, exist_ok=True)
        for name, rows in vars(self).items():
            if rows:
                with (directory / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                    writer = csv.DictWriter(file, rows[0])
                    writer.writeheader()
                    writer.writerows(rows)
        return directory


def random_ecosystem(seed, release_count=14, package_count=14):
    """Packages come, go and come back, uploads ship late, and events fall on the edges of days."""
    rng = random.Random(seed)
    world = Ecosystem()
    names = [f"p{number}" for number in range(package_count)]
    versions = dict.fromkeys(names, 0)
    shipped = {}

    def moments(start, end, count):
        first = datetime.combine(start, time())
        seconds = (end - start).days * 86_400
        offsets = (
            rng.choice([0, seconds - 1, *rng.sample(range(seconds), 4)]) for _ in range(count)
        )
        return sorted(first + timedelta(seconds=offset) for offset in offsets)

    day = date(2010, 1, 1)
    for number in range(release_count):
        previous, day = day, day + timedelta(days=rng.randint(150, 180 if number == 0 else 215))
        release = f"r{number}"
        world.releases.append({"release": release, "release_date": day, "is_lts": number % 4 == 2})
        present = [name for name in names if rng.random() < 0.85]
        for name in names:
            count = rng.choice([0, 0, 1, 1, 2, 3]) if versions[name] else 1
            for moment in moments(previous, day, count):
                versions[name] += 1
                world.uploads.append(
                    {
                        "package": name,
                        "uploaded_at": moment,
                        "developer": rng.choice(PEOPLE[int(name[1:]) % 3 :][:5]),
                        "email": "",
                        "version": f"1.{versions[name]}",
                        "urgency": rng.choice(["low", "medium", "high", "critical"]),
                        "closed_bug_count": rng.randint(0, 3),
                    }
                )
            if name in present:
                shipped[name] = max(shipped.get(name, 1), versions[name] - (rng.random() < 0.2))
                listing = {"version": f"1.{shipped[name]}", "size_bytes": rng.randint(1, 999)}
                world.packages.append({"release": release, "package": name} | listing)
                for other in rng.sample(present, rng.choice([0, 1, 1, 2])):
                    edge = {"release": release, "package": name, "depends_on": other}
                    world.dependencies.append(edge)
            for moment in moments(previous, day, rng.choice([0, 0, 0, 0, 0, 1, 2, 5])):
                bug_id = rng.randint(1, 400)
                world.bugs.append({"bug_id": bug_id, "package": name, "created_at": moment})
    return world
