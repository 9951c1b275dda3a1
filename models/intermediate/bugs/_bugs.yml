models:
  - name: int_bug_records
    description: >
      One row per reported bug as it was loaded or, with no tracker, per fix that an upload names.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, bug_id, "coalesce(package, '')"]}}

  - name: int_bug_releases
    description: >
      One row per bug record, with its window and why it is not counted, if it is not.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, bug_id, "coalesce(package, '')"]}}

  - name: int_package_bugs
    description: >
      One row per release and any known package, in that release or not, with its bug count. Null if
      the window is not fully observed.
    data_tests:
      - grain: {arguments: {columns: [release_index, package]}}
