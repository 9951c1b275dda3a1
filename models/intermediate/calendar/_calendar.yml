models:
  - name: int_known_releases
    description: >
      One row per distribution and release, from the latest --calendar file that names it, else from
      the seed.
    data_tests:
      - grain: {arguments: {columns: [distribution, release]}}

  - name: int_calendar
    description: >
      One row per release: those that were loaded, and those of the distribution's own calendar over
      the years that have data.
    data_tests:
      - grain: {arguments: {columns: [release]}}

  - name: int_release_windows
    description: >
      One row per release that is modelled, and one projected after the last, with its cycle and its
      bug window.
    data_tests:
      - grain: {arguments: {columns: [release_index]}}

  - name: int_cutoffs
    description: >
      One row per cutoff: a day on which features are taken, from what was known before it. Each
      release is one, with its own index. If they cannot serve the present, a second series of days
      six months apart ends one step past it.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index]}}
