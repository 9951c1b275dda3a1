models:
  - name: bug_examples
    description: >
      One row per row of bug_features, with its outcome. A package is eligible if its count is known
      and it had a bug in the previous ten releases.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}

  - name: developer_examples
    description: >
      One row per candidate of an eligible package, with the outcome, or of a package to forecast. A
      package is eligible if it has a past developer and a complete set that is not empty. Models
      learn from is_developer, which knows who was who on release day. They are scored on is_hit,
      which knows all the data.
    data_tests:
      - grain: {arguments: {columns: [release, package, developer_id]}}

  - name: build
    description: >
      One row: the build settings that ml needs, and a hash of all that it reads. A forecast is
      current while the hash is unchanged.
    data_tests:
      - grain: {arguments: {columns: [fingerprint]}}
