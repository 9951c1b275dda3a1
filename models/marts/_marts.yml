models:
  - name: dim_releases
    description: >
      One row per release, with its two spans of time and whether the data covers them. A span takes
      in its first day and not its last.
    data_tests:
      - grain: {arguments: {columns: [release]}}
    columns:
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: release_index
        data_type: integer
        description: "{{ doc('release_index') }}"
      - name: release_date
        data_type: date
        description: The day of the release. It ends the cycle and starts the bug window.
        data_tests:
          - unique
      - name: is_lts
        data_type: boolean
        description: Whether it has long-term support.
      - name: is_projected
        data_type: boolean
        description: >
          True for a release that is assumed six months after the calendar's last, so that there is
          one to forecast. It has no facts.
      - name: is_simulated
        data_type: boolean
        description: Whether the warehouse holds the simulated demo.
      - name: cycle_start_date
        data_type: date
        description: The previous release's day. Uploads from then on lead up to this release.
      - name: is_cycle_complete
        data_type: boolean
        description: >
          Whether the data covers the whole cycle for some package, or gives its developers
          outright.
      - name: bug_window_end_date
        data_type: date
        description: Six months after the release, or the next release's day if that is sooner.
      - name: is_bug_window_complete
        data_type: boolean
        description: Whether the data covers the whole bug window for some package.
      - name: bug_signal
        data_type: varchar
        description: >
          What counts as a bug: `reports` from a tracker, the `fixes` that uploads name, or `mixed`
          where a tracker speaks for only some packages. Null with neither.

  - name: dim_developers
    description: >
      One row per signer: a person, a bot or a team.
    data_tests:
      - grain: {arguments: {columns: [developer]}}
    columns:
      - name: developer
        data_type: varchar
        description: "{{ doc('developer') }}"
      - name: kind
        data_type: varchar
        description: >
          `person`, `bot`, `team`, or `anonymous` for a signature that identifies nobody. Only a
          person is ever recommended.
        data_tests:
          - accepted_values: {arguments: {values: [person, bot, team, anonymous]}}
      - name: signed_names
        data_type: varchar[]
        description: Every name that they signed with.
      - name: emails
        data_type: varchar[]
        description: Every address that they signed with, shared ones included.
      - name: is_opted_out
        data_type: boolean
        description: >
          Whether an opt-out gives any of their names or addresses. Their past work stays in the
          marts. `distrocast people` lists the opt-outs.

  - name: fct_package_releases
    description: One row per release and source package that is in it.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}
    columns:
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
        data_tests:
          - relationships: {arguments: {to: ref('dim_releases'), field: release}}
      - name: package
        data_type: varchar
        description: "{{ doc('package') }}"
      - name: version
        data_type: varchar
        description: >
          The source version in the latest listing up to this release, as it was on that listing's
          day. Null before any, and for a point release's version that no changelog dates.
      - name: component
        data_type: varchar
        description: The archive component of its binaries, such as main. Null without an index.
      - name: section
        data_type: varchar
        description: The source's own section, such as libs, else that of its main binary.
      - name: maintainer
        data_type: varchar
        description: Its Maintainer field, as written.
      - name: size_bytes
        data_type: bigint
        description: >
          The sum of its binaries: their .deb files in an index, or their installed size on a
          system. Carried forward, and null before any listing.
      - name: is_listed
        data_type: boolean
        description: >
          Whether this release's own index, system or table lists it. If not, it is carried forward
          or inferred from other facts.
      - name: bug_count
        data_type: bigint
        description: >
          Distinct bugs created in the release's window. Zero means observed and none; null means
          that the window is not fully observed for this package.
      - name: developer_count
        data_type: bigint
        description: >
          People who worked on it for this release. Zero means observed and none; null means that
          the cycle is not fully observed for this package.
      - name: counts_fixes
        data_type: boolean
        description: Whether bug_count is of the fixes that uploads name, as no tracker speaks for it.
      - name: maintainer_name
        data_type: varchar
        description: One name for all spellings of its maintainer, without the address.

  - name: fct_dependencies
    description: >
      One row per release and pair of source packages of which one depends on the other.
    data_tests:
      - grain: {arguments: {columns: [release, package, depends_on]}}
    columns:
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
        data_tests:
          - relationships: {arguments: {to: ref('dim_releases'), field: release}}
      - name: package
        data_type: varchar
        description: The dependent.
      - name: depends_on
        data_type: varchar
        description: The dependency. Never the package itself.
      - name: via
        data_type: varchar
        description: >
          `depends` if a Depends field names one of its binaries, which is the paper's graph; else
          `pre_depends`; else `provides`, for a virtual name. Those three hold at run time. A recipe
          in git may also give `build_depends`, or `optional_depends` for a build option that is off.
        data_tests:
          - accepted_values: {arguments: {values: [depends, pre_depends, provides, build_depends, optional_depends]}}
      - name: is_carried_forward
        data_type: boolean
        description: Whether the release has no graph of its own and takes an earlier release's.

  - name: fct_uploads
    description: >
      One row per changelog entry or row of the uploads table, however many files repeat it, or
      per commit and package that it changed.
    data_tests:
      - grain: {arguments: {columns: [upload_id]}}
    columns:
      - name: upload_id
        data_type: bigint
        description: A key that lasts until the next load.
      - name: package
        data_type: varchar
        description: "{{ doc('package') }}"
      - name: version
        data_type: varchar
        description: The source version.
      - name: uploaded_at
        data_type: timestamp
        description: The time in its trailer, or when a commit landed, in UTC. Null if that cannot be read.
      - name: developer
        data_type: varchar
        description: "{{ doc('developer') }}"
        data_tests:
          - relationships: {arguments: {to: ref('dim_developers'), field: developer}}
      - name: co_authors
        data_type: varchar[]
        description: >
          The texts of its `[ Name ]` markers, not all of which are people. Null for a table.
      - name: urgency
        data_type: varchar
        description: In lower case. Null if it is not given.
      - name: closed_bug_ids
        data_type: varchar[]
        description: >
          The bugs that it names as fixed, as `lp:N`, `debian:N`, `ticket:N` and CVE ids. Null for
          a table.
      - name: closed_bug_count
        data_type: bigint
        description: How many bugs it fixes. Null if a table does not say.
      - name: release
        data_type: varchar
        description: >
          The release that its date leads up to, or a later one where the indices show that it
          shipped later. Null if there is none.
        data_tests:
          - relationships: {arguments: {to: ref('dim_releases'), field: release}}
      - name: exclusion_reason
        data_type: varchar
        description: Why it makes nobody a developer of a release. Null if it counts.
      - name: signature_id
        data_type: integer
        description: The name and address that it is signed with, numbered by first use.
      - name: is_stable_update
        data_type: boolean
        description: >
          Whether it is a stable or security update, or a backport, to a release that was already
          out.
      - name: is_development
        data_type: boolean
        description: >
          Whether the forecasts read it: it has a usable date, and is the distribution's own work
          towards a coming release.
      - name: kind
        data_type: varchar
        description: >
          For a commit: `new`, `version` or `fix`, which are work on the package, or `rebuild`,
          `sweep`, `handover`, `move` or `removal`, which are not. Null for other sources.
        data_tests:
          - accepted_values: {arguments: {values: [new, version, fix, rebuild, sweep, handover, move, removal]}}
      - name: is_nmu
        data_type: boolean
        description: Whether UDD calls it a non-maintainer upload. Null for other sources.
      - name: sponsor
        data_type: varchar
        description: In UDD, the name on the key that signed it, if that is not the developer's.
      - name: committer
        data_type: varchar
        description: The name of a commit's committer. `developer` is its author.
      - name: commit_id
        data_type: varchar
        description: The commit's full id.
      - name: commit_url
        data_type: varchar
        description: A link to the commit. Null unless the clone's origin is a known forge.
      - name: former_name
        data_type: varchar
        description: What the package was called at that commit, if it has been renamed since.

  - name: fct_package_developers
    description: >
      One row per release, package and person who worked on it. Bots and teams are left out.
    data_tests:
      - grain: {arguments: {columns: [release, package, developer]}}
    columns:
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
        data_tests:
          - relationships: {arguments: {to: ref('dim_releases'), field: release}}
      - name: package
        data_type: varchar
        description: "{{ doc('package') }}"
      - name: developer
        data_type: varchar
        description: "{{ doc('developer') }}"
        data_tests:
          - relationships: {arguments: {to: ref('dim_developers'), field: developer}}
      - name: upload_count
        data_type: bigint
        description: >
          Their uploads that count for this release. Zero for a set that a table gives, or that
          --paper carries forward.
      - name: is_set_complete
        data_type: boolean
        description: >
          False if others may have worked on the package unseen, as in a cycle that is still going
          on or that a changelog's trimming cuts. Only a complete set is a label.

  - name: fct_bugs
    description: >
      One row per bug and package that it is filed against. Where no tracker speaks for a package,
      its bugs are fixes.
    data_tests:
      - grain: {arguments: {columns: [bug_id, package]}}
    columns:
      - name: bug_id
        data_type: varchar
        description: >
          The tracker's id or, for a fix, `lp:N`, `debian:N`, a CVE's id or `upload:ROW:N`.
      - name: package
        data_type: varchar
        description: "{{ doc('package') }}"
      - name: created_at
        data_type: timestamp
        description: >
          When it was first reported against the package, or first named as fixed, in UTC.
      - name: importance
        data_type: varchar
        description: As the tracker gave it at the time of the load. No feature reads it.
      - name: status
        data_type: varchar
        description: As the tracker gave it at the time of the load. No feature reads it.
      - name: url
        data_type: varchar
        description: Where to read it. Null if neither the tracker nor the form of its id says.
      - name: release
        data_type: varchar
        description: The release whose bug window holds it. Null if there is none.
        data_tests:
          - relationships: {arguments: {to: ref('dim_releases'), field: release}}
      - name: exclusion_reason
        data_type: varchar
        description: Why it is in no bug_count of fct_package_releases. Null if it is counted.
      - name: is_fix
        data_type: boolean
        description: Whether it is a fix that an upload names, and not a tracker's report.

  - name: fct_exclusions
    description: >
      One row per loaded record that is not counted, and per part of a file that ingest set aside.
    data_tests:
      - grain: {arguments: {columns: [exclusion_id]}}
    columns:
      - name: exclusion_id
        data_type: bigint
        description: A key that lasts until the next load.
      - name: record_kind
        data_type: varchar
        description: >
          `bug`, `upload`, `developer`, `dependency`, or `input` for what ingest set aside.
      - name: reason
        data_type: varchar
        description: Why it is not counted.
        data_tests:
          - not_null
      - name: package
        data_type: varchar
        description: "{{ doc('package') }}"
      - name: detail
        data_type: varchar
        description: >
          The bug's id, the upload's version, or whatever else tells which record it is.
      - name: load_id
        data_type: varchar
        description: >
          The load that read it: see raw.loads.
      - name: file_name
        data_type: varchar
        description: The file, relative to the load's location.
      - name: line_number
        data_type: bigint
        description: >
          Its line, its row in a table, or its entry in a JSON page. Null for a whole file.
      - name: record_date
        data_type: date
        description: The day of the bug or upload.

  - name: fct_binaries
    description: One row per binary package and release that has its own index or system.
    data_tests:
      - grain: {arguments: {columns: [release, binary_name]}}
    columns:
      - name: release
        data_type: varchar
        description: "{{ doc('release') }}"
      - name: binary_name
        data_type: varchar
        description: The binary package's name.
      - name: package
        data_type: varchar
        description: The source package that builds it.
      - name: version
        data_type: varchar
        description: The binary's version.

  - name: dim_present
    description: >
      One row: the day that every answer is as of, and why it is that day.
    data_tests:
      - grain: {arguments: {columns: [as_of_date]}}
    columns:
      - name: as_of_date
        data_type: date
        description: "{{ doc('present') }}"
      - name: until_date
        data_type: date
        description: The first day after those six months.
      - name: release
        data_type: varchar
        description: "{{ doc('present_release') }}"
      - name: cutoff_index
        data_type: integer
        description: "{{ doc('cutoff_index') }}"
      - name: active_since_date
        data_type: date
        description: >
          Work from this day on counts as current: a year back, by default.
      - name: carried_since_date
        data_type: date
        description: >
          Work from this day on makes somebody a carrier: 30 months back, by default.
      - name: upload_noun
        data_type: varchar
        description: What the answers call an upload that counts. With git loaded, `real change`.
      - name: ending_source
        data_type: varchar
        description: The source whose bugs or uploads end first.
      - name: ending_subject
        data_type: varchar
        description: >
          `bugs` or `uploads`: which of them.
      - name: first_end_date
        data_type: date
        description: The first day that they do not cover.
      - name: last_end_date
        data_type: date
        description: The first day that no source covers.
      - name: is_chosen
        data_type: boolean
        description: Whether --as-of set the day.
