models:
  - name: int_cutoff_maintainers
    description: >
      One row per cutoff and package, with its maintainer as known on that day, the person if they
      had signed an upload by then, and whether it is orphaned.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_bug_waits
    description: >
      One row per package and day with reports, with the next upload on that day or later. It sees
      all the data, so a reader must check that due_date has passed before using is_neglected.
    data_tests:
      - grain: {arguments: {columns: [package, bug_date]}}

  - name: int_cutoff_uploaders
    description: >
      One row per cutoff, package and person who had uploaded it by then.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, developer_id]}}

  - name: int_upkeep
    description: >
      One row per cutoff and package, with the work of its maintainer and of others.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_maintainer_holdings
    description: >
      One row per cutoff and maintainer, with how their packages have fared.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, maintainer_key]}}

  - name: int_neglect_outcomes
    description: >
      One row per cutoff and package whose reports are known for its window, and whose uploads for
      90 days more. exposed_share is the share of its days on which a bug would have been neglected.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_orphan_outcomes
    description: >
      One row per cutoff and package with a maintainer whose fate a year later is known.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}
