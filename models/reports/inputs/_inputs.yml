models:
  - name: int_reach
    description: >
      One row per release and package in its graph, with how many packages depend on it by any kind
      of edge: directly, and at any distance.
    data_tests:
      - grain: {arguments: {columns: [release_index, package]}}

  - name: int_developer_reasons
    description: >
      One row per package and candidate of the release that is forecast, with the evidence behind
      the default model's features, in words.
    data_tests:
      - grain: {arguments: {columns: [package, developer_id]}}
    columns:
      - name: reason
        data_tests: [not_null]
