unit_tests:
  - name: a_package_can_be_removed_and_restored_and_a_listing_carries_forward
    model: int_package_releases
    given:
      - input: ref('int_release_windows')
        rows: [{release_index: 1}, {release_index: 2}, {release_index: 3}, {release_index: 4}]
      - input: ref('int_listed_packages')
        format: csv
        rows: |
          release_index,package,size_bytes,is_in_full_listing,is_borrowed
          1,restored,10,true,false
          2,other,5,true,false
          3,restored,30,true,false
      - {input: ref('int_named_packages'), rows: [{package: restored, first_index: 1}]}
    expect:
      format: csv
      rows: |
        release_index,package,size_bytes,is_listed
        1,restored,10,true
        2,other,5,true
        3,restored,30,true
        4,restored,30,false

  - name: with_no_listing_a_package_stays_from_its_first_naming
    model: int_package_releases
    given:
      - input: ref('int_release_windows')
        rows: [{release_index: 1}, {release_index: 2}, {release_index: 3}]
      - {input: ref('int_listed_packages'), rows: []}
      - input: ref('int_named_packages')
        rows: [{package: reported, first_index: 2, known_index: 3}]
    expect:
      format: csv
      rows: |
        release_index,is_known_on_release_day
        2,false
        3,true

  - name: a_graph_carries_forward_without_removed_packages_and_never_backward
    model: int_dependencies
    given:
      - input: ref('int_release_windows')
        rows: [{release_index: 1}, {release_index: 2}, {release_index: 3}]
      - {input: ref('int_snapshots'), rows: []}
      - input: ref('int_stated_dependencies')
        rows:
          - {release_index: 2, package: app, depends_on: lib}
          - {release_index: 2, package: app, depends_on: gone}
      - input: ref('int_package_releases')
        format: csv
        rows: |
          release_index,package
          1,app
          1,lib
          3,app
          3,lib
    expect:
      format: csv
      rows: |
        release_index,depends_on,is_carried_forward
        2,lib,false
        2,gone,false
        3,lib,true

  - name: a_tie_between_kinds_of_edge_goes_to_depends_then_pre_depends
    model: int_stated_dependencies
    given:
      - {input: ref('int_release_places'), rows: []}
      - {input: ref('stg_raw__dependencies'), rows: []}
      - input: ref('int_binaries')
        format: csv
        rows: |
          release_index,package,binary_name,depends,pre_depends,provides
          1,app,app,"both (>= 1) | missing, virtual:any, app-data","both, early",
          1,app,app-data,,,
          1,both,both,,,virtual
          1,early,early,,,virtual
          1,provider,provider,,,virtual (= 2)
          1,stand-in,stand-in,,,both
    expect:
      format: csv
      rows: |
        package,depends_on,via
        app,both,depends
        app,early,pre_depends
        app,provider,provides
