models:
  - name: int_signatures
    description: One row per distinct pair of name and address, with what the seeds say of it.
    data_tests:
      - grain: {arguments: {columns: [signature_id]}}

  - name: int_name_spellings
    description: >
      One row per person's signature and way to write its name in plain Latin letters, as a list of
      words. A signature that an alias has settled is left out.
    data_tests:
      - grain: {arguments: {columns: [signature_id, spelling]}}

  - name: int_name_keys
    description: >
      One row per person's signature and form of its name that can join it to others, with the day
      on which the form turned out to fit two people.
    data_tests:
      - grain: {arguments: {columns: [signature_id, identity_key]}}

  - name: int_shared_emails
    description: One row per address that two unrelated names have used, with the day that showed it.
    data_tests:
      - grain: {arguments: {columns: [email_key]}}

  - name: int_own_domains
    description: >
      One row per signature at a domain that is named after a signer's handle, with the days on
      which the domain seemed to be one person's.
    data_tests:
      - grain: {arguments: {columns: [signature_id]}}

  - name: int_maintainer_signatures
    description: >
      One row per maintainer field and signature that has its address or its name. The lowest
      precedence is the best match. One by address alone ends when the address proves to be shared.
    data_tests:
      - grain: {arguments: {columns: [maintainer, signature_id]}}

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
