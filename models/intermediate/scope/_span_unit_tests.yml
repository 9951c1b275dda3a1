# Each load is one case. The rows are SQL because most cases need a run of days.
unit_tests:
  - name: a_table_covers_from_about_its_first_row_to_its_last
    model: int_load_spans
    given:
      - input: ref('stg_raw__coverage')
        format: sql
        rows: |
          select load_id, 'bugs' as subject, date '-infinity' as complete_from_date,
            until::date as complete_until_date, true as infers_start
          from (values
            ('future_row', null), ('given_end', '2006-01-01'), ('soon_after_release', null),
            ('cut_in_window', null), ('no_releases', null), ('no_rows', null)
          ) as cases (load_id, until)
      - input: ref('stg_raw__loads')
        format: sql
        rows: |
          select timestamp '2026-01-01' as loaded_at, unnest([
            'future_row', 'given_end', 'soon_after_release', 'cut_in_window', 'no_releases', 'no_rows'
          ]) as load_id
      - input: ref('stg_raw__releases')
        format: sql
        rows: |
          select load_id, day as release, day::date as release_date
          from (values
            ('future_row', '2004-10-20'), ('future_row', '2005-04-08'),
            ('given_end', '2004-10-20'), ('given_end', '2005-04-08'),
            ('soon_after_release', '2020-01-01'), ('cut_in_window', '2020-01-01')
          ) as releases (load_id, day)
      - input: ref('stg_raw__bugs')
        format: sql
        rows: |
          select load_id, day::timestamp as created_at
          from unnest(['future_row', 'given_end']) as loads (load_id),
            unnest(['2005-01-02', '2005-06-01', '2099-01-01']) as days (day)
          union all
          select load_id, unnest(generate_series(first_day::date, last_day::date, to_days(1)))
          from (values
            ('soon_after_release', '2020-01-10', '2020-12-31'),
            ('cut_in_window', '2020-03-01', '2020-12-31'),
            ('no_releases', '2020-01-01', '2020-01-03')
          ) as runs (load_id, first_day, last_day)
      - &no_uploads
        input: ref('int_upload_records')
        format: sql
        rows: |
          select '' as load_id, '' as file_name, 1 as line_number, '' as package,
            null::timestamp as uploaded_at, false as is_changelog_entry,
            false as is_from_vendor, false as is_stable_update
          limit 0
    expect:
      format: csv
      rows: |
        load_id,complete_from_date,complete_until_date
        future_row,2004-10-20,2005-06-02
        given_end,2004-10-20,2006-01-01
        soon_after_release,2020-01-01,2021-01-01
        cut_in_window,2020-03-01,2021-01-01
        no_releases,2020-01-01,2020-01-04

  - name: a_stray_day_moves_neither_end
    model: int_load_spans
    given:
      - input: ref('stg_raw__coverage')
        format: sql
        rows: |
          select 'bugs' as subject, date '-infinity' as complete_from_date,
            null::date as complete_until_date, true as infers_start,
            unnest(['clean', 'early', 'late', 'both', 'short_pause', 'resumed', 'far']) as load_id
      - input: ref('stg_raw__loads')
        format: sql
        rows: |
          select timestamp '2026-01-01' as loaded_at,
            unnest(['clean', 'early', 'late', 'both', 'short_pause', 'resumed', 'far']) as load_id
      - input: ref('stg_raw__releases')
        format: sql
        rows: |
          select load_id, day as release, day::date as release_date
          from unnest(['clean', 'early', 'late', 'both', 'short_pause', 'resumed', 'far']) as loads (load_id),
            unnest(['2019-07-01', '2020-01-01']) as days (day)
      - input: ref('stg_raw__bugs')
        format: sql
        rows: |
          select load_id, created_at
          from unnest(['clean', 'early', 'late', 'both', 'short_pause', 'resumed', 'far']) as loads (load_id),
            generate_series(date '2020-03-01', date '2020-12-31', to_days(1)) as days (created_at)
          union all
          select load_id, unnest(days)::timestamp
          from (values
            ('early', ['2019-07-02']),
            ('late', ['2025-05-01', '2025-05-02']),
            ('both', ['1970-01-01', '2002-03-04', '2021-06-01', '2025-05-01']),
            ('short_pause', ['2021-01-25']),
            ('far', ['2025-01-01', '2025-02-01', '2025-03-01', '2025-04-01', '2025-05-01', '2025-06-01'])
          ) as strays (load_id, days)
          union all
          select 'resumed', unnest(generate_series(date '2021-03-01', date '2021-03-31', to_days(1)))
      - *no_uploads
    expect:
      format: csv
      rows: |
        load_id,complete_from_date,complete_until_date,stray_before_date,stray_from_date
        clean,2020-03-01,2021-01-01,2020-03-01,2021-01-01
        early,2020-03-01,2021-01-01,2020-03-01,2021-01-01
        late,2020-03-01,2021-01-01,2020-03-01,2021-01-01
        both,2020-03-01,2021-01-01,2020-03-01,2021-01-01
        short_pause,2020-03-01,2021-01-26,2020-03-01,2021-01-26
        resumed,2020-03-01,2021-04-01,2020-03-01,2021-04-01
        far,2020-03-01,2021-01-01,2020-03-01,2021-01-01

  - name: a_system_in_development_ends_at_the_distributions_newest_upload
    model: int_load_spans
    given:
      - input: ref('stg_raw__coverage')
        format: sql
        rows: |
          select 'system' as load_id, 'uploads' as subject, date '-infinity' as complete_from_date,
            null::date as complete_until_date, false as infers_start
      - input: ref('stg_raw__loads')
        format: sql
        rows: select 'system' as load_id, timestamp '2026-01-01' as loaded_at
      - input: ref('stg_raw__releases')
        format: sql
        rows: select '' as load_id, '' as release, null::date as release_date limit 0
      - input: ref('stg_raw__bugs')
        format: sql
        rows: select '' as load_id, null::timestamp as created_at limit 0
      - input: ref('int_upload_records')
        format: sql
        rows: |
          select 'system' as load_id, package as file_name, line_number, package,
            day::timestamp as uploaded_at, true as is_changelog_entry,
            package = 'vendor' as is_from_vendor, package = 'patched' as is_stable_update
          from (values
            ('mistyped_below', 1, '2013-03-12'), ('mistyped_below', 7, '2020-03-12'),
            ('future', 1, '2099-03-12'), ('vendor', 1, '2025-01-01'), ('patched', 1, '2014-01-01')
          ) as entries (package, line_number, day)
    expect:
      rows:
        - {load_id: system, complete_until_date: 2013-03-13, stray_before_date: null}
