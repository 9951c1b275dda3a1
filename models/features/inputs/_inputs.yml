models:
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

  - name: int_package_people
    description: >
      One row per cycle to predict, package and person who worked on it before, as known on the
      cycle's first day. A mask has a bit for each of the last 24 releases, the latest highest,
      so as a number it is a count that halves with each release. They arrived in a release if they
      were not on the package's previous list, and departed if they were on that one only.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, developer_id]}}

  - name: int_close_neighbours
    description: >
      One row per cutoff and package in its graph, with the six neighbours that have the fewest
      links, and the least used dependency that is shared with others.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_cycle_packages
    description: >
      One row per cycle to predict and package that has a history, was in the previous release or
      joins this one. It has the id of each of the package's circles: the groups of related packages
      whose people may take it on.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_circle_people
    description: >
      One row per cycle to predict, circle and person who worked in it in the last eight releases.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, circle_id, developer_id]}}

  - name: int_shortlists
    description: >
      One row per cycle to predict, package and candidate: its own people, the first few of each
      of its circles, and the busiest people of all.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, developer_id]}}

  - name: int_upload_kinds
    description: One row per upload with a date, numbered within its package.
    data_tests:
      - grain: {arguments: {columns: [package, upload_number]}}

  - name: int_upload_activity
    description: One row per cutoff and package with an upload before its day.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_package_uploaders
    description: >
      One row per cycle to predict, package and person who uploaded it before the cycle's
      first day, even before the calendar began.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, developer_id]}}

  - name: int_bug_activity
    description: One row per cutoff and package with a bug before its day.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_cycle_outcomes
    description: >
      One row per row of int_cycle_packages, with what happened in the cycle. Never a feature.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}

  - name: int_match_outcomes
    description: >
      One row per cutoff, package and signature of somebody who worked on it. Never a feature.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, developer_id]}}

  - name: int_developer_history
    description: >
      One row per cycle to predict, package, person and earlier release in which they worked on
      it, all as known on the cycle's first day. Build developer features from this, and they
      cannot see the future.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, developer_id, releases_ago]}}

  - name: int_neighbours
    description: >
      One row per cutoff, package, neighbour and role. A `dependency` is the paper's out-neighbour,
      and a `dependent` its in-neighbour.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, neighbour, role]}}

  - name: int_feature_cutoffs
    description: One row per cutoff, with its name and which features it gets.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index]}}

  - name: int_bug_lags
    description: One row per cutoff and package known to be there, with its earlier bug counts.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}
