models:
  - name: int_reports
    description: One row per reported bug, with its package's proper name.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, bug_id, "coalesce(spelling, '')"]}}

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

  - name: int_udd_bugs
    description: >
      One row per bug in UDD and source package that it was filed against. A binary stands for its
      source in the last index before the bug, or else in the first one after it.
    data_tests:
      - grain: {arguments: {columns: [bug_id, "coalesce(package, '')"]}}

  - name: int_vulnerabilities
    description: >
      One row per dated OSV record and vulnerability that it speaks of, unless either is withdrawn.
      `bug_id` is the same for all of a vulnerability's names: its CVE, if it has one.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, id]}}

  - name: int_osv_bugs
    description: One row per vulnerability and package that it affects, among the loaded packages.
    data_tests:
      - grain: {arguments: {columns: [bug_id, package]}}
