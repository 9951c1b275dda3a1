exposures:
  - name: forecasts
    label: Forecasts and backtests
    type: ml
    description: "`distrocast forecast` and `distrocast evaluate`, which fill the source ml."
    owner: &owner {name: distrocast}
    depends_on:
      - ref('build')
      - ref('feature_catalog')
      - ref('int_forecast_record')
      - ref('bug_examples')
      - ref('bug_trend_examples')
      - ref('developer_examples')
      - ref('match_examples')
      - ref('upload_examples')
      - ref('neglect_examples')
      - ref('orphan_examples')
      - ref('rpt_release_trends')
      - ref('rpt_neighbour_correlations')
      - ref('rpt_metric_means')

  - name: command_line
    label: The command line's answers
    type: application
    description: "`attention`, `plan`, `bugs`, `developers`, `developer`, `package`, `changes`, `scorecard` and `status`."
    owner: *owner
    depends_on:
      - ref('dim_developers')
      - ref('dim_present')
      - ref('dim_releases')
      - ref('fct_binaries')
      - ref('fct_bugs')
      - ref('fct_dependencies')
      - ref('fct_exclusions')
      - ref('fct_package_developers')
      - ref('fct_package_releases')
      - ref('fct_uploads')
      - ref('rpt_attention')
      - ref('rpt_bug_forecast')
      - ref('rpt_dependencies')
      - ref('rpt_developer_forecast')
      - ref('rpt_developers')
      - ref('rpt_package_carriers')
      - ref('rpt_packages')
      - ref('rpt_scopes')
      - ref('rpt_changes')
      - ref('rpt_scorecard')
      - ref('int_attention_facts')
      - ref('int_maintainers')
      - ref('int_package_states')

  - name: report
    label: The HTML report
    type: dashboard
    description: "`distrocast report`, one page that works offline."
    owner: *owner
    depends_on:
      - ref('dim_developers')
      - ref('dim_present')
      - ref('dim_releases')
      - ref('fct_binaries')
      - ref('fct_bugs')
      - ref('fct_dependencies')
      - ref('fct_exclusions')
      - ref('fct_package_developers')
      - ref('fct_package_releases')
      - ref('fct_uploads')
      - ref('int_forecast_outcomes')
      - ref('int_scopes')
      - ref('paper_bug_features')
      - ref('rpt_attention')
      - ref('rpt_attention_backtest')
      - ref('rpt_bug_forecast')
      - ref('rpt_changes')
      - ref('rpt_dependencies')
      - ref('rpt_developer_forecast')
      - ref('rpt_developers')
      - ref('rpt_metric_means')
      - ref('rpt_package_carriers')
      - ref('rpt_packages')
      - ref('rpt_scopes')
      - ref('rpt_scorecard')
      - ref('rpt_release_trends')
