unit_tests:
  - name: a_package_that_was_out_has_no_earlier_size
    model: paper_bug_features
    given:
      - input: ref('int_bug_lags')
        format: csv
        rows: |
          cutoff_index,release,package,size_bytes
          3,third,restored,30
      - input: ref('int_cutoff_packages')
        format: csv
        rows: |
          cutoff_index,package,size_bytes
          1,restored,10
      - {input: ref('int_cutoff_bugs'), rows: []}
      - {input: ref('int_neighbours'), rows: []}
    expect:
      format: csv
      rows: |
        package,size_bytes,size_bytes_lag_1
        restored,30,
