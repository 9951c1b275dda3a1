models:
  - name: int_developer_reasons
    description: >
      One row per package and candidate of the release that is forecast, with the evidence behind
      the default model's features, in words.
    data_tests:
      - grain: {arguments: {columns: [package, developer_id]}}
    columns:
      - name: reason
        data_tests: [not_null]

  - name: int_reach_edges
    description: One row per cutoff and step of a path from a package to one that it needs.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, above, below]}}

  - name: int_reach
    description: >
      One row per recent cutoff and package in its graph, with how many packages need it: directly,
      and at any distance, following binaries.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_work
    description: One row per package and person who worked on it before the present.
    data_tests:
      - grain: {arguments: {columns: [package, developer]}}

  - name: int_package_states
    description: One row per package that is ever there, as it is at the present or was last.
    data_tests:
      - grain: {arguments: {columns: [package]}}
