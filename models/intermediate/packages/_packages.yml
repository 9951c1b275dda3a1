models:
  - name: int_versions
    description: One row per version string, numbered in dpkg's order.
    data_tests:
      - grain: {arguments: {columns: [version]}}

  - name: int_snapshots
    description: >
      One row per release and kind of snapshot that describes it: an index, or a system.
    data_tests:
      - grain: {arguments: {columns: [release_index, is_full_listing]}}

  - name: int_binaries
    description: One row per release and binary name, at its highest version.
    data_tests:
      - grain: {arguments: {columns: [release_index, binary_name]}}

  - name: int_listed_packages
    description: >
      One row per release and package that an index, a system or the packages table lists.
    data_tests:
      - grain: {arguments: {columns: [release_index, package]}}

  - name: int_named_packages
    description: >
      One row per package that anything but a full listing names, with the first release for which
      it does.
    data_tests:
      - grain: {arguments: {columns: [package]}}

  - name: int_package_releases
    description: One row per release and package that is in it. The spine of every later model.
    data_tests:
      - grain: {arguments: {columns: [release_index, package]}}

  - name: int_stated_dependencies
    description: One row per edge in a release's own graph.
    data_tests:
      - grain: {arguments: {columns: [release_index, package, depends_on]}}

  - name: int_dependencies
    description: One row per release and edge, with graphs carried forward.
    data_tests:
      - grain: {arguments: {columns: [release_index, package, depends_on]}}
