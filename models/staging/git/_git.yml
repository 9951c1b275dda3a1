sources:
  - name: raw_git
    schema: raw
    description: What `distrocast ingest git` read. warehouse/schema.sql defines the tables.
    tables:
      - name: git_repositories
        description: One row per git load, with its layout and its links.
      - name: git_commits
        description: One row per load and commit of its history.
      - name: git_landings
        description: One row per load and commit, with when it landed on the branch.
      - name: git_mailmap
        description: One row per load and signature that its .mailmap changes.
      - name: git_changes
        description: One row per load, commit and folder that it changed.
      - name: git_snapshots
        description: One row per load and half-year or tip, with its commit.
      - name: git_folders
        description: One row per load, commit of a snapshot, and package folder or link in it.
      - name: git_recipes
        description: One row per load and version of a recipe.
      - name: git_relations
        description: One row per load and version of a recipe that a snapshot holds, with the names in it.

models:
  - name: stg_git__repositories
    description: One row per git load, with its layout and its links.
    data_tests:
      - grain: {arguments: {columns: [load_id]}}

  - name: stg_git__commits
    description: One row per load and commit of its history.
    data_tests:
      - grain: {arguments: {columns: [load_id, commit_id]}}

  - name: stg_git__landings
    description: One row per load and commit, with when it landed on the branch.
    data_tests:
      - grain: {arguments: {columns: [load_id, commit_id]}}

  - name: stg_git__mailmap
    description: One row per load and signature that its .mailmap changes.
    data_tests:
      - grain: {arguments: {columns: [load_id, signature]}}

  - name: stg_git__changes
    description: One row per load, commit and folder that it changed.
    data_tests:
      - grain: {arguments: {columns: [load_id, commit_id, folder]}}

  - name: stg_git__snapshots
    description: One row per load and half-year or tip, with its commit.
    data_tests:
      - grain: {arguments: {columns: [load_id, release]}}

  - name: stg_git__folders
    description: One row per load, commit of a snapshot, and package folder or link in it.
    data_tests:
      - grain: {arguments: {columns: [load_id, commit_id, folder]}}

  - name: stg_git__recipes
    description: One row per load and version of a recipe.
    data_tests:
      - grain: {arguments: {columns: [load_id, recipe_id]}}

  - name: stg_git__relations
    description: One row per load and version of a recipe that a snapshot holds, with the names in it.
    data_tests:
      - grain: {arguments: {columns: [load_id, recipe_id]}}
