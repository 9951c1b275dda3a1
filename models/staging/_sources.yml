sources:
  - name: raw
    description: What `distrocast ingest` read. warehouse/schema.sql defines the tables.
    config:
      freshness: {warn_after: {count: 7, period: day}}
      # When the table's rows were last loaded. An empty table is as fresh as the latest load.
      loaded_at_query: >
        select coalesce(
          max(loaded_at) filter (load_id in (select load_id from {{ this }})), max(loaded_at)
        )
        from distrocast.raw.loads
    tables:
      - name: binaries
        description: One row per stanza of a Packages index or of dpkg's status file.
      - name: bug_fetches
        description: One row per file of Launchpad bugs, with when it was fetched.
      - name: bugs
        description: One row per Launchpad task, or row of a bugs table.
      - name: calendar
        description: One row per release that a --calendar file adds or corrects.
      - name: changelog_entries
        description: One row per entry of a changelog file.
      - name: changelogs
        description: One row per changelog file and the package that it belongs to.
      - name: coverage
        description: One row per load, subject and span of days on which the load misses nothing.
      - name: dependencies
        description: One row per row of a dependencies table.
      - name: developers
        description: One row per row of a developers table.
      - name: loads
        description: One row per load, with its source and its time.
      - name: packages
        description: One row per row of a packages table.
      - name: rejects
        description: One row per part of a file that ingest set aside, with the reason.
      - name: releases
        description: One row per release that a load names.
      - name: snapshots
        description: One row per list of binaries, from a release's indices or from a system.
      - name: source_packages
        description: One row per stanza of a Sources index.
      - name: uploads
        description: One row per row of an uploads table.

  - name: meta
    description: What dbt's hooks record of the builds.
    tables:
      - name: builds
        description: One row per dbt run that replaced models, with what it was built from.

  - name: history
    description: What `distrocast forecast` keeps of each forecast.
    tables:
      - name: forecasts
        description: One row per day that was forecast from and package.
