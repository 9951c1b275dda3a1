models:
  - name: rpt_metric_means
    description: >
      One row per task, model and metric of the latest backtest, with the mean over its test
      releases. The paper's upper bounds are listed as models.
    data_tests:
      - grain: {arguments: {columns: [task, model, metric]}}
    columns:
      - name: task
        description: "`bugs`, `developers` or `uploads`."
      - name: model
        description: The name of the model or upper bound. `default` is the one that forecasts.
      - name: metric
        description: The metric's name.
      - name: value
        description: The mean. Null if another model has this metric for more releases.
      - name: release_count
        description: The test releases for which this model has this metric.
      - name: is_count
        description: Whether the metric counts packages and says nothing about accuracy.
      - name: is_upper_bound
        description: Whether the row is of an upper bound and not of a model.
