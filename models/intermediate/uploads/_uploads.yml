models:
  - name: int_uploads
    description: One row per changelog entry or row of the uploads table, repeats included.
    data_tests:
      - grain: {arguments: {columns: [upload_id]}}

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

  - name: int_upload_histories
    description: >
      One row per load, package and span of days on which none of its uploads is missing. The
      package '' stands for all, as a table of uploads covers them all.
    data_tests:
      - grain: {arguments: {columns: [load_id, package, complete_from_date]}}

  - name: int_upload_releases
    description: One row per usable upload, with the release that shipped it or why none did.
    data_tests:
      - grain: {arguments: {columns: [upload_id]}}

  - name: int_upload_credits
    description: >
      One row per release and upload that makes its signer a developer of that release. With --paper
      an upload does so until the package changes.
    data_tests:
      - grain: {arguments: {columns: [release_index, upload_id]}}

  - name: int_package_coverage
    description: >
      One row per release and any known package, in that release or not, with whether its cycle and
      its bug window are fully observed.
    data_tests:
      - grain: {arguments: {columns: [release_index, package]}}
