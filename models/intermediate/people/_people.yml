models:
  - name: int_signatures
    description: One row per distinct pair of name and address, with what the seeds say of it.
    data_tests:
      - grain: {arguments: {columns: [signature_id]}}

  - name: int_identity_keys
    description: >
      One row per signature and name or address that can join it to others, with the days on which
      that held.
    data_tests:
      - grain: {arguments: {columns: [signature_id, identity_key]}}

  - name: int_identities
    description: >
      One row per release day and signature used before it, with the person as known on that day.
      The day 'infinity' knows everything. A person's id is that of their first signature.
    data_tests:
      - grain: {arguments: {columns: [as_of_date, signature_id]}}

  - name: int_signers
    description: One row per signature, with the person that all the data shows it to be.
    data_tests:
      - grain: {arguments: {columns: [signature_id]}}
