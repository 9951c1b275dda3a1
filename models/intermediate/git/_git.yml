models:
  - name: int_git_commits
    description: >
      One row per commit, with when it landed and its people as .mailmap has them. A warehouse
      holds one git load, so a commit's id, or its number, is key enough in this folder.
    data_tests:
      - grain: {arguments: {columns: [commit_number]}}

  - name: int_git_changes
    description: One row per commit and name of a package folder that it changed.
    data_tests:
      - grain: {arguments: {columns: [commit_number, folder_name]}}

  - name: int_git_renames
    description: >
      One row per name that a package has given up, with the name that it has in the end. Its
      whole history goes under that one.
    data_tests:
      - grain: {arguments: {columns: [old_name]}}

  - name: int_git_uploads
    description: One row per commit and package that it changed, with the kind of change.
    data_tests:
      - grain: {arguments: {columns: [commit_id, package]}}

  - name: int_git_packages
    description: One row per half-year, or tip, and package in the tree then.
    data_tests:
      - grain: {arguments: {columns: [release, package]}}

  - name: int_git_dependencies
    description: >
      One row per half-year, or tip, package and package that it needs. Where no package answers
      to a name, `depends_on` is null and `unresolved_name` has it.
    data_tests:
      - grain: {arguments: {columns: [release, package, "coalesce(depends_on, '')", "coalesce(unresolved_name, '')"]}}
