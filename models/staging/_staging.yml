models:
  - name: stg_raw__loads
    description: One row per load.
    data_tests:
      - grain: {arguments: {columns: [load_id]}}

  - name: stg_raw__coverage
    description: >
      One row per load, subject and span of days on which the load misses no bug, or no upload.
    data_tests:
      - grain: {arguments: {columns: [load_id, subject, complete_from_date]}}

  - name: stg_raw__calendar
    description: One row per load and release that its --calendar file adds or corrects.
    data_tests:
      - grain: {arguments: {columns: [load_id, distribution, release]}}

  - name: stg_raw__rejects
    description: >
      One row per place in a file, package and reason for which ingest set something aside.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, 'coalesce(line_number, 0)', "coalesce(package, '')", reason]}}

  - name: stg_raw__releases
    description: One row per load and release that it names.
    data_tests:
      - grain: {arguments: {columns: [load_id, release]}}

  - name: stg_raw__snapshots
    description: One row per list of binaries, from a release's indices or from a system.
    data_tests:
      - grain: {arguments: {columns: [load_id, snapshot]}}

  - name: stg_raw__binaries
    description: One row per stanza of a Packages or status file.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_raw__source_packages
    description: One row per stanza of a Sources file.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_raw__changelogs
    description: One row per changelog file and the package that it belongs to.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, package]}}

  - name: stg_raw__changelog_entries
    description: One row per entry of a package's changelog file.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, package]}}

  - name: stg_raw__bugs
    description: One row per Launchpad task, as it was last fetched, or row of the bugs table.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, "coalesce(package, '')"]}}

  - name: stg_raw__packages
    description: One row per row of the packages table.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_raw__dependencies
    description: One row per row of the dependencies table.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_raw__developers
    description: One row per row of the developers table.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_raw__uploads
    description: One row per row of the uploads table.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_meta__builds
    description: One row per dbt run that replaced models, from the last whole one on.
    data_tests:
      - grain: {arguments: {columns: [build_id]}}

  - name: stg_history__forecasts
    description: One row per day that was forecast from and package.
    data_tests:
      - grain: {arguments: {columns: [as_of_date, package]}}
