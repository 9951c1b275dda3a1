models:
  - name: int_changelog_starts
    description: One row per changelog file and package, with the first day that the file covers.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, package]}}

  - name: int_shipped_histories
    description: >
      One row per load, package and unbroken run of releases whose shipped versions all have an entry
      in a fetched changelog. A run ends on the day of its last release, as a version holds no later
      upload.
    data_tests:
      - grain: {arguments: {columns: [load_id, package, start_date]}}

  - name: int_upload_releases
    description: One row per usable upload, with the release that shipped it or why none did.
    data_tests:
      - grain: {arguments: {columns: [upload_id]}}

  - name: int_upload_records
    description: >
      One row per changelog entry or row of an uploads table, with whether it is a stable update or
      a vendor's.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number, package]}}

  - name: int_uploads
    description: >
      One row per upload record, repeats included, with why it is not development if it is not.
    data_tests:
      - grain: {arguments: {columns: [upload_id]}}

  - name: int_upload_cutoffs
    description: >
      One row per usable upload and series of cutoffs, with the cutoff that it leads up to.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, upload_id]}}

  - name: int_upload_credits
    description: >
      One row per cutoff and upload that makes its signer a developer in the cycle before it. With
      --paper, an upload does so for each release until the package changes.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, upload_id]}}

  - name: int_udd_uploads
    description: One row per upload in UDD, with its sponsor and the bugs that it closes.
    data_tests:
      - grain: {arguments: {columns: [load_id, file_name, line_number]}}
