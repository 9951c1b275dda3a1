unit_tests:
  - name: a_bug_window_takes_in_its_first_moment_and_not_its_last
    model: int_bug_releases
    given:
      - input: ref('int_release_windows')
        format: csv
        rows: |
          release_index,release_date,bug_window_end_date,is_projected
          1,2020-01-01,2020-07-01,false
          2,2020-09-01,2021-03-01,false
          3,2021-03-01,2021-09-01,true
      - input: ref('int_bug_records')
        format: csv
        rows: |
          bug_id,package,created_at,is_repeat
          too_early,a,2019-12-31 23:59:59,false
          first_moment,a,2020-01-01 00:00:00,false
          last_moment,a,2020-06-30 23:59:59,false
          at_the_end,a,2020-07-01 00:00:00,false
          other_package,b,2020-02-01 00:00:00,false
          unobserved,a,2020-09-01 00:00:00,false
          too_late,a,2021-03-01 00:00:00,false
      - input: ref('int_package_releases')
        rows: [{release_index: 1, package: a}, {release_index: 2, package: a}]
      - input: ref('int_package_coverage')
        rows:
          - {release_index: 1, package: a, is_bug_window_observed: true}
          - {release_index: 2, package: a, is_bug_window_observed: false}
    expect:
      format: csv
      rows: |
        bug_id,release_index,exclusion_reason
        too_early,,before_calendar
        first_moment,1,
        last_moment,1,
        at_the_end,,between_windows
        other_package,1,package_not_in_release
        unobserved,2,window_incomplete
        too_late,,after_calendar

  - name: an_unobserved_window_has_no_count_and_a_quiet_one_has_zero
    model: int_package_bugs
    given:
      - input: ref('int_package_coverage')
        format: csv
        rows: |
          release_index,package,is_bug_window_observed
          1,a,true
          2,a,true
          3,a,false
      - input: ref('int_bug_releases')
        format: csv
        rows: |
          release_index,package,exclusion_reason
          1,a,
          1,a,repeat
          3,a,window_incomplete
    expect:
      format: csv
      rows: |
        release_index,bug_count
        1,1
        2,0
        3,
