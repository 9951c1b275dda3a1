"""The features of each task, as their models' YAML declares them in training.feature_catalog."""

from collections.abc import Mapping

from warehouse.connection import Connection, fetch_column, fetch_value
from warehouse.errors import UserError

# A task's columns, by the name of the family that an ablation leaves out together.
Families = Mapping[str, list[str]]

_TIMES = ("cutoff_index", "as_of_date")
_SUBJECTS = ("package", "developer_id")
_NUMBERS = "BOOLEAN|U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*"
_STEPS = 'See "Adding a feature" in docs/data-model.md.'


def read_families(connection: Connection, task: str) -> Families:
    query = """
        select family, list(column_name order by place) from training.feature_catalog
        where task = ? group by family order by min(place)
    """
    return dict(connection.execute(query, [task]).fetchall())


def columns_of(families: Families) -> list[str]:
    return [column for columns in families.values() for column in columns]


def with_added_features(connection: Connection, task: str, examples: str) -> str:
    """A query for a table of examples, with the task's features that it does not hold itself."""
    query = """
        select table_schema, table_name, list(column_name order by place)
        from training.feature_catalog where task = ? and not list_contains(joined_by, ?)
        group by all order by all
    """
    selected, joins = ["examples.*"], []
    for schema, table, features in connection.execute(query, [task, examples]).fetchall():
        subjects = _checked_subjects(connection, schema, table, features, examples)
        name = _quoted(table)
        selected += [
            f"{name}.{_quoted(column)}::double as {_quoted(column)}" for column in features
        ]
        # The day is what keeps a row from the future. A cycle has the index of the cutoff that
        # ends it, and is predicted from the one before.
        joins += [
            f"left join features.{name} on {name}.as_of_date = examples.as_of_date",
            f"and examples.cutoff_index - {name}.cutoff_index in (0, 1)",
            *(f"and {name}.{key} = examples.{key}" for key in subjects),
        ]
    return f"select {', '.join(selected)} from training.{examples} as examples {' '.join(joins)}"


def refuse_unknown_tasks(connection: Connection, tasks: list[str]) -> None:
    query = "select table_name, task from training.feature_catalog where task not in ? limit 1"
    for table, task in connection.execute(query, [tasks]).fetchall():
        raise UserError(
            f"The YAML of {table} names the task {task}. The tasks are {', '.join(tasks)}."
        )


def _checked_subjects(
    connection: Connection, schema: str, table: str, features: list[str], examples: str
) -> list[str]:
    """What a row of an added table is about, besides a day."""

    def columns(schema: str, table: str, types: str = ".*") -> list[str]:
        query = """
            select column_name from duckdb_columns()
            where schema_name = ? and table_name = ? and regexp_full_match(data_type, ?)
        """
        return fetch_column(connection, query, schema, table, types)

    def refuse(fault: str) -> UserError:
        return UserError(f"{schema}.{table} {fault}. {_STEPS}")

    if schema != "features":
        raise refuse("is outside the schema features, so the leakage test would not see it")
    own, taken = columns(schema, table), columns("training", examples)
    subjects = [key for key in _SUBJECTS if key in own]
    if missing := [name for name in (*_TIMES, "release", *features) if name not in own]:
        raise refuse(f"has no column {', '.join(missing)}")
    if others := [name for name in features if name not in columns(schema, table, _NUMBERS)]:
        raise refuse(f"has features that are not numbers: {', '.join(others)}")
    if clashes := [name for name in features if name.lower() in taken]:
        raise refuse(f"has names that training.{examples} uses: {', '.join(clashes)}")
    if absent := [key for key in subjects if key not in taken]:
        raise refuse(f"has a row per {absent[0]}, which training.{examples} has not")
    keys = ", ".join([*_TIMES, *subjects])
    repeats = f"select true from features.{_quoted(table)} group by {keys} having count(*) > 1"
    if fetch_value(connection, repeats):
        raise refuse(f"has more than one row per {keys}")
    return subjects


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
