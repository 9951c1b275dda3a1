"""A small ecosystem whose text would do harm as markup, and whose names are easy to find."""

from dataclasses import dataclass, field

from tests.helpers import Warehouse
from tests.models.ecosystem import PEOPLE, Ecosystem, random_ecosystem

PACKAGE = '</script><img src=x onerror="alert(1)">#%/<!--'
PERSON = "</script><b>Zed O'Harm</b>"
SECTION = "<style>*{display:none}</style>"
NAMES = dict(zip(PEOPLE, [PERSON, "only@mail.example", "Zoë Ünïcode"], strict=False))
MAINTAINERS = [
    "Di Dale <dale@mail.example>",
    "Never Signs <never@mail.example>",
    "bare@mail.example",
]
# Parts of every name and address, including those of people who appear only in passing.
SECRETS = [
    *("Zed O", "Harm", "only@", "Ünïcode", "Dale", "Ed Elm", "Fern", "Gorse", "Never Signs"),
    *("bare@", "mail.example", "Hidden Coauthor", "Quiet Committee"),
]


@dataclass
class _WithSets(Ecosystem):
    developers: list = field(default_factory=list)


def hostile_warehouse(made_once):
    """It has no tracker, so its bugs are fixes."""

    def fill(directory):
        world = _WithSets(**vars(random_ecosystem(1, release_count=6)) | {"bugs": []})
        for row in world.packages + world.dependencies + world.uploads:
            row.update({key: PACKAGE for key, value in row.items() if value == "p1"})
        for number, row in enumerate(world.packages):
            row.update(section=SECTION, maintainer=MAINTAINERS[number % 3])
        for row in world.uploads:
            row["email"] = "fern@mail.example" if row["developer"] == "Flo Fern" else ""
            row["developer"] = NAMES.get(row["developer"], row["developer"])
        world.developers += [
            {"release": "r4", "package": PACKAGE, "developer": PERSON},
            {"release": "r4", "package": PACKAGE, "developer": "only@mail.example"},
            {"release": "r4", "package": "p2", "developer": "Quiet Committee"},
        ]
        warehouse = Warehouse(directory / "test.duckdb")
        warehouse.cli("run", "tables", world.write(directory / "home-of-ada"))
        # What tables cannot bring: a co-author, a name in a reason, and columns of a later version.
        warehouse.rows(
            """
            update marts.fct_uploads set co_authors = ['Hidden Coauthor', 'Di Dale'];
            alter table marts.fct_bugs add column reporter varchar default 'Gus Gorse';
            alter table marts.fct_bugs add column who struct(name varchar) default {name: 'Ed Elm'};
            create table main.people as from reports.rpt_developer_forecast;
            create or replace view reports.rpt_developer_forecast as
            select * replace ('took over from (' || developer || '), not Di Dale' as reason)
            from distrocast.main.people
            """,
            read_only=False,
        )

    return Warehouse(made_once("hostile", fill) / "test.duckdb")
