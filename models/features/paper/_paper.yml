models:
  - name: paper_bug_features
    config: {alias: bug_features}
    description: >
      One row per release and package known to be in it on release day, up to the release that is
      forecast. A null count is unknown; bugs from before a package joined, or while it was out, are
      part of its history.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}
    columns:
      - name: release
        description: "{{ doc('release') }}"
      - name: package
        description: "{{ doc('package') }}"
      - name: as_of_date
        description: "{{ doc('as_of_date') }}"
      - name: bug_count_lag_1
        description: Its bugs one release earlier.
      - name: bug_count_lag_2
        description: Its bugs two releases earlier.
      - name: recent_bug_count
        description: Its bugs in the observed windows among the previous ten.
      - name: smoothed_bug_count
        description: >
          The mean over those windows, each weighing half as much as the one after it.
      - name: size_bytes
        description: Its size in this release.
      - name: size_bytes_lag_1
        description: Its size in the previous release. Null if it was not in it.
      - name: dependent_bug_count_max
        description: >
          The highest bug count of its dependents in this release's graph, one release earlier. Null
          with none.
      - name: dependent_bug_count_median
        description: >
          The median bug count of its dependents in this release's graph, one release earlier. Null
          with none.
      - name: dependency_bug_count_max
        description: >
          The highest bug count of its dependencies in this release's graph, one release earlier.
          Null with none.
      - name: dependency_bug_count_median
        description: >
          The median bug count of its dependencies in this release's graph, one release earlier.
          Null with none.

  - name: paper_developer_candidates
    config: {alias: developer_candidates}
    description: >
      One row per release, package and candidate: anybody who worked on the package before, or on a
      neighbour in the last K releases. For i from 1 to K, is_own_lag_i and is_neighbour_lag_i say
      whether they were on the package's own list, or on its neighbours', i releases ago.
    data_tests:
      - grain: {arguments: {columns: [release, package, developer_id]}}
    columns:
      - name: release
        description: "{{ doc('release') }}"
      - name: package
        description: "{{ doc('package') }}"
      - name: developer_id
        description: >
          The person as known on as_of_date. intermediate.int_signers names them, by signature_id.
      - name: as_of_date
        description: "{{ doc('as_of_date') }}"
      - name: is_own
        description: >
          Whether they worked on the package itself: the paper's main list.
      - name: releases_ago
        description: Each number of releases ago at which they did. Null if never.
      - name: releases_since_last
        description: The smallest of those.
      - name: recency_rank
        description: >
          Their place among the package's own people, by latest release, then latest upload, then
          release count.
      - name: release_count
        description: In how many earlier releases they worked on it.
      - name: recent_release_count
        description: The same, within the last K.
      - name: high_urgency_count
        description: >
          Their earlier uploads, to any package, of urgency high, critical or emergency.
      - name: medium_urgency_count
        description: Those of urgency medium.
      - name: low_urgency_count
        description: Those of urgency low.
      - name: closed_bug_count
        description: The bugs that all those uploads close.
      - name: is_own_after_neighbour
        description: >
          On its own list last release, and on its neighbours' in one of the K - 1 before.
      - name: is_neighbour_after_own
        description: >
          On its neighbours' list last release, and on its own in one of the K - 1 before.
      - name: is_neighbour_again
        description: On its neighbours' list last release and in one of the K - 1 before.
