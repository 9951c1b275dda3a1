"""Reads deb822 stanzas into columns, with no Python loop over lines."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.files import as_utf8
from ingest.formats.lines import Positions, as_flags, line_starts, slices

_LOWER_CASE = np.frombuffer(bytes(range(256)).lower(), np.uint8)


def read_stanzas(content: bytes, fields: Sequence[str]) -> pa.Table:
    """A row per stanza: its `line_number`, and each of the lower-case `fields` or null.

    `fault` gives the line and cause if the stanza is damaged, and is null otherwise.
    """
    data = as_utf8(content)
    data += b"" if data.endswith(b"\n") else b"\n"
    characters = np.frombuffer(data, np.uint8)
    starts = line_starts(data)
    first_characters = characters.take(starts[:-1])

    is_blank = as_flags(pc.ascii_is_space(slices(data, starts)))
    is_field = ~is_blank & np.logical_and.reduce([first_characters != each for each in b" \t\r"])
    stanza_lines = np.flatnonzero(~is_blank & np.concatenate([[True], is_blank[:-1]]))
    faults = np.full(len(stanza_lines), None)

    def stanzas_of(lines: Positions) -> Positions:
        return np.searchsorted(stanza_lines, lines, "right") - 1

    def damage(lines: Positions, cause: str) -> None:
        stanzas, firsts = np.unique(stanzas_of(lines), return_index=True)
        for stanza, line in zip(stanzas, lines[firsts], strict=True):
            faults[stanza] = faults[stanza] or f"line {line + 1}: {cause}"

    damage(stanza_lines[~is_field[stanza_lines]], "an indented line continues no field")

    name_lengths = pc.find_substring(slices(data, starts), ":").to_numpy()
    damage(np.flatnonzero(is_field & (name_lengths <= 0)), "expected `Field: value`")

    # Each field runs up to the next one, so it takes in its continuation lines.
    field_lines = np.flatnonzero(is_field)
    edges = np.append(starts[:-1][is_field], len(data))
    # One byte each, which is quick to compare. No wanted name is as long as the cap.
    lengths = np.minimum(name_lengths[is_field], 127).astype(np.int8)
    initials = _LOWER_CASE.take(first_characters[is_field])
    columns = {"line_number": pa.array(stanza_lines + 1)}
    for name in fields:
        found = np.flatnonzero((lengths == len(name)) & (initials == ord(name[0])))
        spellings = _LOWER_CASE.take(characters.take(edges[found, None] + np.arange(len(name))))
        found = found[spellings.view(f"S{len(name)}").ravel() == name.encode()]
        stanzas = stanzas_of(field_lines[found])
        if len(repeats := field_lines[found[1:][np.diff(stanzas) == 0]]):
            damage(repeats, f"a second `{name}` field in one stanza; is a blank line missing?")
        # Values alternate with what lies between them, so that one `take` copies them all.
        bounds = np.column_stack([edges[found] + len(name) + 1, edges[found + 1]]).ravel()
        positions = np.full(len(stanza_lines), -1)
        positions[stanzas] = 2 * np.arange(len(found))
        values = pc.ascii_trim_whitespace(
            slices(data, np.append(bounds, len(data))).take(pa.array(positions, mask=positions < 0))
        )
        is_empty = pc.equal(values, "")
        columns[name] = pc.if_else(is_empty, None, values) if is_empty.true_count else values
    return pa.table(columns | {"fault": pa.array(faults, pa.string())})
