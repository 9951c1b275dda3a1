distrocast:
  target: local
  outputs:
    local:
      type: duckdb
      # Attached under a fixed name, so that the file may be called anything.
      path: ":memory:"
      database: distrocast
      attach:
        - path: "{{ env_var('DISTROCAST_DB', '') or 'data/distrocast.duckdb' }}"
          alias: distrocast
          type: duckdb
      config_options:
        autoinstall_known_extensions: false
        temp_directory: "{{ env_var('DISTROCAST_DB', '') or 'data/distrocast.duckdb' }}.tmp"
      settings:
        search_path: distrocast.main
        timezone: UTC
      # DuckDB already spreads each query over all cores.
      threads: 2
