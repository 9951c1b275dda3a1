models:
  - name: int_bug_records
    description: >
      One row per reported bug as it was loaded or, with no tracker, per fix that an upload names.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, bug_id, "coalesce(package, '')"]}}
