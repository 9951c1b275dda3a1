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

  - name: int_release_places
    description: >
      One row per release of the calendar, with the modelled release that takes its packages and
      graph. That is itself, except that --paper passes an LTS release's on to the next.
    data_tests:
      - grain: {arguments: {columns: [release]}}
