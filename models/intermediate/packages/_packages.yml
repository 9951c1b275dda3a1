models:
  - name: int_versions
    description: One row per version string, numbered in dpkg's order.
    data_tests:
      - grain: {arguments: {columns: [version]}}

  - name: int_binaries
    description: One row per snapshot and binary name, at its highest version.
    data_tests:
      - grain: {arguments: {columns: [snapshot_index, binary_name]}}

  - name: int_binary_dependencies
    description: One row per snapshot, binary and binary that it needs.
    data_tests:
      - grain: {arguments: {columns: [snapshot_index, binary_name, needed_binary]}}

  - name: int_snapshot_packages
    description: One row per snapshot and source package that has a binary in it.
    data_tests:
      - grain: {arguments: {columns: [snapshot_index, package]}}

  - name: int_listed_packages
    description: One row per listing and package in it.
    data_tests:
      - grain: {arguments: {columns: [listing_id, package]}}

  - name: int_named_packages
    description: >
      One row per load and package that it names outside a full listing, with the day from which a
      listing decides whether the package is there.
    data_tests:
      - grain: {arguments: {columns: [load_id, package]}}

  - name: int_cutoff_packages
    description: >
      One row per cutoff and package that is there. The spine of every later model, and of
      fct_package_releases.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_cutoff_dependencies
    description: >
      One row per cutoff and edge. Each source's graph carries forward, and they are joined.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, depends_on]}}
