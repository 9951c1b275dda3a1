unit_tests:
  - name: a_bug_is_answered_by_an_upload_from_its_own_day_to_the_ninetieth
    model: int_bug_waits
    given:
      - input: ref('int_scopes')
        format: csv
        rows: |
          package,subject,since_date
          a,uploads,2019-06-01
      - input: ref('int_bug_records')
        format: csv
        rows: |
          package,bug_id,created_at,bug_signal
          a,before_uploads_are_loaded,2019-01-01,reports
          a,91_days,2020-01-01,reports
          a,90_days,2020-01-02,reports
          a,a_fix,2020-02-01,fixes
          a,same_day,2020-04-01 23:00:00,reports
          a,never,2020-04-02,reports
      - input: ref('int_upload_kinds')
        format: csv
        rows: |
          package,upload_date
          a,2020-04-01
    expect:
      format: csv
      rows: |
        bug_date,is_neglected
        2020-01-01,true
        2020-01-02,false
        2020-04-01,false
        2020-04-02,true

  - name: neglect_is_unknown_until_uploads_cover_ninety_days_after_the_window
    model: int_neglect_outcomes
    given:
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,as_of_date,bug_window_end_date,has_features,is_projected
          1,2020-01-01,2020-07-01,true,false
      - input: ref('int_cutoff_coverage')
        format: csv
        rows: |
          cutoff_index,package,bug_signal,is_bug_window_observed
          1,late,reports,true
          1,quiet,reports,true
          1,short,reports,true
          1,untracked,fixes,true
      - input: ref('int_scopes')
        format: csv
        rows: |
          package,subject,since_date,until_date
          late,uploads,2019-01-01,2020-09-29
          quiet,uploads,2019-01-01,2020-09-29
          short,uploads,2019-01-01,2020-09-28
          untracked,uploads,2019-01-01,2020-09-29
      - input: ref('int_bug_waits')
        format: csv
        rows: |
          package,bug_date,is_neglected
          late,2020-06-30,true
          quiet,2020-07-01,true
      - input: ref('int_upload_kinds')
        format: csv
        rows: |
          package,upload_date
          quiet,2020-03-31
          quiet,2020-03-31
    expect:
      format: csv
      rows: |
        package,is_neglected,exposed_share
        late,true,1
        quiet,false,0.5

  - name: orphaning_is_known_from_a_listing_a_year_later
    model: int_orphan_outcomes
    given:
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,first_cutoff_index,as_of_date,is_projected
          1,1,2020-01-01,false
          3,1,2021-01-01,false
      - input: ref('int_listed_packages')
        format: csv
        rows: |
          listed_date,is_full_listing
          2020-01-01,true
          2021-01-01,true
      - input: ref('int_cutoff_maintainers')
        format: csv
        rows: |
          cutoff_index,package,is_orphaned,listed_date
          1,orphaned,false,2020-01-01
          3,orphaned,true,2021-01-01
          1,removed,false,2020-01-01
          1,blank,false,2020-01-01
          3,blank,,
          1,not_listed_again,false,2020-01-01
          3,not_listed_again,false,2020-01-01
          1,already,true,2020-01-01
          3,already,true,2021-01-01
    expect:
      format: csv
      rows: |
        package,becomes_orphaned
        orphaned,true
        removed,false

  - name: markers_are_orphans_and_a_maintainer_is_a_person_once_they_have_signed
    model: int_cutoff_maintainers
    given:
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,as_of_date,is_projected
          1,2020-01-01,false
      - input: ref('int_cutoff_packages')
        format: csv
        rows: |
          cutoff_index,package,is_known_at_cutoff,maintainer
          1,word,true,Nobody
          1,surname,true,Jo Nobody <jo@example.org>
          1,blank,true,
          1,signed,true,ann@example.org
          1,signs_later,true,bo@example.org
      - input: ref('int_listed_packages')
        rows: []
      - input: ref('orphan_markers')
        rows: [{pattern: ^nobody$}]
      - input: ref('int_maintainer_signatures')
        format: csv
        rows: |
          signature_id,maintainer,precedence
          1,ann@example.org,3
          2,bo@example.org,3
      - input: ref('int_identities')
        format: csv
        rows: |
          as_of_date,signature_id,developer_id
          2020-01-01,1,1
          2021-01-01,2,2
    expect:
      format: csv
      rows: |
        package,is_orphaned,maintainer_id
        word,true,
        surname,false,
        blank,,
        signed,false,1
        signs_later,false,
