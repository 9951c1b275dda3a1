unit_tests:
  - name: a_window_ends_after_six_months_or_at_the_next_release
    model: int_release_windows
    given:
      - input: ref('int_calendar')
        format: csv
        rows: |
          release,release_date,is_lts
          short,2020-01-01,false
          long,2020-05-01,true
          last,2021-08-31,false
    overrides: {vars: {paper: false}}
    expect:
      format: csv
      rows: |
        release_index,release,cycle_start_date,bug_window_end_date,is_projected
        1,short,2019-07-01,2020-05-01,false
        2,long,2020-01-01,2020-11-01,false
        3,last,2020-05-01,2022-02-28,false
        4,after-last,2021-08-31,2022-08-28,true

  - name: the_paper_leaves_out_lts_releases
    model: int_release_windows
    given:
      - input: ref('int_calendar')
        format: csv
        rows: |
          release,release_date,is_lts
          wily,2015-10-22,false
          xenial,2016-04-21,true
          yakkety,2016-10-13,false
    overrides: {vars: {paper: true}}
    expect:
      format: csv
      rows: |
        release_index,release,cycle_start_date,bug_window_end_date
        1,wily,2014-10-30,2016-04-22
        2,yakkety,2015-10-22,2017-04-13
        3,after-yakkety,2016-10-13,2017-10-13
