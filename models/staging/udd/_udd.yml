sources:
  - name: raw_udd
    schema: raw
    description: >
      What `distrocast ingest debian` copied from the Ultimate Debian Database.
      warehouse/schema.sql defines the tables.
    tables:
      - name: udd_bugs
        description: One row per row of UDD's bugs or archived_bugs.
      - name: udd_merges
        description: One row per bug and other bug that it is merged with.
      - name: udd_uploads
        description: One row per row of UDD's upload_history.
      - name: udd_closes
        description: One row per upload and bug that it closes.
      - name: udd_requests
        description: One row per row of UDD's wnpp or orphaned_packages.
      - name: udd_installs
        description: One row per source package that the popularity contest counts.

models:
  - name: stg_udd__bugs
    description: One row per row of UDD's bugs or archived_bugs.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_udd__merges
    description: One row per bug and other bug that it is merged with.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_udd__uploads
    description: One row per row of UDD's upload_history.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_udd__closes
    description: One row per upload and bug that it closes.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_udd__requests
    description: One row per row of UDD's wnpp or orphaned_packages.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: stg_udd__installs
    description: One row per source package that the popularity contest counts.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}
