unit_tests:
  - name: a_package_can_be_removed_and_restored_and_a_listing_carries_forward
    model: int_cutoff_packages
    given:
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,as_of_date,bug_window_end_date,release
          1,2020-01-01,2020-07-01,a
          2,2020-07-01,2021-01-01,b
          3,2021-01-01,2021-07-01,c
          4,2021-07-01,2022-01-01,d
      - input: ref('int_listed_packages')
        format: csv
        rows: |
          listing_id,lister,listing,listed_date,is_full_listing,package,size_bytes
          1,t,a,2020-01-01,true,restored,10
          2,t,b,2020-07-01,true,other,5
          3,t,c,2021-01-01,true,restored,30
      - input: ref('int_named_packages')
        format: csv
        rows: |
          package,named_date,ruled_date
          restored,2019-01-01,2020-01-01
    expect:
      format: csv
      rows: |
        cutoff_index,package,size_bytes,is_listed
        1,restored,10,true
        2,other,5,true
        3,restored,30,true
        4,restored,30,false

  - name: a_newer_listing_of_another_source_blanks_no_fact_and_removes_no_package
    model: int_cutoff_packages
    given:
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,as_of_date,release
          2,2020-07-01,b
      - input: ref('int_listed_packages')
        format: csv
        rows: |
          listing_id,lister,listing,listed_date,is_full_listing,package,size_bytes
          1,archive,a,2020-01-01,true,both,10
          1,archive,a,2020-01-01,true,theirs,5
          2,tables,b,2020-07-01,true,both,
      - {input: ref('int_named_packages'), rows: []}
    expect:
      format: csv
      rows: |
        package,size_bytes
        both,10
        theirs,5

  - name: with_no_listing_a_package_stays_from_its_first_naming
    model: int_cutoff_packages
    given:
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,as_of_date,bug_window_end_date,release
          1,2020-01-01,2020-07-01,a
          2,2020-07-01,2021-01-01,b
          3,2021-01-01,2021-07-01,c
      - {input: ref('int_listed_packages'), rows: []}
      - input: ref('int_named_packages')
        format: csv
        rows: |
          package,named_date,first_bug_date,ruled_date
          reported,2020-08-02,2020-08-01,2999-01-01
    expect:
      format: csv
      rows: |
        cutoff_index,is_known_at_cutoff
        2,false
        3,true

  - name: a_graph_carries_forward_without_removed_packages_and_never_backward
    model: int_cutoff_dependencies
    given:
      - input: ref('int_cutoffs')
        format: csv
        rows: |
          cutoff_index,first_cutoff_index,as_of_date,cycle_start_date,has_features
          1,1,2020-01-01,2019-07-01,true
          2,1,2020-07-01,2020-01-01,true
          3,1,2021-01-01,2020-07-01,true
      - {input: ref('int_listed_packages'), rows: []}
      - {input: ref('int_binary_dependencies'), rows: []}
      - input: ref('int_table_dependencies')
        format: csv
        rows: |
          load_id,listing_id,listed_date,package,depends_on
          t,2,2020-07-01,app,lib
          t,2,2020-07-01,app,gone
      - input: ref('int_cutoff_packages')
        format: csv
        rows: |
          cutoff_index,package
          1,app
          1,lib
          3,app
          3,lib
    expect:
      format: csv
      rows: |
        cutoff_index,depends_on,is_carried_forward
        2,lib,false
        2,gone,false
        3,lib,true

  - name: a_tie_between_kinds_of_edge_goes_to_depends_then_pre_depends
    model: int_binary_dependencies
    given:
      - input: ref('int_binaries')
        format: csv
        rows: |
          snapshot_index,package,binary_name,depends,pre_depends,provides
          1,app,app,"both (>= 1) | missing, virtual:any, app-data","both, early",
          1,app,app-data,,,
          1,both,both,,,virtual
          1,early,early,,,virtual
          1,provider,provider,,,virtual (= 2)
          1,stand-in,stand-in,,,both
    expect:
      format: csv
      rows: |
        binary_name,needed_binary,via
        app,app-data,depends
        app,both,depends
        app,early,pre_depends
        app,provider,provides

  - name: a_sources_section_is_its_own_or_that_of_its_main_binary
    model: int_snapshot_packages
    given:
      - {input: ref('int_versions'), rows: []}
      - input: ref('stg_raw__source_packages')
        format: csv
        rows: |
          load_id,snapshot,package,section
          l,s,stated,admin
      - input: ref('int_binaries')
        format: csv
        rows: |
          snapshot_index,load_id,snapshot,package,binary_name,section,size_bytes
          1,l,s,stated,stated,utils,1
          1,l,s,named,named,web,1
          1,l,s,named,libnamed1,libs,9
          1,l,s,named,libnamed2,libs,9
          1,l,s,shell,shell-client,net,1
          1,l,s,shell,shell-server,net,1
          1,l,s,shell,shell-gnome,gnome,9
          1,l,s,core,libcore6,libs,1
          1,l,s,core,libcore6-dbg,debug,9
          1,l,s,core,core-dbg,debug,9
    expect:
      format: csv
      rows: |
        package,section
        stated,admin
        named,web
        shell,net
        core,libs

  - name: a_point_releases_version_is_not_dated_back_to_release_day
    model: int_listed_packages
    given:
      - {input: ref('int_versions'), rows: []}
      - {input: ref('int_table_packages'), rows: []}
      - input: ref('int_listings')
        format: csv
        rows: |
          listing_id,load_id,listing,listed_date
          1,l,bookworm,2023-06-10
      - input: ref('int_snapshot_packages')
        format: csv
        rows: |
          load_id,snapshot,package,version
          l,bookworm,patched,2-0+deb12u1
          l,bookworm,frozen,1-1+deb12u1
          l,bookworm,undated,1-1+deb12u1
      - input: ref('int_upload_records')
        format: csv
        rows: |
          load_id,file_name,line_number,package,version,uploaded_at,is_stable_update,is_changelog_entry
          c,a,1,patched,2-0+deb12u1,2024-01-01,true,true
          c,a,2,patched,1-1,2023-01-01,false,true
          c,b,1,frozen,1-1+deb12u1,2023-05-01,false,true
    expect:
      format: csv
      rows: |
        package,version
        patched,1-1
        frozen,1-1+deb12u1
        undated,
