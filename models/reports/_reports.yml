models:
  - name: rpt_release_trends
    description: >
      One row per release that has packages, with the series of the paper's Figure 2. Null means not
      loaded or not fully observed.
    data_tests:
      - grain: {arguments: {columns: [release]}}
    columns:
      - name: release
        description: "{{ doc('release') }}"
      - name: release_date
        description: The day of the release.
      - name: package_count
        description: Its source packages.
      - name: dependency_count
        description: Its edges with via = 'depends' (Figure 2a).
      - name: developer_count
        description: The people who worked on it.
      - name: packages_per_developer
        description: The mean number of packages that each of them worked on (Figure 2b).
      - name: bug_count
        description: Its counted bugs.
      - name: bugs_per_package
        description: The mean bug count of the packages that have any (Figure 2c).

  - name: rpt_neighbour_correlations
    description: >
      One row per release and neighbour feature, and one per feature for the release '(all)': how a
      package's bugs go with its neighbours' earlier ones (paper, section 5).
    data_tests:
      - grain: {arguments: {columns: [release, feature]}}
    columns:
      - name: release
        description: "{{ doc('release') }}"
      - name: release_date
        description: The day of the release. Null for '(all)'.
      - name: feature
        description: The column of features.bug_features.
      - name: package_count
        description: The packages with both a bug count and that feature.
      - name: correlation
        description: Pearson's. Null if either side is constant.
