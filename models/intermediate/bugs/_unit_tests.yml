unit_tests:
  - name: an_unobserved_window_has_no_count_and_a_quiet_one_has_zero
    model: int_cutoff_bugs
    given:
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,as_of_date,bug_window_end_date,release
          1,2020-01-01,2020-07-01,a
          2,2020-07-01,2021-01-01,b
          3,2021-01-01,2021-07-01,c
      - input: ref('int_cutoff_coverage')
        format: csv
        rows: |
          cutoff_index,package,is_bug_window_observed
          1,a,true
          2,a,true
          3,a,false
      - input: ref('int_bug_records')
        format: csv
        rows: |
          package,created_at,exclusion_reason
          a,2020-01-01,
          a,2020-02-01,repeat
          a,2021-01-01,
    expect:
      format: csv
      rows: |
        cutoff_index,bug_count
        1,1
        2,0
        3,
