models:
  - name: rpt_attention
    description: >
      One row per package, ranked by how much it needs help in the six months from the present:
      its risk, weighted by its importance. Empty until there is a current forecast.
    data_tests:
      - grain: {arguments: {columns: [package]}}
    columns:
      - name: rank
        description: 1 needs help the most. Ties go by expected bugs, then by name.
      - name: package
        description: "{{ doc('package') }}"
      - name: release
        description: "{{ doc('present_release') }}"
      - name: score
        description: >
          The risk, times the square root of the importance. Null, and ranked last, for a package
          whose own uploads are unknown.
      - name: expected_bugs
        description: Reports or fixes expected. Null with no bugs loaded.
      - name: dependent_count
        description: Packages that depend on it directly. Null with no graph.
      - name: transitive_dependent_count
        description: Packages that depend on it at any distance. Null with no graph.
      - name: no_upload_probability
        description: That nobody uploads it in those months. Null if its uploads are unknown.
      - name: last_uploaded_at
        description: Its newest upload, or real change in git, by anybody. Null if none is known.
      - name: carrier_count
        description: >
          People who worked on it in the last 30 months. Null if its people are unknown.
      - name: helpers
        description: Up to three people who could help, likeliest first. None has a chance under 5%.
      - name: as_of_date
        description: "{{ doc('present') }}"
      - name: bug_signal
        description: "{{ doc('bug_signal') }}"
      - name: risk
        description: From 0 to 1. See risk_basis.
      - name: risk_basis
        description: >
          `neglect` where the risk is neglect_probability. `absence` with no tracker: it then grows
          with the chance of no upload and with how long its maintainer has not been seen. `bugs`
          with no uploads loaded at all.
      - name: importance
        description: log2(2 + transitive dependents + installs). Either counts as 0 if unknown.
      - name: neglect_probability
        description: >
          That a bug is reported in the six months, and no upload follows within 90 days. Null
          unless its reports and its uploads are both known.
      - name: orphan_probability
        description: >
          That it has no maintainer in twelve months. Null if it has none now, if its maintainer or
          uploads are unknown, or if no two listings are a year apart.
      - name: is_orphaned
        description: >
          Whether its maintainer is a marker for nobody, or an orphaning of it is open. Null if unknown.
      - name: install_count
        description: As in marts.fct_installs. Null if unknown.
      - name: waiting_bug_count
        description: Reports since its last upload. Null if either is unknown.
      - name: helper_relations
        description: For each helper, their relation as in rpt_developer_forecast.
      - name: helper_probabilities
        description: For each helper, the chance that they work on it, if anybody does.
      - name: reason
        description: The evidence, in words. It names nobody.

  - name: rpt_attention_backtest
    description: >
      One row per risk, test day and way of ranking in the latest backtest. A figure is null on a
      day with no case.
    data_tests:
      - grain: {arguments: {columns: [task, release, ranking]}}
    columns:
      - name: task
        description: >
          `neglect` or `orphans`.
      - name: release
        description: The release or day that is predicted from.
      - name: ranking
        description: >
          `attention` for the list, `default` for the chance alone, or the simple rule:
          `recent_bugs` or `silence`.
      - name: average_precision
        description: The mean, over the cases, of the share of cases down to each one.
      - name: weighted_average_precision
        description: The same, with a case counting for its importance over the mean of all cases.
      - name: precision_at_25
        description: The share of cases in the top 25.
      - name: weighted_precision_at_25
        description: The same, with a case counting for its importance over the mean of all cases.
      - name: precision_at_100
        description: The share of cases in the top 100.
      - name: weighted_precision_at_100
        description: The same, with a case counting for its importance over the mean of all cases.
      - name: case_count
        description: Packages to which it happened.
      - name: package_count
        description: Packages whose outcome is known.
      - name: as_of_date
        description: The day that is predicted from.

  - name: rpt_bug_forecast
    description: One row per package of the current bug forecast, with its reason.
    data_tests:
      - grain: {arguments: {columns: [package]}}
    columns:
      - name: rank
        description: 1 for the most expected bugs.
      - name: package
        description: "{{ doc('package') }}"
      - name: release
        description: "{{ doc('present_release') }}"
      - name: expected_bugs
        description: >
          Reports or fixes: see bug_signal.
      - name: low
        description: The lower end of an 80% interval.
      - name: high
        description: Its upper end.
      - name: previous_bug_count
        description: Its count in the six months before. Null if unknown.
      - name: rise
        description: That count less the one before it.
      - name: reason
        description: The history that the forecast rests on, in words.
      - name: as_of_date
        description: "{{ doc('present') }}"
      - name: bug_signal
        description: "{{ doc('bug_signal') }}"

  - name: rpt_developer_forecast
    description: >
      One row per package and person of the current developer forecast, with their role and reason.
      People who opted out are left out.
    data_tests:
      - grain: {arguments: {columns: [package, developer]}}
    columns:
      - name: package
        description: "{{ doc('package') }}"
      - name: rank
        description: Their place in the forecast.
      - name: developer
        description: "{{ doc('developer') }}"
      - name: release
        description: "{{ doc('present_release') }}"
      - name: probability
        description: That they work on the package, if anybody does.
      - name: role
        description: >
          `there now` if they worked on it in the last year, and `could take over` if they worked on
          something else. Otherwise `gone quiet` where a source sees the whole collection, and `not
          seen lately` where none does.
      - name: package_count
        description: >
          Their current load: packages that they worked on in the last year.
      - name: reason
        description: The evidence that the forecast rests on, in words.
      - name: as_of_date
        description: "{{ doc('present') }}"
      - name: last_seen_date
        description: The day of their latest work on any loaded package, or commit of any kind.
      - name: relation
        description: >
          `maintainer`, else `there now`, `there before` or `outsider`.

  - name: rpt_packages
    description: One row per package that any release has, as it is now or was last.
    data_tests:
      - grain: {arguments: {columns: [package]}}
    columns:
      - name: package
        description: "{{ doc('package') }}"
      - name: release
        description: The release in which the row's day falls. Null if it was in none.
      - name: version
        description: Its source version there.
      - name: component
        description: Its archive component.
      - name: section
        description: Its section.
      - name: maintainer
        description: One name for all spellings of its maintainer. Null if unknown or opted out.
      - name: recipe_url
        description: A link to its folder in git. Null unless the clone's origin is a known forge.
      - name: size_bytes
        description: Its size.
      - name: dependent_count
        description: Packages that need it directly at run time. Null with no graph.
      - name: transitive_dependent_count
        description: >
          Its reach: the packages with a binary that needs one of its binaries, at any distance.
          Null if no graph speaks for it.
      - name: last_uploaded_at
        description: >
          Its newest upload before the present, by anybody. In git, its newest real change: a new
          package, a version or a fix. Null if later ones would be unknown.
      - name: last_uploader
        description: Who signed that upload. Null if they opted out.
      - name: carrier_count
        description: >
          People who worked on it in the last 30 months. Null if its people are unknown.
      - name: bug_signal
        description: "{{ doc('bug_signal') }}"
      - name: status
        description: >
          `present`, `removed` or `added later`, as of the present.

  - name: rpt_package_carriers
    description: >
      One row per package that is still there and person who worked on it in the last 30 months.
    data_tests:
      - grain: {arguments: {columns: [package, developer]}}
    columns:
      - name: package
        description: "{{ doc('package') }}"
      - name: developer
        description: "{{ doc('developer') }}"
      - name: release_count
        description: For how many releases they did in that time.
      - name: upload_count
        description: Their uploads in them.
      - name: last_release
        description: The latest of them.
      - name: is_current
        description: Whether they did in the last year.
      - name: is_alone
        description: Whether nobody else did.
      - name: last_worked_date
        description: The day of their latest work on it.

  - name: rpt_developers
    description: One row per person who worked on any package before the present.
    data_tests:
      - grain: {arguments: {columns: [developer]}}
    columns:
      - name: developer
        description: "{{ doc('developer') }}"
      - name: last_release
        description: The latest release that they worked on.
      - name: is_active
        description: >
          Whether they worked on anything, or made a commit of any kind, in the last year. Null if
          they were not seen, but no source sees all that they may work on.
      - name: is_opted_out
        description: Whether they asked not to be suggested.
      - name: package_count
        description: >
          Their current load: packages that they worked on in the last year.
      - name: sole_package_count
        description: Packages that nobody else worked on in the last 30 months.
      - name: last_worked_date
        description: The day of their latest work.
      - name: last_seen_date
        description: That day, or that of a later commit of any kind, such as a sweep or a rebuild.

  - name: rpt_dependencies
    description: One row per edge of the graph at the present.
    data_tests:
      - grain: {arguments: {columns: [package, depends_on]}}
    columns:
      - name: package
        description: The dependent.
      - name: depends_on
        description: The dependency.
      - name: via
        description: As in marts.fct_dependencies.

  - name: rpt_scopes
    description: One row per load and subject that it speaks for. Anything else is unknown.
    data_tests:
      - grain: {arguments: {columns: [load_id, subject]}}
    columns:
      - name: load_id
        description: The load, as in raw.loads.
      - name: source
        description: Its kind, such as `system` or `tables`.
      - name: subject
        description: >
          `uploads`, sets of `developers`, bug `reports`, or the `fixes` that stand in for them.
      - name: package_count
        description: How many packages it speaks for.
      - name: since_date
        description: The first day that it covers for any of them. Null for the beginning.
      - name: until_date
        description: The first day that it covers for none.
