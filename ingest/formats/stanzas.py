"""Reads deb822 stanzas into columns, with no Python loop over lines."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.files import as_utf8
from ingest.formats.lines import Positions, as_flags, line_starts, slices

_LOWER_CASE_BIT = 0x20


def read_stanzas(content: bytes, fields: Sequence[str]) -> pa.Table:
    """A row per stanza: its `line_number`, and each of the lower-case `fields` or null.

    `fault` gives the line and cause if the stanza is damaged, and is null otherwise.
    """
    data = as_utf8(content) + b"\n"
    characters = np.frombuffer(data, np.uint8)
    starts = line_starts(data)
    first_characters = characters[starts[:-1]]

    is_field = ~np.isin(first_characters, list(b" \t\r\n"))
    is_blank = as_flags(pc.ascii_is_space(slices(data, starts)))
    opens_stanza = ~is_blank & np.concatenate([[True], is_blank[:-1]])
    stanza_of_line = np.cumsum(opens_stanza) - 1
    stanza_lines = np.flatnonzero(opens_stanza) + 1
    faults = np.full(len(stanza_lines), None)

    def damage(lines: Positions, cause: str) -> None:
        stanzas, firsts = np.unique(stanza_of_line[lines], return_index=True)
        for stanza, line in zip(stanzas, lines[firsts], strict=True):
            faults[stanza] = faults[stanza] or f"line {line + 1}: {cause}"

    damage(np.flatnonzero(opens_stanza & ~is_field), "an indented line continues no field")

    # Each field runs up to the next one, so it takes in its continuation lines.
    field_lines = np.flatnonzero(is_field)
    texts = slices(data, np.append(starts[field_lines], len(data)))
    name_lengths = pc.find_substring(texts, ":").to_numpy()
    has_name = (name_lengths > 0) & (name_lengths < np.diff(starts)[field_lines])
    damage(field_lines[~has_name], "expected `Field: value`")

    initials = first_characters[field_lines] | _LOWER_CASE_BIT
    stanza_of_field = stanza_of_line[field_lines]
    columns = {"line_number": pa.array(stanza_lines)}
    for name in fields:
        likely = np.flatnonzero((name_lengths == len(name)) & (initials == ord(name[0])))
        is_match = pc.starts_with(texts.take(likely), name, ignore_case=True)
        found = likely[as_flags(is_match)]
        stanzas = stanza_of_field[found]
        repeats = field_lines[found[1:][np.diff(stanzas) == 0]]
        damage(repeats, f"a second `{name}` field in one stanza; is a blank line missing?")
        values = pc.ascii_trim_whitespace(
            pc.utf8_replace_slice(texts.take(found), 0, len(name) + 1, "")
        )
        positions = np.full(len(stanza_lines), -1)
        positions[stanzas] = np.arange(len(found))
        values = pc.if_else(pc.equal(values, ""), None, values)
        columns[name] = values.take(pa.array(positions, mask=positions < 0))
    return pa.table(columns | {"fault": pa.array(faults, pa.string())})
