seeds:
  - name: release_calendar
    description: One row per Ubuntu or Debian release, with the day it was released.
    config:
      column_types:
        {distribution: varchar, release: varchar, release_date: date, is_lts: boolean, debian_version: varchar}
    data_tests:
      - grain: {arguments: {columns: [distribution, release]}}

  - name: pseudo_packages
    description: >
      One row per pattern of the names in Debian's bug tracker that are no packages. A name that an
      index lists is a package all the same.
    config:
      column_types: {pattern: varchar, reason: varchar}
    data_tests:
      - grain: {arguments: {columns: [pattern]}}

  - name: builtin_signer_rules
    description: >
      One row per pattern that distrocast knows to tell a signature from a person's. A name is
      matched without accents or punctuation. Case is ignored.
    config:
      column_types: {field: varchar, pattern: varchar, verdict: varchar, reason: varchar}
    data_tests:
      - grain: {arguments: {columns: [field, pattern]}}
    columns:
      - name: field
        data_tests:
          - accepted_values: {arguments: {values: [name, email]}}
      - name: verdict
        description: >
          `bot` and `team` are never recommended, and `person` overrules both. A `generic` name or
          address identifies nobody, so it joins no signatures.
        data_tests:
          - accepted_values: {arguments: {values: [bot, team, person, generic]}}

  - name: orphan_markers
    config:
      column_types: {pattern: varchar, reason: varchar}
    description: >
      One row per pattern of a maintainer that stands for nobody. Case is ignored.
    data_tests:
      - grain: {arguments: {columns: [pattern]}}

  # The rest are yours to fill. A build stores their rows in the schema people, and the models read
  # them from there, so that a later build from another copy of the project keeps them.
  - name: signer_rules
    description: One row per pattern of your own, in the form of builtin_signer_rules.
    config:
      column_types: {field: varchar, pattern: varchar, verdict: varchar, reason: varchar}
      post_hook: "{{ store_seed('signer_rules') }}"

  - name: developer_aliases
    description: >
      One row per correction to identities. Signatures with this name, this address, or both where
      both are given, belong to `developer` and to nobody else. Give two rows one developer to
      merge them, or two developers to split them.
    config:
      column_types: {name: varchar, email: varchar, developer: varchar, reason: varchar}
      post_hook: "{{ store_seed('aliases') }}"

  - name: developer_opt_outs
    description: >
      One row per person who does not want to be suggested, by any name or address of theirs. Their
      past work stays in the marts.
    config:
      column_types: {name: varchar, email: varchar, reason: varchar}
      post_hook: "{{ store_seed('opt_outs') }}"
