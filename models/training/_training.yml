models:
  - name: bug_examples
    description: >
      One row per row of bug_features, with its outcome. A package is eligible if its count is known
      and it had a bug in the previous ten releases.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}
    columns:
      - name: training_releases
        description: >
          A model may learn from this row when it predicts a release up to this many releases later.
          0 is never. Every table of examples has this column, and ml/ reads past rows by it alone.

  - name: developer_examples
    description: >
      One row per candidate of an eligible package, with the outcome, for the paper's models. A
      package is eligible if it has a past developer and a complete set that is not empty. Models
      learn from is_developer, which knows who was who on release day. They are scored on is_hit,
      which knows all the data.
    data_tests:
      - grain: {arguments: {columns: [release, package, developer_id]}}

  - name: bug_trend_examples
    description: >
      One row per row of bug_trend_features, with its outcome. In the tables of examples, `release` is
      the date for a cutoff that is no release, and is_forecast marks the rows of the present.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}

  - name: match_examples
    description: >
      One row per candidate of the default model for a package with known developers, or to
      forecast. A fit weighs its rows by fit_weight.
    data_tests:
      - grain: {arguments: {columns: [release, package, developer_id]}}

  - name: upload_examples
    description: >
      One row per cutoff and package of the one before whose uploads are loaded. It is idle if
      nobody, bots and teams included, uploaded it in that cycle.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}

  - name: neglect_examples
    description: >
      One row per cutoff and package whose reports and uploads are known. A row may be learned from
      only once its known_date has come. importance weighs the metrics, and no model reads it.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}

  - name: orphan_examples
    description: >
      One row per cutoff and package with a maintainer and known uploads. known_date and importance
      are as in neglect_examples.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}

  - name: feature_catalog
    config: {materialized: table}
    description: >
      One row per task and feature, as the `families` in each model's YAML declare them. joined_by
      names the tables of examples that hold the model's columns already.
    data_tests:
      - grain: {arguments: {columns: [task, column_name]}}

  - name: build
    description: >
      One row: the settings of the build that ml needs, and its fingerprint. A forecast is current
      while the fingerprint is unchanged.
    data_tests:
      - grain: {arguments: {columns: [is_paper]}}
