unit_tests:
  - name: spellings_of_one_maintainer_or_team_are_one
    model: int_maintainers
    given:
      - input: ref('developer_opt_outs')
        rows: []
      - input: ref('stg_people__opt_outs')
        rows: []
      - input: ref('int_maintainer_signatures')
        format: csv
        rows: |
          maintainer,signature_id,precedence
          ADA ARDEN <work@example.org>,1,4
          A. Arden <ada@example.org>,1,2
          A. Arden <ada@example.org>,2,4
          ada@example.org,1,3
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

  - name: a_maintainer_is_whoever_signs_with_their_personal_address
    model: int_maintainer_signatures
    given:
      - input: ref('int_signatures')
        format: csv
        rows: |
          signature_id,kind,name_key,email_key
          1,person,kite,ada@example.org
          2,person,ada arden,old@example.org
          3,person,bo birch,desk@example.org
          4,person,cy cole,orphan@example.org
      - input: ref('int_shared_emails')
        rows: [{email_key: desk@example.org, since_date: 2020-01-01}]
      - input: ref('builtin_signer_rules')
        rows: [{field: name, pattern: team, verdict: team}]
      - input: ref('orphan_markers')
        rows: [{pattern: orphan@}]
      - input: ref('int_listed_packages')
        format: csv
        rows: |
          maintainer
          Ada Arden<Ada@example.org>
          team/snakes <ada@example.org>
          Di Dale <desk@example.org>
          Orphaned <orphan@example.org>
    expect:
      format: csv
      rows: |
        maintainer,signature_id,precedence,shared_since_date
        Ada Arden<Ada@example.org>,1,3,
        Ada Arden<Ada@example.org>,2,4,
        Di Dale <desk@example.org>,3,3,2020-01-01

  - name: a_domain_named_after_a_handle_is_one_persons_until_another_shows
    model: int_own_domains
    given:
      - input: ref('int_signatures')
        format: csv
        rows: |
          signature_id,kind,name_key,email_key,first_used_date
          1,person,ada arden,distro@kite.example,2020-01-01
          2,person,kite,git@kite.example,2020-02-01
          3,person,bo birch,other@kite.example,2020-03-01
          4,person,acme,product@acme.example,2020-01-01
          5,person,cole,git@cole.example,2020-01-01
          6,person,cy cole,cy@cole.example,2020-04-01
    expect:
      format: csv
      rows: |
        signature_id,first_used_date,withdrawn_date
        1,2020-02-01,2020-03-01
        2,2020-02-01,2020-03-01
        3,2020-03-01,2020-03-01
        5,2020-01-01,2020-04-01
        6,2020-04-01,2020-04-01
