unit_tests:
  - name: time_before_a_trimmed_changelog_is_unknown
    model: int_cutoff_coverage
    given:
      - input: ref('int_load_packages')
        format: csv
        rows: |
          package
          trimmed
          no_changelog
      - input: ref('int_scopes')
        format: csv
        rows: |
          load_id,subject,package,bug_signal,since_date,until_date
          l,uploads,trimmed,,2020-03-01,2021-07-01
          l,bugs,trimmed,fixes,2020-03-01,2021-07-01
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,cycle_start_date,as_of_date,bug_window_end_date,is_projected
          1,2019-07-01,2020-01-01,2020-07-01,false
          2,2020-01-01,2020-07-01,2021-01-01,false
          3,2020-07-01,2021-01-01,2021-07-01,false
    expect:
      format: csv
      rows: |
        cutoff_index,package,is_cycle_observed,is_bug_window_observed
        1,trimmed,false,false
        2,trimmed,false,true
        3,trimmed,true,true
        1,no_changelog,false,false
        2,no_changelog,false,false
        3,no_changelog,false,false

  - name: a_window_is_complete_only_if_it_is_covered_from_end_to_end
    model: int_cutoff_coverage
    given:
      - input: ref('int_load_packages')
        format: csv
        rows: |
          package
          a
      - input: ref('int_scopes')
        format: csv
        rows: |
          load_id,subject,package,bug_signal,since_date,until_date
          l,bugs,a,reports,2020-01-01,2020-07-01
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,as_of_date,bug_window_end_date,is_projected
          1,2019-12-31,2020-01-01,false
          2,2020-01-01,2020-07-01,false
          3,2020-07-01,2020-07-02,false
    expect:
      format: csv
      rows: |
        cutoff_index,is_bug_window_observed
        1,false
        2,true
        3,false

  - name: a_window_needs_each_tracker_that_speaks_for_the_package
    model: int_cutoff_coverage
    given:
      - input: ref('int_load_packages')
        format: csv
        rows: |
          package
          shared
          alone
      - input: ref('int_scopes')
        format: csv
        rows: |
          load_id,subject,package,bug_signal,since_date,until_date
          long,bugs,shared,reports,2020-01-01,2021-01-01
          long,bugs,alone,reports,2020-01-01,2021-01-01
          short,bugs,shared,reports,2020-01-01,2020-09-01
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,as_of_date,bug_window_end_date,is_projected
          1,2020-01-01,2020-07-01,false
          2,2020-07-01,2021-01-01,false
    expect:
      format: csv
      rows: |
        cutoff_index,package,is_bug_window_observed
        1,shared,true
        1,alone,true
        2,shared,false
        2,alone,true

  - name: letter_case_is_mended_unless_a_listing_has_both_spellings
    model: int_package_names
    given:
      - input: ref('stg_raw__binaries')
        format: csv
        rows: |
          snapshot,package
          s,glibc
      - input: ref('stg_raw__packages')
        format: csv
        rows: |
          load_id,release,package
          t,r,GLibc
          t,r,R
          t,r,r
          t,r,Zope
      - input: ref('stg_raw__bugs')
        format: csv
        rows: |
          package
          R
          zope
          zope
          Tool
          tool
          tool
      - {input: ref('stg_git__folders'), rows: []}
      - {input: ref('int_git_renames'), rows: []}
      - {input: ref('stg_raw__uploads'), rows: []}
      - {input: ref('stg_raw__developers'), rows: []}
      - {input: ref('stg_raw__dependencies'), rows: []}
    expect:
      format: csv
      rows: |
        spelling,package
        GLibc,glibc
        zope,Zope
        Tool,tool

  - name: the_present_is_the_first_end_of_a_source_that_is_not_tiny
    model: int_present
    given:
      - {input: ref('int_listings'), rows: []}
      - {input: ref('stg_raw__loads'), rows: []}
      - input: ref('int_load_packages')
        format: csv
        rows: |
          package
          a
          b
          c
          d
      - input: ref('int_scopes')
        format: csv
        rows: |
          load_id,package,bug_signal,load_until_date
          system,a,,2020-06-01
          system,b,,2020-06-01
          system,c,,2020-06-01
          more,c,,2022-01-01
          tracker,a,reports,2021-01-01
          tracker,b,reports,2021-01-01
          tiny,d,reports,2015-01-01
    overrides: {vars: {smallest_scope_share: 0.5, as_of: infinity}}
    expect:
      format: csv
      rows: |
        as_of_date,ending_load_id,ending_subject,last_end_date
        2020-06-01,system,uploads,2021-01-01
