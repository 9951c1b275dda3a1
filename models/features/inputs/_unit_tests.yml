unit_tests:
  - name: ties_in_recency_go_to_the_later_upload_then_to_more_releases_then_to_the_first_seen
    model: int_package_people
    given:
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
