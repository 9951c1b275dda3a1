macros:
  - name: generate_schema_name
    description: Names a schema after its layer, without dbt's usual prefix.
  - name: open_warehouse
    description: Stops dbt on a file that is empty, foreign or newer, and migrates an older one.
  - name: migrate
    description: The statements that bring a warehouse of an older format up to date.
  - name: move_people_out_of_seeds
    description: The part of the migration that keeps format 1's opt-outs, aliases and signer rules.
  - name: store_seed
    description: Makes a seed's rows those that its project has in a table of the schema people.
  - name: people_row_fault
    description: What is wrong with an opt-out, an alias or a signer rule. Null if nothing is.
  - name: strongest_via
    description: Of the ways in which one package needs another, the one that an edge is named for.
  - name: is_run_time
    description: Whether an edge holds for the installed package, and so counts for reach.
  - name: start_build
    description: Records in meta.builds that models are being replaced, and from what.
  - name: finish_build
    description: Marks the build finished if nothing failed. Commands refuse half-built models.
  - name: in_batch
    description: True for the cutoffs of the batch that a batched_table is building.
  - name: limit_memory
    description: Sets DuckDB's memory limit.
  - name: create_ml_tables
    description: Creates the tables of the source ml, so that the reports' views have them to read.
  - name: run_is_current
    description: Whether a command last ran on the warehouse as it is built now.
  - name: importance
    description: How much a package matters. A logarithm, so that libc counts as ten leaves, not ten thousand.
  - name: ago
    description: The time from a day to the present in words, such as `14 months ago`.
  - name: surplus_packages
    description: >
      The packages that a fit leaves out of a release that has too many, drawn by a hash of the name.
  - name: counted
    description: A count and its noun, such as `1 bug` or `2 fixes`.
  - name: test_grain
    description: Fails on rows whose key columns are null or not unique.
  - name: version_key
    description: Text that sorts as dpkg sorts versions.
  - name: version_part_key
    description: The sort key of a version's epoch, upstream part or revision.
  - name: relation_names
    description: Every name in a Depends or Provides field, without versions or qualifiers.
  - name: name_key
    description: A name without case, accents or punctuation. Null if nothing is left.
  - name: bare_name
    description: A name without what is in brackets or quotes.
  - name: name_spellings
    description: The one or two ways to write a name in plain Latin letters, each as a name_key.
  - name: replace_letters
    description: A text with letters replaced by the pairs, which are written `from:to`.
  - name: name_words
    description: The words of a spelling, without titles.
  - name: email_key
    description: An address in lower case, with one form for a forge account's no-reply address.
  - name: origin_precedence
    description: The command comes before a seed, and a seed before a row kept from format 1.
  - name: opt_out_keys
    description: Lists of names and addresses, in the form in which an opt-out is compared with them.
  - name: signature_name
    description: The name in `Name <address>`, or the whole text.
  - name: maintainer_name
    description: A maintainer field without its addresses. Null if nothing else is in it.
  - name: signature_email
    description: The address that ends a text, or ''.
  - name: as_of
    description: The day from which --as-of leaves everything out, or infinity.
  - name: by_bug_signal
    description: >
      Whether a condition holds for a package's bugs. Each tracker has only its own reports, so it
      must hold for all of them. Any source of uploads has all the fixes.
  - name: mean_rank
    description: A value's rank within its group, from 1 for the lowest. Tied values share their mean.
  - name: bug_window
    description: The longest time for which a release collects bugs.
  - name: decay
    description: >
      A weight that halves with age, as a whole number, so that the order of a sum cannot matter.
  - name: decayed_sum
    description: The sum of an amount under such weights.
  - name: exact
    description: A rate as a whole number of 65,536ths, to be summed for the same reason.
  - name: release_bit
    description: >
      A release's bit in a mask. The latest is the highest, and one older than 24 has none.
  - name: mask_count
    description: A mask, or a sum of masks, as a count in which the latest release is 1.
  - name: mask_share
    description: One sum of masks over another, shrunk towards zero where the second is small.
  - name: name_prefix
    description: The first word of a package name, without `lib` or digits.
  - name: circle_id
    description: The id of the circle of one kind with one key. Null with no key.
  - name: circles
    description: The kinds of circle that give a package candidates and features.
  - name: circle_columns
    description: A list of a package's circle ids, for the given kinds.
  - name: counts_signal
    description: Whether the var `signal` lets reports, vulnerabilities or fixes count as bugs.
