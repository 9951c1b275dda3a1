sources:
  - name: raw
    description: What `distrocast ingest` read. warehouse/schema.sql defines the tables.
    tables:
      - name: binaries
      - name: bug_fetches
      - name: bugs
      - name: calendar
      - name: changelog_entries
      - name: changelogs
      - name: coverage
      - name: dependencies
      - name: developers
      - name: loads
      - name: packages
      - name: rejects
      - name: releases
      - name: snapshots
      - name: source_packages
      - name: uploads
