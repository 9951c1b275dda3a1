sources:
  - name: ml
    description: >
      What `distrocast forecast` and `distrocast evaluate` write. A build creates the tables from
      this file, and adds any column that is new here.
    tables:
      - name: bug_scores
        description: One row per model, release and eligible package of the latest backtest.
        columns:
          - name: model
            data_type: varchar
            description: The model's name. `default` is the one that forecasts.
          - name: release
            data_type: varchar
            description: The release that is predicted, or the day that it is predicted from.
          - name: package
            data_type: varchar
            description: The source package.
          - name: score
            data_type: double
            description: The predicted bug count.

      - name: developer_scores
        description: >
          One row per model, release, eligible package and candidate of the latest backtest.
        columns:
          - name: model
            data_type: varchar
            description: The model's name. `default` is the one that forecasts.
          - name: release
            data_type: varchar
            description: The release that is predicted, or the day that it is predicted from.
          - name: package
            data_type: varchar
            description: The source package.
          - name: developer
            data_type: varchar
            description: A person, as in marts.dim_developers.
          - name: rank
            data_type: integer
            description: The person's place for this package. 1 is best; there are no ties.
          - name: score
            data_type: double
            description: The model's own score. Higher is better.

      - name: metrics
        description: One row per task, model, release and metric of the latest backtest.
        columns:
          - name: task
            data_type: varchar
            description: "`bugs`, `developers`, `uploads`, `neglect` or `orphans`."
          - name: model
            data_type: varchar
            description: The model's name. `default` is the one that forecasts.
          - name: release
            data_type: varchar
            description: The release that is predicted, or the day that it is predicted from.
          - name: metric
            data_type: varchar
            description: The metric's name. One that is undefined has no row.
          - name: value
            data_type: double
            description: Its value.

      - name: upper_bounds
        description: >
          One row per task, upper bound, release and metric of the latest backtest: what a model
          would score if it put a right candidate first whenever there is one.
        columns:
          - name: task
            data_type: varchar
            description: Only `developers` has upper bounds.
          - name: model
            data_type: varchar
            description: "`upper_bound_auto` for a package's own people, `upper_bound_depn` with its neighbours'."
          - name: release
            data_type: varchar
            description: The release that is predicted, or the day that it is predicted from.
          - name: metric
            data_type: varchar
            description: As in ml.metrics.
          - name: value
            data_type: double
            description: Its value.

      - name: bug_forecast
        description: >
          One row per package whose bugs are known up to the present.
        columns:
          - name: release
            data_type: varchar
            description: "{{ doc('present_release') }}"
          - name: package
            data_type: varchar
            description: The source package.
          - name: expected_bugs
            data_type: double
            description: "Reports or fixes: see reports.rpt_packages.bug_signal."
          - name: rank
            data_type: integer
            description: 1 for the most expected bugs. Ties go by name.
          - name: previous_bug_count
            data_type: bigint
            description: The count in the six months before. Null if unknown.
          - name: low
            data_type: integer
            description: The lower end of an 80% interval.
          - name: high
            data_type: integer
            description: Its upper end.
          - name: as_of_date
            data_type: date
            description: "{{ doc('present') }}"

      - name: developer_forecast
        description: >
          One row per package and candidate, for the six months from the present.
        columns:
          - name: release
            data_type: varchar
            description: "{{ doc('present_release') }}"
          - name: package
            data_type: varchar
            description: The source package.
          - name: developer
            data_type: varchar
            description: A person, as in marts.dim_developers.
          - name: rank
            data_type: integer
            description: The person's place for this package. 1 is best; there are no ties.
          - name: probability
            data_type: double
            description: That the person works on the package, if anybody does.
          - name: releases_since_last
            data_type: integer
            description: 1 if they worked on it in the cycle before the present. Null if they never did.
          - name: developer_id
            data_type: bigint
            description: The person's key in features.match_features and features.person_features.
          - name: as_of_date
            data_type: date
            description: "{{ doc('present') }}"

      - name: upload_scores
        description: One row per model, release and package with observed uploads, of the latest backtest.
        columns:
          - name: model
            data_type: varchar
            description: The model's name. `default` is the one that forecasts.
          - name: release
            data_type: varchar
            description: The release that is predicted, or the day that it is predicted from.
          - name: package
            data_type: varchar
            description: The source package.
          - name: no_upload_probability
            data_type: double
            description: That nobody uploads it in the cycle that leads up to the release.

      - name: upload_forecast
        description: One row per package whose uploads are known up to the present.
        columns:
          - name: release
            data_type: varchar
            description: "{{ doc('present_release') }}"
          - name: package
            data_type: varchar
            description: The source package.
          - name: no_upload_probability
            data_type: double
            description: That nobody uploads it in the six months from the present.
          - name: as_of_date
            data_type: date
            description: "{{ doc('present') }}"

      - name: calibration
        description: One row per task, release and band of the predictions of `default`, of the latest backtest.
        columns:
          - name: task
            data_type: varchar
            description: "`bugs`, `developers`, `uploads`, `neglect` or `orphans`."
          - name: release
            data_type: varchar
            description: The release that is predicted, or the day that it is predicted from.
          - name: band_start
            data_type: double
            description: The lowest prediction of the band, which runs up to the next one.
          - name: cases
            data_type: bigint
            description: How many predictions fall in it.
          - name: predicted
            data_type: double
            description: Their mean.
          - name: observed
            data_type: double
            description: The mean outcome.
          - name: coverage
            data_type: double
            description: For bugs, the share of counts within their 80% interval.

      - name: comparisons
        description: One row per release, pair of models and metric of the latest backtest.
        columns:
          - name: task
            data_type: varchar
            description: "`bugs`, `developers`, `uploads`, `neglect` or `orphans`."
          - name: release
            data_type: varchar
            description: >
              The release that is predicted, the day that it is predicted from, or `(all)` for the
              mean over them.
          - name: model
            data_type: varchar
            description: The model's name. `default` is the one that forecasts.
          - name: baseline
            data_type: varchar
            description: The model that it is compared with.
          - name: metric
            data_type: varchar
            description: The metric's name.
          - name: difference
            data_type: double
            description: The model's value less the baseline's.
          - name: low
            data_type: double
            description: The lower end of a 95% paired bootstrap interval.
          - name: high
            data_type: double
            description: Its upper end.
          - name: p_value
            data_type: double
            description: Two-sided, from the same resamples, so never below 0.002. It is 1 for no difference.

      - name: runs
        description: >
          One row per run of a command on a task. The other tables hold the latest one's results.
        columns:
          - name: run_number
            data_type: integer
            description: Counts up from 1.
          - name: command
            data_type: varchar
            description: "`evaluate` or `forecast`."
          - name: task
            data_type: varchar
            description: "`bugs`, `developers`, `uploads`, `neglect` or `orphans`."
          - name: fingerprint
            data_type: varchar
            description: "The data that it saw: training.build.fingerprint."
          - name: seed
            data_type: bigint
            description: The seed of everything random.
          - name: parameters
            data_type: json
            description: Its settings, and what each model chose for each release.

      - name: neglect_scores
        description: One row per model, release and package with a known outcome, of the latest backtest.
        columns:
          - name: model
            data_type: varchar
            description: The model's name. `default` is the one that forecasts.
          - name: release
            data_type: varchar
            description: The release or day that is predicted from.
          - name: package
            data_type: varchar
            description: The source package.
          - name: score
            data_type: double
            description: Higher is likelier. For `default`, the chance itself.

      - name: neglect_forecast
        description: One row per package whose reports and uploads are known.
        columns:
          - name: release
            data_type: varchar
            description: "{{ doc('present_release') }}"
          - name: package
            data_type: varchar
            description: The source package.
          - name: probability
            data_type: double
            description: >
              That a bug is reported in the six months, and no upload follows within 90 days.
          - name: as_of_date
            data_type: date
            description: "{{ doc('present') }}"

      - name: orphan_scores
        description: One row per model, release and package with a known outcome, of the latest backtest.
        columns:
          - name: model
            data_type: varchar
            description: The model's name. `default` is the one that forecasts.
          - name: release
            data_type: varchar
            description: The release or day that is predicted from.
          - name: package
            data_type: varchar
            description: The source package.
          - name: score
            data_type: double
            description: Higher is likelier. For `default`, the chance itself.

      - name: orphan_forecast
        description: One row per package with a maintainer and known uploads.
        columns:
          - name: release
            data_type: varchar
            description: "{{ doc('present_release') }}"
          - name: package
            data_type: varchar
            description: The source package.
          - name: probability
            data_type: double
            description: That it has no maintainer in twelve months.
          - name: as_of_date
            data_type: date
            description: "{{ doc('present') }}"
