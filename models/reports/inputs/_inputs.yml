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

  - name: int_witnessed_packages
    description: >
      One row per package of a collection whose work is loaded whole, so that the silence of one of
      its people means something.
    data_tests:
      - grain: {arguments: {columns: [package]}}

  - name: int_work
    description: One row per package and person who worked on it before the present.
    data_tests:
      - grain: {arguments: {columns: [package, developer]}}

  - name: int_package_states
    description: One row per package that is ever there, as it is at the present or was last.
    data_tests:
      - grain: {arguments: {columns: [package]}}

  - name: int_attention_facts
    description: >
      One row per package of the present, with the parts of the attention list that need no
      forecast.
    data_tests:
      - grain: {arguments: {columns: [package]}}
