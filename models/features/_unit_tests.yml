unit_tests:
  - name: a_removal_does_not_shift_the_lags
    model: bug_features
    given:
      - input: ref('int_releases')
        rows: [{release_index: 3, release: third, bug_forecast_index: 3}]
      - input: ref('int_package_releases')
        format: csv
        rows: |
          release_index,package,size_bytes,is_known_on_release_day
          1,restored,10,true
          3,restored,30,true
          3,first_seen_in_a_later_bug,,false
      - input: ref('int_package_bugs')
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

  - name: ties_in_recency_go_to_the_later_upload_then_to_more_releases_then_to_the_first_seen
    model: developer_candidates
    given:
      - {input: ref('int_release_windows'), rows: [{release_index: 4}]}
      - {input: ref('int_neighbours'), rows: []}
      - input: ref('int_developer_history')
        format: csv
        rows: |
          release_index,package,developer_id,releases_ago,last_uploaded_at
          4,a,1,2,2020-06-01
          4,a,2,1,2020-01-01
          4,a,3,1,2020-01-01
          4,a,4,1,2020-01-01
          4,a,4,3,2019-01-01
          4,a,5,1,2020-02-01
    expect:
      format: csv
      rows: |
        developer_id,recency_rank
        5,1
        4,2
        2,3
        3,4
        1,5
