sources:
  - name: people
    description: What `distrocast people` and the seeds stored. warehouse/schema.sql defines it.
    tables:
      - name: aliases
        description: One row per correction to identities, and place that it came from.
      - name: opt_outs
        description: One row per request not to be suggested, and place that it came from.
      - name: signer_rules
        description: One row per pattern of the user's own, and place that it came from.

models:
  - name: stg_people__aliases
    description: One row per name, address and developer. Of two that clash, the lower precedence wins.
    data_tests:
      - grain: {arguments: {columns: ["concat_ws('|', name, '', email)", developer]}}

  - name: stg_people__opt_outs
    description: One row per name and address, of which one may be null.
    data_tests:
      - grain: {arguments: {columns: ["concat_ws('|', name, '', email)"]}}

  - name: stg_people__signer_rules
    description: One row per field, pattern and verdict. Of two that clash, the lower precedence wins.
    data_tests:
      - grain: {arguments: {columns: [field, pattern, verdict]}}
