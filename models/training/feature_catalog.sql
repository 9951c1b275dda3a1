select
    unnest(
        from_json(
            {{ declared_features() }},
            '[{
                "task": "varchar", "family": "varchar",
                "column_name": "varchar", "table_schema": "varchar",
                "table_name": "varchar", "joined_by": "varchar[]",
                "place": "integer"
            }]'
        ),
        max_depth := 2
    )
