unit_tests:
  - name: spellings_of_one_maintainer_or_team_are_one
    model: int_maintainers
    given:
      - input: ref('int_signatures')
        format: csv
        rows: |
          signature_id,kind,name_key,email_key
          1,person,ada arden,ada@example.org
          2,person,bo birch,snakes@example.org
      - input: ref('int_signers')
        format: csv
        rows: |
          signature_id,kind,developer
          1,person,Ada Arden
          2,person,Bo Birch
      - input: ref('int_listed_packages')
        format: csv
        rows: |
          maintainer
          Snake Team <snakes@example.org>
          Snake Team <snakes@example.org>
          snake maintainers <new@example.org>
          Snake Modules Team <snakes@example.org>
          Other Group <snakes@example.org>
          ADA ARDEN <work@example.org>
          A. Arden <ada@example.org>
          ada@example.org
    expect:
      format: csv
      rows: |
        maintainer,maintainer_name
        Snake Team <snakes@example.org>,Snake Team
        snake maintainers <new@example.org>,Snake Team
        Snake Modules Team <snakes@example.org>,Snake Team
        Other Group <snakes@example.org>,Other Group
        ADA ARDEN <work@example.org>,Ada Arden
        A. Arden <ada@example.org>,Ada Arden
        ada@example.org,Ada Arden
