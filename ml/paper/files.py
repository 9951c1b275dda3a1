"""Writes tables as Markdown, CSV, JSON and LaTeX. Outside text stays text in each."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ml.paper.tables import TABLE_NAMES, Table
from warehouse.cells import Rows, cell_text, csv_text, json_records

TABLE_SUFFIXES = (".md", ".csv", ".tex", ".json")
_MARKDOWN_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$]|(?<!\w)_|_(?!\w)")
_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After a row's \\, these would be read as its options.
        "[": "{[}",
        "*": "{*}",
    }
)


def write_table(directory: Path, table: Table, run: Mapping[str, object]) -> None:
    document = {"task": table.task, "title": table.title, "notes": table.notes, **run}
    texts = {
        "md": _markdown(table),
        "csv": csv_text(table.columns, table.rows),
        "json": json.dumps(document | {"rows": json_records(table.columns, table.rows)}, indent=2),
        "tex": _latex(table),
    }
    for suffix, text in texts.items():
        (directory / f"{table.name}.{suffix}").write_text(text.rstrip() + "\n", encoding="utf-8")


def remove_tables(directory: Path, tasks: set[str], fingerprint: str) -> None:
    """Remove the tables that an earlier run wrote for these tasks, or from other data."""
    for name in TABLE_NAMES:
        earlier = read_run(directory / f"{name}.json")
        if earlier and (earlier["fingerprint"] != fingerprint or earlier["task"] in tasks):
            for suffix in TABLE_SUFFIXES:
                (directory / f"{name}{suffix}").unlink(missing_ok=True)


def read_run(path: Path) -> dict[str, object]:
    """The task and fingerprint in a table's JSON file. Empty if it is not one."""
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
        document = json.loads(path.read_bytes())
        return {key: document[key] for key in ("task", "fingerprint")}
    return {}


def _markdown(table: Table) -> str:
    def escape(cell: object) -> str:
        return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", cell_text(cell))

    rows: Rows = [table.columns, ["---"] * len(table.columns), *table.rows]
    grid = "\n".join(f"| {' | '.join(map(escape, row))} |" for row in rows)
    return "\n\n".join([f"# {escape(table.title)}", grid, *map(escape, table.notes)])


def _latex(table: Table) -> str:
    def escape(cell: object) -> str:
        return cell_text(cell).translate(_LATEX_ESCAPES)

    cells: Rows = [table.columns, *table.rows]
    header, *rows = (" & ".join(map(escape, row)) + r" \\" for row in cells)
    alignment = "".join("l" if isinstance(cell, str) else "r" for cell in table.rows[0])
    return "\n".join(
        [
            r"\begin{table}",
            rf"\caption{{{escape(' '.join([table.title + '.', *table.notes]))}}}",
            rf"\begin{{tabular}}{{{alignment}}}",
            *(r"\hline", header, r"\hline", *rows, r"\hline"),
            r"\end{tabular}",
            r"\end{table}",
        ]
    )
