models:
  - name: fct_installs
    description: >
      One row per source package that Debian's popularity contest counts. Only today's counts exist,
      so the table is empty for an earlier present, and no model learns from it.
    data_tests:
      - grain: {arguments: {columns: [package]}}
    columns:
      - name: package
        data_type: varchar
        description: The source package.
      - name: install_count
        data_type: bigint
        description: The reporting machines that have its most installed binary.

  - name: fct_help_requests
    description: >
      One row per package and kind of open request for a maintainer or for help. Only today's
      requests exist, so the table is empty for an earlier present, and no model learns from it.
    data_tests:
      - grain: {arguments: {columns: [package, kind]}}
    columns:
      - name: package
        data_type: varchar
        description: The source package.
      - name: kind
        data_type: varchar
        description: >
          `orphaned` (Debian's O), `being_adopted` (ITA), `for_adoption` (RFA) or `help_wanted` (RFH).
      - name: bug_id
        data_type: varchar
        description: The bug that holds the request, or the first of several.
      - name: opened_at
        data_type: timestamp
        description: When the package was orphaned, or else when that bug was filed. Null if unknown.
      - name: url
        data_type: varchar
        description: The bug's page.
