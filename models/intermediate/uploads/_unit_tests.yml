unit_tests:
  - name: an_upload_on_release_day_is_in_the_next_cycle
    model: int_upload_releases
    given:
      - input: ref('int_release_windows')
        format: csv
        rows: |
          release_index,cycle_start_date,release_date,is_projected
          1,2019-07-01,2020-01-01,false
          2,2020-01-01,2020-07-01,true
      - input: ref('int_uploads')
        format: csv
        rows: |
          upload_id,package,uploaded_at
          1,a,2019-06-30 23:59:59
          2,a,2019-07-01 00:00:00
          3,a,2019-12-31 23:59:59
          4,a,2020-01-01 00:00:00
      - input: ref('int_cutoff_packages')
        rows: [{cutoff_index: 1, package: a}]
      - {input: ref('int_versions'), rows: []}
    expect:
      format: csv
      rows: |
        upload_id,release_index,exclusion_reason
        1,,before_calendar
        2,1,
        3,1,
        4,,after_calendar

  - name: an_upload_waits_for_the_release_that_ships_it
    model: int_upload_releases
    given:
      - input: ref('int_versions')
        format: csv
        rows: |
          version,version_order
          v1,1
          v2~bpo,2
          v2,3
          v3,4
      - input: ref('int_uploads')
        format: csv
        rows: |
          upload_id,package,version,line_number,is_changelog_entry,uploaded_at
          1,late,v1,3,true,2000-06-01
          2,late,v2,2,true,2000-06-01
          3,late,v3,1,true,2002-06-01
          4,backport,v2,2,true,2000-06-01
          5,backport,v2~bpo,1,true,2000-06-01
          6,restored,v1,1,true,2001-06-01
      - input: ref('int_release_windows')
        format: csv
        rows: |
          release_index,release_date,is_projected
          1,2001-01-01,false
          2,2002-01-01,false
          3,2003-01-01,false
      - input: ref('int_cutoff_packages')
        format: csv
        rows: |
          cutoff_index,package,indexed_version
          1,late,v1
          2,late,v1
          3,late,v2
          1,backport,v2~bpo
          1,restored,v1
          3,restored,v1
    expect:
      format: csv
      rows: |
        upload_id,release_index,exclusion_reason
        1,1,
        2,3,
        3,,not_shipped
        4,1,
        5,1,
        6,3,

  - name: a_missing_version_breaks_a_history_and_the_last_shipped_one_ends_it
    model: int_shipped_histories
    given:
      - input: ref('stg_raw__snapshots')
        format: csv
        rows: |
          load_id,snapshot,snapshot_date,is_full_listing
          l,1,2020-01-01,true
          l,2,2020-07-01,true
          l,3,2021-01-01,true
          l,4,2021-07-01,true
      - input: ref('int_snapshot_packages')
        format: csv
        rows: |
          load_id,snapshot,package,version
          l,1,foo,1
          l,2,foo,1ubuntu1
          l,3,foo,2
          l,4,foo,2
          l,2,removed,5
      - input: ref('stg_raw__changelog_entries')
        format: csv
        rows: |
          load_id,file_name,package,version
          l,a,foo,2
          l,a,foo,1
          l,b,removed,5
      - input: ref('int_changelog_starts')
        format: csv
        rows: |
          load_id,file_name,package,is_of_shipped_version,start_date
          l,a,foo,true,2019-01-01
          l,b,removed,true,2020-03-01
    expect:
      format: csv
      rows: |
        package,start_date,end_date
        foo,2019-01-01,2020-01-01
        foo,2020-07-01,2021-07-01
        removed,2020-03-01,2020-07-01
