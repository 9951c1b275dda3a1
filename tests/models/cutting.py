"""Cuts a warehouse's raw inputs at a day. It finds what to cut by the names of columns."""

from collections import Counter


def cut_before(warehouse, day):
    """Keep only what was known when `day` began. The calendar stays, as it is planned ahead."""
    later_releases = f"select release from raw.releases where release_date > date '{day}'"
    later_snapshots = f"select snapshot from raw.snapshots where snapshot_date > date '{day}'"
    columns = warehouse.rows("""
        select table_name, column_name, data_type from duckdb_columns()
        where schema_name = 'raw' and table_name not in ('loads', 'releases')
        order by table_name = 'snapshots'
    """)
    statements = [
        f"update raw.coverage set complete_until_date = least(complete_until_date, date '{day}')"
    ]
    for table, column, kind in columns:
        if kind == "TIMESTAMP":
            statements.append(f"delete from raw.{table} where {column} >= date '{day}'")
        elif column == "release":
            statements.append(f"delete from raw.{table} where release in ({later_releases})")
        elif column == "snapshot":
            statements.append(f"delete from raw.{table} where snapshot in ({later_snapshots})")
    warehouse.rows(";".join(statements), read_only=False)


def leaking_tables(whole, cut, day):
    tables = whole.column(
        "select table_name from information_schema.tables where table_schema = 'features'"
    )
    assert {"bug_features", "developer_candidates"} <= set(tables)
    leaking = []
    for table in tables:
        assert day in whole.column(f"select distinct as_of_date from features.{table}")
        if not has_same_rows(whole, cut, f"features.{table}", day, "release is not null"):
            leaking.append(table)
    return leaking


def has_same_rows(whole, cut, table, day, condition):
    """Up to the day. A cut has candidates for more packages, as it cannot tell which stay idle."""
    # A day is that of two cycles: the next one, and the last one for the packages that joined it.
    cycle = "dense_rank() over (partition by as_of_date order by cutoff_index)"
    lists = f"(as_of_date, package, {cycle})" if table == "features.match_features" else "null"
    query = f"""
        select row(*columns(lambda name: name != 'cutoff_index'))::varchar, {lists}
        from {table} where as_of_date <= ? and {condition}
    """
    rows = whole.rows(query, day)
    drawn = {None, *(key for _, key in rows)}
    return Counter(rows) == Counter(row for row in cut.rows(query, day) if row[1] in drawn)
