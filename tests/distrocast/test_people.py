"""Opt-outs, aliases and signer rules stay with the warehouse, wherever it is built."""

import pytest

from distrocast.people.rows import ALIASES, OPT_OUTS, SIGNER_RULES, read_rows
from tests.helpers import copy_project, write_files
from tests.warehouse.test_formats import stored_warehouse
from warehouse.errors import UserError

SIGNATURES = [
    "Tove Lindqvist <tove@example.org>",
    "Omar Reyes <omar@example.org>",
    "Pia Seeded <pia@example.org>",
    "Old Handle <handle@example.org>",
    "Nightly Tidy <tidy@example.org>",
    "Kit Stays <kit@example.org>",
]
TABLE_FILES = {
    "releases.csv": "release,release_date\nr1,2020-01-01\nr2,2021-01-01\n",
    "uploads.csv": "package,uploaded_at,developer\n"
    + "".join(f"app,{year}-12-31,{each}\n" for year in (2019, 2020) for each in SIGNATURES),
}
RULES = "field,pattern,verdict,reason\n"
ONLY_PEOPLE = ("--select", "+dim_developers", "--resource-type", "model", "--resource-type", "seed")


def opted_out(warehouse):
    return warehouse.column("select developer from marts.dim_developers where is_opted_out")


@pytest.mark.trial
def test_what_is_given_outlives_loads_and_builds_from_elsewhere(warehouse, tmp_path):
    write_files(
        tmp_path,
        {
            "out.csv": "Email\nTOVE@example.org\nmisspelt@example.org\n",
            "aliases.csv": "name,developer\nold handle,Kit Stays\n",
        },
    )
    warehouse.cli(
        "people", "--opt-outs", tmp_path / "out.csv", "--aliases", tmp_path / "aliases.csv"
    )
    warehouse.cli("ingest", "tables", write_files(tmp_path / "tables", TABLE_FILES), "--fresh")
    seeds = {
        "seeds/developer_opt_outs.csv": "name,email,reason\nPia Seeded,,asked\n",
        "seeds/signer_rules.csv": RULES + "name,^Nightly,bot,our clean-up job\n",
    }
    checkout = write_files(copy_project(tmp_path / "checkout"), seeds)
    warehouse.build(checkout)
    warehouse.cli("forecast")
    assert opted_out(warehouse) == ["Pia Seeded", "Tove Lindqvist"]

    # Giving the same again outdates nothing, and a new opt-out silences every answer at once.
    warehouse.cli("people", "--opt-outs", tmp_path / "out.csv")
    warehouse.cli("developers", "app")
    assert "Omar" not in warehouse.cli("people", "--opt-out", "Dr. Reyes, Omar").stderr
    assert "Run `distrocast build`" in warehouse.error("developers", "app")

    assert "<misspelt@example.org> matches nobody" in warehouse.cli("build").stderr
    assert "Run `distrocast forecast`" in warehouse.error("developers", "app")
    assert opted_out(warehouse) == ["Omar Reyes", "Pia Seeded", "Tove Lindqvist"]
    others = "select developer, kind, len(emails) from marts.dim_developers where not is_opted_out"
    assert warehouse.rows(others) == [("Kit Stays", "person", 2), ("Nightly Tidy", "bot", 1)]
    shown = warehouse.cli("people").stdout
    assert all(text in shown for text in ("Reyes, Omar", "old handle", "^Nightly", str(checkout)))

    # A checkout withdraws its own rows, and cannot store a rule that would fail every build.
    warehouse.cli("people", "--remove-opt-out", "tove@example.org")
    write_files(checkout, {"seeds/developer_opt_outs.csv": "name,email,reason\n"})
    warehouse.dbt("build", *ONLY_PEOPLE, project=checkout)
    assert opted_out(warehouse) == ["Omar Reyes"]
    write_files(checkout, {"seeds/signer_rules.csv": RULES + "name,(,bot,\n"})
    failed = warehouse.dbt("seed", project=checkout, check=False)
    assert "seeds/signer_rules.csv, row 2: the pattern" in failed.stdout
    assert warehouse.column("select pattern from people.signer_rules") == ["^Nightly"]


@pytest.mark.parametrize(
    ("table", "text", "message"),
    [
        (OPT_OUTS, "name,email,reason\nA B,,\n,,left\n", "row 3: there is neither"),
        (OPT_OUTS, "email\na@example.org,b@example.org\n", "row 2: more cells"),
        (OPT_OUTS, 'name,reason\nA B,"left\nC D,left\nE F,away"\n', "row 2: a quote opens"),
        (OPT_OUTS, "who\nA B\n", "has no column name"),
        (ALIASES, "name,developer\nA B,\n", "row 2: there is no developer"),
        (ALIASES, "name,developer\nA B,C\na b,D\n", "row 3: it contradicts .*row 2"),
        (SIGNER_RULES, RULES + "name,ok,Bot,\nname,(?!x),bot,\n", "row 3: the pattern"),
        (SIGNER_RULES, RULES + "name,,bot,\n", "row 2: there is no pattern"),
        (SIGNER_RULES, RULES + "name,x,robot,\n", "row 2: the verdict"),
        (SIGNER_RULES, RULES + "address,x,bot,\n", "row 2: the field"),
    ],
)
def test_a_bad_row_is_named(tmp_path, table, text, message):
    with pytest.raises(UserError, match=f"given.csv.*{message}"):
        read_rows(table, write_files(tmp_path, {"given.csv": text}) / "given.csv")


def test_a_command_that_fails_changes_nothing(warehouse):
    warehouse.cli("people", "--opt-out", "Ann Kept <ann@example.org>")
    removals = ("--remove-opt-out", "ann kept", "--remove-alias", "Ann Kept")
    assert "None of the aliases" in warehouse.error("people", *removals, "--opt-out", "Bo New")
    stored = warehouse.rows("select name, email from people.opt_outs")
    assert stored == [("Ann Kept", "ann@example.org")]


def test_the_migration_keeps_the_users_own_seed_rows(tmp_path):
    warehouse = stored_warehouse(1, tmp_path)
    warehouse.rows(
        r"""
        create schema seeds;
        create table seeds.developer_opt_outs as
        select 'Ann Kept' as name, null::varchar as email, 'asked' as reason;
        create table seeds.developer_aliases as
        select 'ak' as name, null::varchar as email, 'Ann Kept' as developer, '' as reason;
        create table seeds.signer_rules as from (values
            ('email', '^buildd[^@]*@|\[bot\]@', 'bot', 'came with distrocast'),
            ('name', '^nightly', 'bot', 'ours')
        ) as rules (field, pattern, verdict, reason)
        """,
        read_only=False,
    )
    warehouse.dbt("seed")
    assert warehouse.rows("""
        select name, developer, pattern
        from (select name from people.opt_outs), (select developer from people.aliases),
            people.signer_rules
    """) == [("Ann Kept", "Ann Kept", "^nightly")]
