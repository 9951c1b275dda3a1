models:
  - name: default_bug_trend_features
    config:
      alias: bug_trend_features
      meta:
        families:
          bugs:
            counts: [bug_rate_2m, bug_rate_6m, bug_rate_12m, bug_rate_36m]
            days: [
              bug_day_rate_2m, bug_day_rate_6m, bug_day_rate_12m, bug_day_rate_36m,
              bug_month_rate_2m, bug_month_rate_6m, bug_month_rate_12m, bug_month_rate_36m,
            ]
            smoothing: [smoothed_bug_count]
            uploads: [
              upload_count, days_since_upload, days_since_first_upload, days_since_upstream,
              upload_rate_60d, upload_rate_180d, upload_rate_720d, is_patched, upstream_rate,
              patch_rate, fix_rate,
            ]
            graph: [dependent_count, dependency_count, neighbour_heat, size_bytes]
            relatives: [prefix_heat, stem_heat, section_heat, days_to_newer_series]
          neglect:
            bugs: [
              bug_rate_2m, bug_rate_6m, bug_rate_12m, bug_rate_36m, bug_day_rate_2m,
              bug_day_rate_6m, bug_day_rate_12m, bug_day_rate_36m, bug_month_rate_2m,
              bug_month_rate_6m, bug_month_rate_12m, bug_month_rate_36m, days_since_bug,
              days_since_first_bug, lifetime_bug_count, lifetime_bug_month_count, shared_bug_share,
            ]
            relatives: [
              neighbour_heat, prefix_heat, stem_heat, section_heat, releases_since_joining,
            ]
            uploads: [
              upload_count, days_since_upload, days_since_first_upload, days_since_upstream,
              upload_rate_60d, upload_rate_180d, upload_rate_720d, is_patched, upstream_rate,
              patch_rate, fix_rate,
            ]
            graph: [dependent_count, dependency_count]
    description: >
      One row per cutoff and package known to be there, with what the default model reads. The bug columns are null
      for a package that never had one.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}
    columns:
      - &cutoff_index
        name: cutoff_index
        description: "{{ doc('cutoff_index') }}"
      - &release
        name: release
        description: The release's name. Null for a cutoff that is not a release's day.
      - &package
        name: package
        description: "{{ doc('package') }}"
      - &as_of_date
        name: as_of_date
        description: "{{ doc('as_of_date') }}"
      - name: bug_count_lag_1
        description: Its bugs in the window of the cutoff before. Null if that is not fully observed.
      - name: bug_count_lag_2
        description: Those in the window before that.
      - name: recent_bug_count
        description: Its bugs in the observed windows among the previous ten.
      - name: smoothed_bug_count
        description: The mean over those windows, each weighing half as much as the one after it.
      - name: day_smoothed_count
        description: Its bugs per six months, each counting half for every eight months of age.
      - name: size_bytes
        description: Its size.
      - name: bug_rate_2m
        description: Its bugs, each counting half for every 2 months of age.
      - name: bug_day_rate_2m
        description: The same for its days with a bug.
      - name: bug_month_rate_2m
        description: The same for its 30-day spans with a bug.
      - name: bug_rate_6m
        description: Its bugs, each counting half for every 6 months of age.
      - name: bug_day_rate_6m
        description: The same for its days with a bug.
      - name: bug_month_rate_6m
        description: The same for its 30-day spans with a bug.
      - name: bug_rate_12m
        description: Its bugs, each counting half for every 12 months of age.
      - name: bug_day_rate_12m
        description: The same for its days with a bug.
      - name: bug_month_rate_12m
        description: The same for its 30-day spans with a bug.
      - name: bug_rate_36m
        description: Its bugs, each counting half for every 36 months of age.
      - name: bug_day_rate_36m
        description: The same for its days with a bug.
      - name: bug_month_rate_36m
        description: The same for its 30-day spans with a bug.
      - name: days_since_bug
        description: Days since its latest bug.
      - name: days_since_first_bug
        description: Days since its first.
      - name: lifetime_bug_count
        description: All its bugs so far.
      - name: lifetime_bug_month_count
        description: All its 30-day spans with a bug.
      - name: shared_bug_share
        description: The share of its bugs that were filed against another package on the same day.
      - name: releases_since_joining
        description: 0 in the first release that was known to hold it.
      - name: neighbour_heat
        description: The mean of ln(1 + bug_day_rate_6m) over its six closest neighbours.
      - name: prefix_heat
        description: That mean over the other packages whose names start with the same word.
      - name: stem_heat
        description: >
          That mean over the others with the same name but for digits, such as php5 for php7.0.
      - name: section_heat
        description: That mean over the others in its section.
      - name: days_to_newer_series
        description: >
          Days from its first bug to that of the newest package with its stem. 0 if it is the
          newest.
      - &upload_count
        name: upload_count
        description: All its uploads so far. Null with none, as are the other upload columns.
      - &days_since_upload
        name: days_since_upload
        description: Days since its latest upload.
      - &days_since_first_upload
        name: days_since_first_upload
        description: Days since its first.
      - &days_since_upstream
        name: days_since_upstream
        description: Days since an upload changed the upstream version.
      - &is_patched
        name: is_patched
        description: >
          1 if the latest upload is a patch on somebody else's version, such as 1.0-1ubuntu2.
      - &upload_rate_60d
        name: upload_rate_60d
        description: Its uploads, each counting half for every 60 days of age.
      - &upload_rate_180d
        name: upload_rate_180d
        description: Its uploads, each counting half for every 180 days of age.
      - &upload_rate_720d
        name: upload_rate_720d
        description: Its uploads, each counting half for every 720 days of age.
      - &upstream_rate
        name: upstream_rate
        description: Its new upstream versions, with a half-life of 180 days.
      - &patch_rate
        name: patch_rate
        description: Its uploads that are patches, with a half-life of 180 days.
      - &fix_rate
        name: fix_rate
        description: The bugs that its uploads close, with a half-life of 180 days.
      - &dependent_count
        name: dependent_count
        description: The packages that depend on it directly. Null outside the graph.
      - &dependency_count
        name: dependency_count
        description: The packages that it depends on directly. Null outside the graph.

  - name: default_cycle_features
    config:
      alias: cycle_features
      meta:
        families:
          developers:
            own_work: [
              people_count, last_people_count, releases_since_work, releases_since_first_work,
              work_rate, turnover_share, lasting_turnover_share,
            ]
            uploads: [
              upload_count, days_since_upload, days_since_first_upload, days_since_upstream,
              upload_rate_60d, upload_rate_180d, upload_rate_720d, is_patched, upstream_rate,
              patch_rate, fix_rate,
            ]
          uploads:
            uploads: [
              upload_count, days_since_upload, days_since_first_upload, days_since_upstream,
              upload_rate_60d, upload_rate_180d, upload_rate_720d, is_patched, upstream_rate,
              patch_rate, fix_rate,
            ]
            people: [
              people_count, last_people_count, releases_since_work, releases_since_first_work,
              work_rate, turnover_share, lasting_turnover_share, last_developer_days_since_upload,
              last_developer_upload_rate,
            ]
            graph: [dependent_count, dependency_count]
    description: >
      One row per cycle to predict and package, as its cycle starts. A package that joins during
      the cycle has a later as_of_date, which is for its name only.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}
    columns:
      - *cutoff_index
      - *release
      - *package
      - *as_of_date
      - name: last_developer_id
        description: Who worked on it last. Null if nobody has.
      - name: people_count
        description: How many people have worked on it.
      - name: last_people_count
        description: How many did for the previous release.
      - name: releases_since_work
        description: 1 if anybody did.
      - name: releases_since_first_work
        description: Releases since the first work on it.
      - name: work_rate
        description: The releases with work on it, halving with each release.
      - name: turnover_share
        description: How often one of its people was off its next list, halving likewise.
      - name: lasting_turnover_share
        description: The same, with all releases alike.
      - name: last_developer_days_since_upload
        description: Days since its last developer uploaded any package.
      - name: last_developer_upload_rate
        description: That person's uploads of any package, with a half-life of 60 days.
      - *upload_count
      - *days_since_upload
      - *days_since_first_upload
      - *days_since_upstream
      - *is_patched
      - *upload_rate_60d
      - *upload_rate_180d
      - *upload_rate_720d
      - *upstream_rate
      - *patch_rate
      - *fix_rate
      - *dependent_count
      - *dependency_count

  - name: default_person_features
    config:
      alias: person_features
      meta:
        families:
          developers:
            person: [
              person_package_count, person_lifetime_package_count, person_held_count,
              person_arrival_count, person_releases_since_last, person_releases_since_first,
              person_days_since_upload, person_upload_rate, person_upload_rate_60d,
              person_recent_upload_share, person_patch_share, person_arrival_rate,
              person_arrival_regularity, person_arrival_share, person_return_share,
              person_recent_share, person_loss_share, person_last_loss_share,
              person_quick_loss_share,
            ]
    description: >
      One row per cycle to predict and person with earlier work. To arrive at a package is to work
      on it without being on its previous list. Shares weigh a release half as much as the next, and
      are shrunk towards zero.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, developer_id]}}
    columns:
      - *cutoff_index
      - *release
      - *as_of_date
      - &developer_id
        name: developer_id
        description: >
          The person as known when the cycle starts. intermediate.int_signers names them, by
          signature_id.
      - name: person_package_count
        description: The packages that they worked on for the previous release.
      - name: person_lifetime_package_count
        description: The packages that they ever worked on.
      - name: person_held_count
        description: The packages that they were the last to work on.
      - name: person_arrival_count
        description: The packages that they arrived at in the previous release.
      - name: person_releases_since_last
        description: 1 if they worked on anything for the previous release.
      - name: person_releases_since_first
        description: Releases since their first work.
      - name: person_days_since_upload
        description: Days since their latest upload.
      - name: person_upload_rate
        description: Their uploads, halving with each release.
      - name: person_upload_rate_60d
        description: Their uploads, with a half-life of 60 days.
      - name: person_recent_upload_share
        description: That rate over the one with a half-life of a year.
      - name: person_patch_share
        description: The share of their uploads that patch somebody else's version.
      - name: person_arrival_rate
        description: Their arrivals, halving with each release.
      - name: person_arrival_regularity
        description: The releases in which they arrived anywhere, halving likewise.
      - name: person_arrival_share
        description: The share of their work that is an arrival.
      - name: person_return_share
        description: The share of their arrivals that are at a package they had left.
      - name: person_recent_share
        description: The share of their work that was for the previous release.
      - name: person_loss_share
        description: How often they were off the next list of a package that they were on.
      - name: person_last_loss_share
        description: The same, in the previous release alone.
      - name: person_quick_loss_share
        description: The same, in the release after they arrived.

  - name: default_match_features
    config:
      alias: match_features
      meta:
        families:
          developers:
            own_work: [
              recency_rank, releases_since_last, releases_since_first, release_count,
              releases_behind, own_arrival_count, own_stay_count, own_work_rate, own_work_share,
              own_lasting_share,
            ]
            uploads: [
              days_behind, days_since_own_upload, uploads_since_own, own_uploads_of_last_8,
              own_version_rate, own_upload_rate_60d, own_upload_rate_365d, own_upload_share,
              own_upstream_rate, own_patch_rate, own_regular_rate, own_fix_rate, own_patch_share,
              own_regular_share,
            ]
            colleagues: [
              successor_work_share, successor_arrival_share, successor_recent_share,
              colleague_work_share, colleague_arrival_share, colleague_recent_share,
              takeover_count, shared_package_count,
            ]
            names: [
              prefix_work_share, prefix_arrival_share, prefix_recent_share,
              initials_work_share, initials_arrival_share, initials_recent_share,
            ]
            teams: [
              maintainer_work_share, maintainer_arrival_share, maintainer_recent_share,
              section_work_share, section_arrival_share, section_recent_share, is_maintainer,
            ]
    description: >
      One row per cycle to predict, package and candidate of the default model, unless the cycle
      is known to have passed with no work on the package. A package that joins during the cycle
      has a later as_of_date, which is for its name only.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package, developer_id]}}
    columns:
      - *cutoff_index
      - *release
      - *package
      - *as_of_date
      - *developer_id
      - name: is_maintainer
        description: Whether the Maintainer field names them. Null if it names no known person.
      - name: recency_rank
        description: >
          Their place among the package's own people. Null, like all that is their own, if they
          never worked on it.
      - name: releases_since_last
        description: 1 if they worked on it for the previous release.
      - name: releases_since_first
        description: Releases since they first did.
      - name: release_count
        description: In how many releases they did.
      - name: releases_behind
        description: 0 if they are on the package's latest list.
      - name: days_behind
        description: Days from their latest upload of it to the latest by any person.
      - name: days_since_own_upload
        description: Days since their latest upload of it.
      - name: own_arrival_count
        description: How often they arrived at it.
      - name: own_stay_count
        description: How often they stayed on from its previous list.
      - name: own_work_rate
        description: Their releases on it, halving with each release.
      - name: own_work_share
        description: Their share of everybody's such rate.
      - name: own_upload_share
        description: Their share of its uploads, halving with each release.
      - name: own_lasting_share
        description: Their share of its releases, halving every four.
      - name: own_uploads_of_last_8
        description: >
          How many of its last 8 uploads are theirs. It may have fewer: see
          cycle_features.upload_count.
      - name: uploads_since_own
        description: Its uploads since their latest.
      - name: own_version_rate
        description: Their uploads of it, halving with every two later uploads.
      - name: own_upload_rate_60d
        description: Their uploads of it, with a half-life of 60 days.
      - name: own_upload_rate_365d
        description: The same, with a half-life of a year.
      - name: own_upstream_rate
        description: The part of that rate that is new upstream versions.
      - name: own_patch_rate
        description: The part that patches somebody else's version.
      - name: own_regular_rate
        description: The part that does not.
      - name: own_fix_rate
        description: The part that closes a bug.
      - name: own_patch_share
        description: Their share of everybody's own_patch_rate.
      - name: own_regular_share
        description: Their share of everybody's own_regular_rate.
      - name: takeover_count
        description: >
          The packages, this one included, that they worked on in the release in which its last
          developer left.
      - name: shared_package_count
        description: >
          The packages, this one included, that both they and its last developer worked on in the
          last eight releases.
      - name: prefix_work_share
        description: >
          Their share of the recent work on packages whose names start with the same word.
      - name: prefix_arrival_share
        description: Their share of the recent arrivals there.
      - name: prefix_recent_share
        description: Their share of the latest uploads there, with a half-life of 45 days.
      - name: initials_work_share
        description: >
          Their share of the recent work on packages whose names start with the same three letters.
      - name: initials_arrival_share
        description: Their share of the recent arrivals there.
      - name: initials_recent_share
        description: Their share of the latest uploads there, with a half-life of 45 days.
      - name: maintainer_work_share
        description: Their share of the recent work on packages with the same Maintainer field.
      - name: maintainer_arrival_share
        description: Their share of the recent arrivals there.
      - name: maintainer_recent_share
        description: Their share of the latest uploads there, with a half-life of 45 days.
      - name: section_work_share
        description: Their share of the recent work on packages in its section.
      - name: section_arrival_share
        description: Their share of the recent arrivals there.
      - name: section_recent_share
        description: Their share of the latest uploads there, with a half-life of 45 days.
      - name: successor_work_share
        description: Their share of the recent work on packages as its last developer left them.
      - name: successor_arrival_share
        description: Their share of the recent arrivals there.
      - name: successor_recent_share
        description: Their share of the latest uploads there, with a half-life of 45 days.
      - name: colleague_work_share
        description: Their share of the recent work on its last developer's packages.
      - name: colleague_arrival_share
        description: Their share of the recent arrivals there.
      - name: colleague_recent_share
        description: Their share of the latest uploads there, with a half-life of 45 days.

  - name: default_risk_features
    config:
      alias: risk_features
      meta:
        families:
          bugs:
            people: [
              own_upload_rate, other_upload_rate, top_person_share, top_person_rate, is_orphaned,
              last_uploader_silent_days, maintainer_silent_days, maintainer_rate_365d, held_count,
            ]
          developers:
            teams: [
              is_orphaned, own_upload_rate, other_upload_rate, maintainer_rate_60d,
              maintainer_silent_days, held_tended_share,
            ]
          neglect:
            waits: [
              neglect_rate_365d, neglect_rate_1095d, answer_rate, mean_wait_days, waiting_bug_count,
              longest_wait_days,
            ]
            people: [
              days_since_own_upload, days_since_other_upload, own_upload_rate, other_upload_rate,
              recent_people_count, top_person_share, last_uploader_silent_days, top_person_rate,
              maintainer_silent_days, maintainer_tenure_days, maintainer_rate_60d,
              maintainer_rate_365d, maintainer_pace, is_orphaned,
            ]
          orphans:
            maintainer: [
              maintainer_silent_days, maintainer_tenure_days, maintainer_rate_60d,
              maintainer_rate_365d, maintainer_pace,
            ]
            holdings: [held_count, held_tended_share, held_helped_share, days_since_held_upload]
            losses: [last_orphaned_share, lately_orphaned_share, lately_passed_share]
    description: >
      One row per cutoff and package, with who looks after it and how its bugs have fared. A rate is
      a count in which an event halves in weight over the days that are named, or else over a year.
      A column is null where there is no such person, upload or bug.
    data_tests:
      - grain: {arguments: {columns: [cutoff_index, package]}}
    columns:
      - *cutoff_index
      - *release
      - *package
      - *as_of_date
      - name: is_orphaned
        description: Whether its maintainer is a marker for nobody. Null if unknown.
      - name: days_since_own_upload
        description: Days since its maintainer uploaded it.
      - name: days_since_other_upload
        description: Days since another person did.
      - name: own_upload_rate
        description: Its maintainer's uploads of it.
      - name: other_upload_rate
        description: Other people's, such as NMUs and team or QA uploads.
      - name: recent_other_count
        description: Other people's uploads of it in two years.
      - name: recent_upload_count
        description: All people's.
      - name: recent_people_count
        description: How many people made those.
      - name: top_person_share
        description: The busiest person's share of its upload rate.
      - name: last_uploader_silent_days
        description: Days since its last uploader uploaded any package.
      - name: top_person_rate
        description: That busiest person's uploads of any package, over 60 days.
      - name: maintainer_silent_days
        description: Days since its maintainer uploaded any package.
      - name: maintainer_tenure_days
        description: Days since they first did.
      - name: maintainer_rate_60d
        description: Their uploads of any package.
      - name: maintainer_rate_365d
        description: The same, over a year.
      - name: maintainer_pace
        description: The first of those rates, relative to the second.
      - name: held_count
        description: Packages with the same maintainer.
      - name: held_tended_share
        description: The share of those that the maintainer uploaded in the last year.
      - name: held_helped_share
        description: The share that others did.
      - name: days_since_held_upload
        description: Days since the maintainer uploaded any of them.
      - name: last_orphaned_share
        description: Of their packages at the cutoff before, the share now orphaned.
      - name: lately_orphaned_share
        description: The same, over four cutoffs.
      - name: lately_passed_share
        description: The share that now has another maintainer, over four cutoffs.
      - name: neglect_rate_365d
        description: Days with a bug that is known to have been neglected.
      - name: neglect_rate_1095d
        description: The same, over three years.
      - name: answer_rate
        description: Days with a bug that had an upload in time, over two years.
      - name: mean_wait_days
        description: How long its bugs waited for an upload, up to a year each.
      - name: waiting_bug_count
        description: Reports since its last upload.
      - name: longest_wait_days
        description: The age of the oldest of those, or 0.
