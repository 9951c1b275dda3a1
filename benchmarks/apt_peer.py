"""Indices to rows with apt's own reader. It runs under the system's Python, which has python3-apt.

Prints the best seconds and CPU seconds, and the counts of rows and of related names, as JSON.
"""

import json
import sys
import time
from importlib import import_module

TEXTS = (
    *("Package", "Version", "Source", "Architecture"),
    *("Size", "Installed-Size", "Section", "Maintainer"),
)
RELATIONS = ("Depends", "Pre-Depends", "Provides")
REPEATS = 5


def read_rows(paths: list[str]) -> list[tuple[list[str | None], list[str]]]:
    apt = import_module("apt_pkg")
    parse = apt.parse_depends
    rows = []
    for path in paths:
        with apt.TagFile(path) as stanzas:
            rows += [
                (
                    [stanza.get(name) for name in TEXTS],
                    [
                        one[0]
                        for f in RELATIONS
                        for group in parse(stanza.get(f, ""))
                        for one in group
                    ],
                )
                for stanza in stanzas
            ]
    return rows


def main() -> None:
    import_module("apt_pkg").init()
    times = []
    for _ in range(REPEATS):
        started, cpu_started = time.perf_counter(), time.process_time()
        rows = read_rows(sys.argv[1:])
        times.append((time.perf_counter() - started, time.process_time() - cpu_started))
        counts = len(rows), sum(len(names) for _, names in rows)
        # Or the next round's collections would have these to walk as well.
        del rows
    print(json.dumps([*map(min, zip(*times, strict=True)), *counts]))


if __name__ == "__main__":
    main()
