unit_tests:
  - name: a_bug_window_takes_in_its_first_moment_and_not_its_last
    model: fct_bugs
    given:
      - input: ref('int_release_windows')
        format: csv
        rows: |
          release_index,release,release_date,bug_window_end_date,is_projected
          1,a,2020-01-01,2020-07-01,false
          2,b,2020-09-01,2021-03-01,false
          3,c,2021-03-01,2021-09-01,true
      - input: ref('int_bug_records')
        format: csv
        rows: |
          bug_id,package,created_at
          too_early,a,2019-12-31 23:59:59
          first_moment,a,2020-01-01 00:00:00
          last_moment,a,2020-06-30 23:59:59
          at_the_end,a,2020-07-01 00:00:00
          other_package,b,2020-02-01 00:00:00
          unobserved,a,2020-09-01 00:00:00
          too_late,a,2021-03-01 00:00:00
      - input: ref('int_cutoff_packages')
        rows: [{cutoff_index: 1, package: a}, {cutoff_index: 2, package: a}]
      - input: ref('int_cutoff_coverage')
        rows:
          - {cutoff_index: 1, package: a, is_bug_window_observed: true}
          - {cutoff_index: 2, package: a, is_bug_window_observed: false}
    expect:
      format: csv
      rows: |
        bug_id,release,exclusion_reason
        too_early,,before_calendar
        first_moment,a,
        last_moment,a,
        at_the_end,,between_windows
        other_package,a,package_not_in_release
        unobserved,b,window_incomplete
        too_late,,after_calendar
