sources:
  - name: raw_osv
    schema: raw
    description: What `distrocast ingest osv` read. warehouse/schema.sql defines the table.
    tables:
      - name: osv_records
        description: One row per OSV record, with the ids and packages that it names.

models:
  - name: stg_osv__records
    description: >
      One row per OSV record. A distribution's id for a CVE, such as DEBIAN-CVE-2024-1234, is
      written as the CVE's own.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}
