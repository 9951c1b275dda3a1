name: distrocast
version: 0.3.0
profile: distrocast
require-dbt-version: [">=1.11.0", "<1.13.0"]

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

vars:
  # Must equal FORMAT_VERSION in warehouse/connection.py.
  format_version: 2
  # Paper, section 3: leave out LTS releases, and take the signer of the shipped version as a
  # package's developer. `distrocast build --paper` sets it.
  paper: false
  # Leave out all that is dated on this day or later. `distrocast build --as-of` sets it.
  as_of: infinity
  # What counts as a bug: reports, vulnerabilities or fixes. `auto` takes the first two together,
  # and fixes for a package that has neither. `distrocast build --signal` sets it.
  signal: auto
  # Values that exist only for the day of their load hold for a present up to this many days earlier.
  current_days: 30
  # A source that speaks for a smaller share of the packages does not hold the present back.
  smallest_scope_share: 0.05
  # Where the present is no release day: how many days, six months apart and ending on it, get features.
  day_cutoffs: 16
  # Reach is counted for this many cutoffs up to the present, of releases and of such days.
  reach_cutoffs: 8
  # Paper, section 3: a release's bugs are those of the six months after it.
  bug_window_months: 6
  # Paper, section 7.1: a package is ranked if it had a bug in this many earlier releases.
  bug_history_releases: 10
  # Paper, section 7.2: K, how far back the developer features look.
  developer_history_releases: 5
  # The weight of a release's bugs in `smoothing`, relative to those of the release after it.
  smoothing_decay: 0.5
  # A person who has worked on nothing for this many releases is not offered as help.
  active_releases: 2
  # How many people each of a package's circles adds to the candidates of `default`.
  candidates_per_circle: 4
  # Paper, section 7.1: how many earlier releases the forest learns from.
  forest_training_releases: 5
  # How many earlier releases the default models of bugs, uploads and developers learn from.
  bug_training_releases: 10
  upload_training_releases: 8
  match_training_releases: 12
  # The same for the models of neglect and of orphans.
  risk_training_releases: 10
  # A bug is neglected if no upload of its package follows within this many days.
  neglect_days: 90
  # The chance of a bug that is assumed where no tracker speaks for a package. It only matters in a
  # list that also has packages with a tracker.
  untracked_bug_chance: 0.05
  # Nobody is named as a helper, or given a package in a plan, on a smaller chance.
  least_chance: 0.05
  # The default models of bugs and uploads take at most this many packages of each earlier release,
  # which bounds the time of a fit. All of Ubuntu has fewer.
  training_packages_per_release: 40000
  # The default model of developers takes at most packages * decay ^ age packages of the release
  # that is `age` releases back. That is under 50,000 in all.
  match_training_packages: 20000
  match_training_decay: 0.7
  # Of the wrong candidates who never worked on the package, it takes one in this many.
  match_outsider_sampling: 4
  # In git, one change to more packages than this is a sweep, and nobody's work on any of them.
  sweep_packages: 10
  # Commits with one author and one wording, this many days apart or less, are one change.
  sweep_days: 2
  # A half-year has a graph if the clone holds this share of its recipes.
  graph_recipe_share: 0.95
  # The largest models are built a few releases at a time: one batch more for this many raw rows.
  rows_per_batch: 400000

on-run-start:
  - "{{ limit_memory() }}"
  - "{{ open_warehouse() }}"
  - "{{ start_build() }}"
  - "{{ create_ml_tables() }}"
on-run-end: "{{ finish_build(results) }}"

models:
  distrocast:
    +materialized: table
    staging:
      +schema: staging
      +materialized: view
    intermediate:
      +schema: intermediate
    marts:
      +schema: marts
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
    features:
      +schema: features
      +persist_docs: {relation: true, columns: true}
      inputs: &inputs
        +schema: intermediate
        +persist_docs: {relation: false, columns: false}
    reports:
      +schema: reports
      +persist_docs: {relation: true, columns: true}
      inputs: *inputs
    training:
      +schema: training
      +materialized: view

seeds:
  distrocast:
    +schema: seeds
    # So that a seed whose columns changed replaces the stored one.
    +full_refresh: true
