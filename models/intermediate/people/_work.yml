models:
  - name: int_contributions
    description: >
      One row per cutoff, package and person's signature that worked on it in the cycle before.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, signature_id]}}

  - name: int_cutoff_developers
    description: One row per cutoff, package and person who worked on it in the cycle before.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, developer]}}

  - name: int_maintainers
    description: >
      One row per Maintainer field, with one name for all its spellings, and the person if they sign
      uploads.
    data_tests:
      - grain: {arguments: {columns: [maintainer]}}
