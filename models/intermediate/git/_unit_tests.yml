unit_tests:
  - name: a_rename_is_followed_to_the_last_name_unless_a_name_has_another_life
    model: int_git_renames
    given:
      - input: ref('int_git_commits')
        format: sql
        rows: select range as commit_number, if(range = 3, 'b - rename to c', '') as subject from range(9)
      - input: ref('int_git_changes')
        format: sql
        rows: |
          select *, not is_added as is_removed, folder_name as old_id, null::varchar as new_id
          from (values
            (2, 'a', false, 'site', []), (2, 'b', true, 'site', []),
            (3, 'b', false, null, []), (3, 'c', true, null, []),
            (4, 'icu', false, 'icu.org', []), (4, 'icu73', true, 'icu.org', []),
            (5, 'icu', true, 'icu.org', []),
            (6, 'x', false, null, ['licence']), (6, 'y', true, null, ['licence']),
            (6, 'w', false, null, ['licence', 'code']), (6, 'z', true, null, ['licence', 'code']),
            (7, 'gone', false, 'one', []), (7, 'come', true, 'other', [])
          ) as changes (commit_number, folder_name, is_added, homepage, file_ids)
    expect:
      rows:
        - {old_name: a, package: c}
        - {old_name: b, package: c}
        - {old_name: w, package: z}

  - name: one_wording_by_one_author_within_days_is_a_sweep_but_new_versions_never_are
    model: int_git_uploads
    overrides: {vars: {sweep_packages: 1}}
    given:
      - {input: ref('int_git_renames'), rows: []}
      - input: ref('int_git_commits')
        format: csv
        rows: |
          commit_number,commit_id,landed_at,signer_name,subject
          1,1,2020-01-01,Ann,main/a: use https
          2,2,2020-01-02,Ann,Use https
          3,3,2020-01-02,Bob,c: use https
          4,4,2020-02-01,Ann,d: use https
          5,5,2020-03-01,Ann,upgrade
          6,6,2020-04-01,Ann,g: bump to 1.2
          7,7,2020-04-01,Ann,h: bump to 1.2
          8,8,2020-05-01,Ann,i: rebuild against zlib
          9,9,2020-06-01,Ann,j: fix rebuild
      - input: ref('int_git_changes')
        format: csv
        rows: |
          commit_number,folder_name,old_version,new_version
          1,pa,1,1
          2,pb,1,1
          3,pc,1,1
          4,pd,1,1
          5,pe,1,2
          5,pf,1,1
          6,pg,,
          7,ph,,
          8,pi,1,1
          9,pj,1,1
    expect:
      format: csv
      rows: |
        package,kind
        pa,sweep
        pb,sweep
        pc,fix
        pd,fix
        pe,version
        pf,sweep
        pg,version
        ph,version
        pi,rebuild
        pj,fix

  - name: a_link_is_a_subpackage_a_provider_comes_last_and_half_the_recipes_are_no_graph
    model: int_git_dependencies
    given:
      - {input: ref('stg_git__repositories'), rows: [{load_id: git}]}
      - {input: ref('stg_git__snapshots'), rows: [{release: new, commit_id: c}]}
      - input: ref('stg_git__folders')
        rows: [{commit_id: c, folder_name: libz, link_target: zlib}]
      - input: ref('int_git_packages')
        format: csv
        rows: |
          load_id,release,package,folder_name,recipe_id
          git,new,app,app,app
          git,new,zlib,zlib,zlib
          git,new,fork,fork,fork
          git,old,app,app,app
          git,old,zlib,zlib,missing
      - input: ref('stg_git__relations')
        rows:
          - {recipe_id: app, depends: "[libz, sh]", optional_depends: "[zlib]", unread_count: 1}
          - {recipe_id: zlib, depends: "[libz]"}
          - {recipe_id: fork, provides: "[libz, sh]", optional_depends: "[app]"}
    expect:
      format: csv
      rows: |
        release,package,depends_on,unresolved_name,via
        new,app,zlib,,depends
        new,app,fork,,provides
        new,app,,(computed by the recipe),depends
        new,fork,app,,optional_depends
