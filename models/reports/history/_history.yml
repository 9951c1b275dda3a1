models:
  - name: int_forecast_record
    config: {persist_docs: {relation: false, columns: false}}
    description: >
      One row per package of the current forecast, in the shape in which history.forecasts keeps it.
    data_tests:
      - grain: {arguments: {columns: [package]}}

  - name: int_forecast_outcomes
    config: {persist_docs: {relation: false, columns: false}}
    description: >
      One row per earlier forecast and package, with what has happened in its six months so far.
      Null where that is not known.
    data_tests:
      - grain: {arguments: {columns: [as_of_date, package]}}

  - name: int_risk_outcomes
    config: {persist_docs: {relation: false, columns: false}}
    description: >
      One row per earlier forecast, package and risk, with whether it has come true so far. Neglect
      takes nine months to be known in full, and orphaning twelve.
    data_tests:
      - grain: {arguments: {columns: [as_of_date, package, task]}}

  - name: rpt_scorecard
    description: >
      One row per earlier forecast and metric: how it has turned out so far, beside a simple
      baseline. A metric that is undefined has no row.
    data_tests:
      - grain: {arguments: {columns: [as_of_date, task, metric]}}
    columns:
      - name: as_of_date
        description: The day that was forecast from.
      - name: task
        description: >
          `bugs`, `developers`, `uploads`, `orphans`, or `attention` for how well the list itself
          found the packages in which a bug was neglected.
      - name: metric
        description: >
          `rho` and `share@100` over all packages, `hit@1` over those that a person uploaded, or the
          `auc` of the chance of no upload. For the list and for orphans, average precision (`ap`)
          and precision in the top 25 and 100. Higher is better.
      - name: value
        description: The forecast's figure.
      - name: baseline_value
        description: The baseline's, from the same day.
      - name: baseline
        description: The baseline's name.
      - name: package_count
        description: The packages whose outcome is known.
      - name: day_count
        description: How many of its days have passed.
      - name: is_complete
        description: Whether that is all of them.

  - name: rpt_changes
    description: >
      One row per earlier forecast and package in it or in the current one, with what has happened
      in between.
    data_tests:
      - grain: {arguments: {columns: [since_date, package]}}
    columns:
      - name: since_date
        description: The day of the earlier forecast.
      - name: as_of_date
        description: "{{ doc('present') }}"
      - name: package
        description: "{{ doc('package') }}"
      - name: rank
        description: Its place in the attention list. Null if it has none.
      - name: previous_rank
        description: Its place then.
      - name: reason
        description: What has happened since, in words.
