"""One identity per person, and no two people in one."""

import pytest

from tests.helpers import Warehouse, copy_project, write_files

# Each display name, with the signatures that must make up that person and nobody else.
PEOPLE = {
    "Zoë Quill": [
        "Zoë Quill <zq@example.org>",
        "Zoë Quill <ZQ@Example.org>",
        "ZOE  QUILL <zoe@work.example>",
        "Zoe Quill (zq) <zoe@home.example>",
        "Zoe Marsh <zoe@home.example>",
        "root <zq@example.org>",
        "zq <zq@example.org>",
    ],
    "Ann Listed": ["Ann Listed <pkg@lists.example.org>", "Ann Listed <ann@example.org>"],
    "Ann Other": ["Ann Other <pkg@lists.example.org>"],
    "Ivo Desk": ["Ivo Desk <office@example.org>"],
    "Una Chair": ["Una Chair <office@example.org>"],
    "David Miller": ["David Miller <uploads@example.org>"],
    "David Jenkins": ["David Jenkins <uploads@example.org>"],
    "Bob Rowe": ["Robert Rowe <rr@example.org>", "Bob Rowe <rr@example.org>"],
    "Noel Koenig": ["Noel Koenig <nk@example.org>", "Noël König <nk@example.org>"],
    "Raf Local": ["Raf Local <root@localhost>"],
    "Raf Remote": ["Raf Remote <root@localhost>"],
    "Alex North": ["Alex North <north@example.org>", "Alex <north@example.org>"],
    "Alex South": ["Alex South <south@example.org>", "Alex <south@example.org>"],
    "Mononym": ["Mononym <one@example.org>", "mononym <one@example.org>"],
    "MONONYM": ["MONONYM <two@example.org>"],
    "Lone": ["Lone <lone@example.org>", "lone"],
    "w1ldcat": ["w1ldcat <w1@example.org>", "w1ldcat <w2@example.org>"],
    "Hana Forge": [
        "Hana Forge <77+hf@users.noreply.github.com>",
        "Other Alias <hf@users.noreply.github.com>",
    ],
    "Lu MeiLing": ["Lu MeiLing <lu1@example.org>", "Mei-Ling Lu <lu2@example.org>"],
    "Dorn Ines": [
        "Ines Dorn <d1@example.org>",
        "Dorn Ines <d2@example.org>",
        "Prof. Dr. Ines Dorn <d3@example.org>",
        "Ines K. Dorn <d4@example.org>",
        "I. Dorn <d5@example.org>",
        "inesdorn <d6@example.org>",
    ],
    "Paul A. Reed": ["Paul A. Reed <r1@example.org>", "Paul Adam Reed <r2@example.org>"],
    "Paul B. Reed": ["Paul B. Reed <r3@example.org>"],
    "Tara Voss": ["Tara Voss <v1@example.org>"],
    "Timo Voss": ["Timo Voss <v2@example.org>"],
    "T. Voss": ["T. Voss <v3@example.org>"],
    "Hal Penn Jr.": ["Hal Penn Jr. <p1@example.org>"],
    "Hal Penn Sr.": ["Hal Penn Sr. <p2@example.org>"],
    "Soeren Groess": ["Soeren Groess <g1@example.org>", "Søren Größ <g2@example.org>"],
    "Irina Zhukova": ["Irina Zhukova <z1@example.org>", "Ирина Жукова <z2@example.org>"],
    "Xu Ci": ["Xu Ci <x1@example.org>"],
    "Xue Ci": ["Xue Ci <x2@example.org>"],
    "Edda Brook": ["Edda Lind <eb@example.org>", "Edda Brook <eb@example.org>"],
    "Arne Holm": ["Arne Holm <holm@example.org>"],
    "Berit Holm": ["Berit Holm <holm@example.org>"],
    "Travis Talbot": ["Travis Talbot <ci@talbot.example>"],
    "Yann Le Bot": ["Yann Le Bot <yann@example.org>"],
    "山田太郎": ["山田太郎 <yamada@example.org>", "山田太郎 <taro@example.org>"],
    "田中花子": ["田中花子 <tanaka@example.org>"],
    "Mia Merged": ["Mia Merged <mia@example.org>", "Old Handle <handle@example.org>"],
    "Sam Twin": ["Sam Twin <sam@example.org>"],
    "Sam Twin (the other)": ["Sam Twin <twin@example.org>"],
}
OTHERS = {
    "Fruit Packaging Team <ann@example.org>": "team",
    "Rebuild Bot <bot@example.org>": "bot",
    "Archive <archive@ubuntu.com>": "bot",
    "root <root@localhost>": "anonymous",
    "Your Name <you@example.com>": "anonymous",
    "Orchard CI <builds@example.org>": "bot",
    "gitlab-runner <runner@example.org>": "bot",
    "UpdateBot <u@example.org>": "bot",
    "Hosted Weblate <w@example.org>": "bot",
    "Orchard Fruit Ltd. <o@example.org>": "team",
    "The Orchard Foundation <f@example.org>": "team",
}
ALIASES = """name,email,developer,reason
old handle,,Mia Merged,an earlier name
,Twin@example.org,Sam Twin (the other),a namesake
"""


@pytest.fixture(scope="module")
def signed(made_once):
    """Each signature uploads its own package in every release. In hex, case keeps them apart."""

    def fill(directory):
        signatures = [*(each for person in PEOPLE.values() for each in person), *OTHERS]
        uploads = [
            f"{signature.encode().hex()},{year}-12-31,{signature}\n"
            for year in (2019, 2020)
            for signature in signatures
        ]
        tables = {
            "releases.csv": "release,release_date\nr1,2020-01-01\nr2,2021-01-01\n",
            "uploads.csv": "package,uploaded_at,developer\n" + "".join(uploads),
        }
        warehouse = Warehouse(directory / "test.duckdb")
        warehouse.cli("ingest", "tables", write_files(directory / "tables", tables))
        project = copy_project(directory / "project")
        write_files(project, {"seeds/developer_aliases.csv": ALIASES})
        warehouse.dbt("build", "--exclude-resource-type", "unit_test", project=project)
        warehouse.cli("forecast")

    return Warehouse(made_once("signed", fill) / "test.duckdb")


def test_signatures_join_into_exactly_these_people(signed):
    people = signed.rows("""
        select developer, list(distinct decode(unhex(package)))
        from marts.fct_package_developers group by 1
    """)
    assert {name: set(signatures) for name, signatures in people} == {
        name: set(signatures) for name, signatures in PEOPLE.items()
    }


def test_bots_and_teams_are_flagged_with_a_reason_and_never_recommended(signed):
    flagged = signed.rows("""
        select distinct decode(unhex(package)), people.kind, exclusion_reason
        from marts.fct_uploads join marts.dim_developers as people using (developer)
        where people.kind != 'person'
    """)
    assert sorted(flagged) == sorted((s, kind, f"signed_by_{kind}") for s, kind in OTHERS.items())
    assert set(signed.column("select developer from ml.developer_forecast")) == set(PEOPLE)
