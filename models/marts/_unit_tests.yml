unit_tests:
  - name: a_window_is_complete_only_if_it_is_covered_from_end_to_end
    model: dim_releases
    given:
      - input: ref('int_release_windows')
        format: csv
        rows: |
          release_index,release,release_date,bug_window_end_date,is_projected
          1,starts_a_day_early,2019-12-31,2020-01-01,false
          2,fits_exactly,2020-01-01,2020-07-01,false
          3,ends_a_day_late,2020-07-01,2020-07-02,false
      - input: ref('stg_raw__coverage')
        rows: [{subject: bugs, complete_from_date: 2020-01-01, complete_until_date: 2020-07-01}]
      - {input: ref('stg_raw__bugs'), rows: [{bug_id: "1"}]}
      - {input: ref('stg_raw__loads'), rows: []}
      - {input: ref('stg_raw__developers'), rows: []}
      - {input: ref('int_upload_histories'), rows: []}
    expect:
      format: csv
      rows: |
        release,is_bug_window_complete,bug_forecast_index
        starts_a_day_early,false,3
        fits_exactly,true,3
        ends_a_day_late,false,3

  - name: a_bug_window_takes_in_its_first_moment_and_not_its_last
    model: fct_bugs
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
          bug_id,package,created_at
          too_early,a,2019-12-31 23:59:59
          first_moment,a,2020-01-01 00:00:00
          last_moment,a,2020-06-30 23:59:59
          at_the_end,a,2020-07-01 00:00:00
          other_package,b,2020-02-01 00:00:00
          unobserved,a,2020-09-01 00:00:00
          too_late,a,2021-03-01 00:00:00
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
    model: fct_bug_counts
    given:
      - input: ref('int_package_coverage')
        format: csv
        rows: |
          release_index,package,is_bug_window_observed
          1,a,true
          2,a,true
          3,a,false
      - input: ref('fct_bugs')
        format: csv
        rows: |
          release_index,package,exclusion_reason
          1,a,
          3,a,window_incomplete
    expect:
      format: csv
      rows: |
        release_index,bug_count
        1,1
        2,0
        3,
