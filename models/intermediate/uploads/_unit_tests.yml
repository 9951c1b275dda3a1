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
      - input: ref('int_package_releases')
        rows: [{release_index: 1, package: a, is_projected: false}]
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
      - input: ref('int_package_releases')
        format: csv
        rows: |
          release_index,package,indexed_version,is_projected
          1,late,v1,false
          2,late,v1,false
          3,late,v2,false
          1,backport,v2~bpo,false
          1,restored,v1,false
          3,restored,v1,false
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

  - name: time_before_a_trimmed_changelog_is_unknown
    model: int_package_coverage
    given:
      - {input: ref('int_listed_packages'), rows: [{package: trimmed}, {package: no_changelog}]}
      - {input: ref('int_named_packages'), rows: []}
      - input: ref('int_upload_histories')
        format: csv
        rows: |
          package,names_fixes,complete_from_date,complete_until_date
          trimmed,true,2020-03-01,2021-07-01
      - {input: ref('stg_raw__bugs'), rows: []}
      - {input: ref('stg_raw__coverage'), rows: []}
      - input: ref('int_release_windows')
        format: csv
        rows: |
          release_index,cycle_start_date,release_date,bug_window_end_date,is_projected
          1,2019-07-01,2020-01-01,2020-07-01,false
          2,2020-01-01,2020-07-01,2021-01-01,false
          3,2020-07-01,2021-01-01,2021-07-01,false
    expect:
      format: csv
      rows: |
        release_index,package,is_cycle_observed,is_bug_window_observed
        1,trimmed,false,false
        2,trimmed,false,true
        3,trimmed,true,true
        1,no_changelog,false,false
        2,no_changelog,false,false
        3,no_changelog,false,false

  - name: a_missing_version_breaks_a_history_and_the_last_shipped_one_ends_it
    model: int_shipped_histories
    given:
      - input: ref('int_snapshots')
        format: csv
        rows: |
          release_index,snapshot_date,is_full_listing
          1,2020-01-01,true
          2,2020-07-01,true
          3,2021-01-01,true
          4,2021-07-01,true
      - input: ref('int_listed_packages')
        format: csv
        rows: |
          release_index,package,version,is_in_full_listing
          1,foo,1,true
          2,foo,1ubuntu1,true
          3,foo,2,true
          4,foo,2,true
          2,removed,5,true
      - input: ref('int_uploads')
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
