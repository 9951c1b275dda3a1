"""The attention list where no tracker is loaded."""

import pytest

from tests.helpers import Warehouse, write_files

# The maintainer of each package, and the one year in which it was uploaded.
PACKAGES = {
    "finished": ("Ann Active", 2015),
    "busy": ("Ann Active", 2019),
    "left": ("Gus Gone (gus) <dev@gone.example>", 2016),
    "unsigned": ("Nils Quiet (nq) <nils@example.org>", 2019),
    "private": ("Pia Private", 2016),
    "qa": ("Debian QA Group <packages@qa.debian.org>", 2015),
    "void": ("Orphaned <orphan@voidlinux.org>", 2015),
    "port": ("nomaintainer", 2015),
    "plain": ("nobody", 2015),
    "blank": ("", 2019),
    # She took this one over in 2019, under a name that she last signed with in 2015.
    "adopted": ("Ada Alias", 2015),
}


@pytest.fixture(scope="module")
def absent(made_once):
    def table(header, lines):
        return "\n".join([header, *lines]) + "\n"

    signers = {"left": "Gus Gone", "private": "Pia Private", "adopted": "Ada Alias"}
    tables = {
        "releases.csv": "release,release_date\nr1,2015-01-01\nr2,2019-07-01\nr3,2019-12-01\n",
        "packages.csv": table(
            "release,package,maintainer",
            (
                f"{release},{n},{'nobody' if n == 'adopted' and release != 'r3' else who}"
                for release in ("r1", "r2", "r3")
                for n, (who, _) in PACKAGES.items()
            ),
        ),
        "dependencies.csv": table(
            "release,package,depends_on", (f"r1,{n},finished" for n in PACKAGES if n != "finished")
        ),
        "uploads.csv": table(
            "package,uploaded_at,developer",
            (f"{n},{y}-11-01,{signers.get(n, 'Ann Active')}" for n, (_, y) in PACKAGES.items()),
        ),
    }

    def fill(directory):
        warehouse = Warehouse(directory / "test.duckdb")
        folder = write_files(directory / "tables", tables)
        warehouse.cli("ingest", "tables", folder, "--complete-until", "2020-01-01")
        opt_outs = (
            write_files(directory, {"out.csv": "name\nPia Private\nNils Quiet\n"}) / "out.csv"
        )
        warehouse.cli("people", "--opt-outs", opt_outs)
        warehouse.build().cli("forecast")

    return Warehouse(made_once("absence", fill) / "test.duckdb")


@pytest.fixture(scope="module")
def rows(absent):
    return {row["package"]: row for (row,) in absent.rows("select a from reports.rpt_attention a")}


def test_a_maintainer_is_known_despite_a_nickname_and_can_opt_out_without_signing(absent):
    maintainers = dict(absent.rows("select package, maintainer from reports.rpt_packages"))
    assert (maintainers["left"], maintainers["unsigned"]) == ("Gus Gone", None)
    assert "matches nobody" not in absent.cli("people").stderr


def test_markers_are_orphans_and_an_empty_cell_is_unknown(rows):
    orphans = {name for name, row in rows.items() if row["is_orphaned"]}
    assert orphans == {"qa", "void", "port", "plain"}
    assert (rows["blank"]["is_orphaned"], rows["left"]["is_orphaned"]) == (None, False)
    assert rows["qa"]["reason"] == "last upload 4 years ago; it has no maintainer"


def test_what_cannot_be_learned_is_null(rows):
    chances = {(row["neglect_probability"], row["orphan_probability"]) for row in rows.values()}
    assert chances == {(None, None)}


def test_a_finished_hub_with_an_active_maintainer_is_below_all_that_have_nobody(rows):
    below = {name for name, row in rows.items() if row["rank"] > rows["finished"]["rank"]}
    assert below == {"busy", "unsigned", "blank"}


def test_a_maintainers_silence_is_stated_unless_they_opted_out(rows):
    assert "its maintainer's last upload anywhere was 3 years ago" in rows["left"]["reason"]
    assert rows["private"]["reason"] == "last upload 3 years ago"


def test_a_maintainer_who_took_a_package_over_is_not_called_silent(rows):
    assert rows["adopted"]["reason"] == "last upload 4 years ago"
    assert rows["adopted"]["risk"] < rows["left"]["risk"] / 2
