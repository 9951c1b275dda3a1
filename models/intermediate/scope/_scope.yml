models:
  - name: int_package_names
    description: >
      One row per spelling of a package's name that differs from its proper one only in letter case.
    data_tests:
      - grain: {arguments: {columns: [spelling]}}

  - name: int_load_spans
    description: >
      One row per load, subject and span of days on which the load misses no bug, or no upload.
      Where a load does not state its ends, its rows show them, less any stray ones.
    data_tests:
      - grain: {arguments: {columns: [load_id, subject, complete_from_date]}}

  - name: int_listings
    description: >
      One row per load and list of packages that it may give, with the day that the list describes:
      a release of its tables, an index, or a system.
    data_tests:
      - grain: {arguments: {columns: [load_id, listing]}}

  - name: int_table_packages
    description: One row per row of a packages table, or package in a git tree, with its proper name and its day.
    data_tests:
      - grain: {arguments: {columns: [listing_id, 'coalesce(line_number, 0)', package]}}

  - name: int_table_dependencies
    description: One row per row of a dependencies table, or edge from a recipe, with its proper names and its day.
    data_tests:
      - grain: {arguments: {columns: [listing_id, 'coalesce(line_number, 0)', package, depends_on]}}

  - name: int_table_developers
    description: One row per row of a developers table, with its proper name and its day.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}

  - name: int_load_packages
    description: One row per load and package that it lists or names, with how and since when.
    data_tests:
      - grain: {arguments: {columns: [load_id, package]}}

  - name: int_load_scopes
    description: One row per load and package that its tables or its tracker speak for.
    data_tests:
      - grain: {arguments: {columns: [load_id, package]}}

  - name: int_scopes
    description: >
      One row per load, subject, package and span of days on which the load misses nothing of it.
      Every zero and every "nobody" rests on a row here. Outside them, a fact is unknown.
    data_tests:
      - grain: {arguments: {columns: [load_id, subject, package, since_date]}}

  - name: int_present
    description: >
      One row: the first day that the loaded bugs and uploads do not both cover, or the day of --as-
      of, and which load ends first.
    data_tests:
      - grain: {arguments: {columns: [as_of_date]}}

  - name: int_cutoff_coverage
    description: >
      One row per cutoff and any known package, with whether the cycle before the cutoff and the bug
      window after it are fully observed, and which subjects are known right up to it.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_trackers
    description: One row per load with bugs, with their kind and whether the var `signal` counts it.
    data_tests:
      - grain: {arguments: {columns: [load_id]}}

  - name: int_current_loads
    description: >
      One row per load that ends about at the present. Only such a load's install counts and open
      requests are published, as they describe no earlier day.
    data_tests:
      - grain: {arguments: {columns: [load_id]}}
