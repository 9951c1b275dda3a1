unit_tests:
  - name: a_removal_does_not_shift_the_lags
    model: paper_bug_features
    given:
      - input: ref('dim_releases')
        rows: [{release_index: 3, release: third, bug_forecast_index: 3}]
      - input: ref('int_package_releases')
        format: csv
        rows: |
          release_index,package,size_bytes,is_known_on_release_day
          1,restored,10,true
          3,restored,30,true
          3,first_seen_in_a_later_bug,,false
      - input: ref('fct_bug_counts')
        format: csv
        rows: |
          release_index,package,bug_count
          1,restored,6
          2,restored,0
          3,restored,99
      - {input: ref('int_neighbours'), rows: []}
    overrides: {vars: {smoothing_decay: 0.5, bug_history_releases: 10}}
    expect:
      format: csv
      rows: |
        package,bug_count_lag_1,bug_count_lag_2,smoothed_bug_count,size_bytes,size_bytes_lag_1
        restored,0,6,2,30,
