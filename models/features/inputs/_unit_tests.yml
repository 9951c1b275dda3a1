unit_tests:
  - name: ties_in_recency_go_to_the_later_upload_then_to_more_releases_then_to_the_first_seen
    model: int_package_people
    given:
      - input: ref('int_developer_history')
        format: csv
        rows: |
          cutoff_index,package,developer_id,releases_ago,last_uploaded_at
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

  - name: a_removal_does_not_shift_the_lags
    model: int_bug_lags
    given:
      - input: ref('int_feature_cutoffs')
        format: csv
        rows: |
          cutoff_index,has_bug_features
          3,true
      - input: ref('int_cutoff_packages')
        format: csv
        rows: |
          cutoff_index,package,size_bytes,is_known_at_cutoff
          1,restored,10,true
          3,restored,30,true
          3,first_seen_in_a_later_bug,,false
          3,tracked_later,1,true
      - input: ref('int_cutoff_coverage')
        format: csv
        rows: |
          cutoff_index,package,is_tracked_later
          3,restored,false
          3,first_seen_in_a_later_bug,false
          3,tracked_later,true
      - input: ref('int_cutoff_bugs')
        format: csv
        rows: |
          cutoff_index,package,bug_count
          1,restored,6
          2,restored,0
          3,restored,99
    overrides: {vars: {smoothing_decay: 0.5, bug_history_releases: 10}}
    expect:
      format: csv
      rows: |
        package,bug_count_lag_1,bug_count_lag_2,smoothed_bug_count,size_bytes
        restored,0,6,2,30
