models:
  - name: int_reports
    description: One row per reported bug, with its package's proper name.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, "coalesce(spelling, '')"]}}

  - name: int_bug_records
    description: >
      One row per reported bug or, for a package that no tracker speaks for, per fix that an upload
      names.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, bug_id, "coalesce(spelling, package, '')"]}}

  - name: int_cutoff_bugs
    description: >
      One row per cutoff and any known package, there or not, with the bugs in the cutoff's window.
      Null if the window is not fully observed.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}
