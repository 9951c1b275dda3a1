"""Turns a sheet's text cells into typed columns, naming the row of the first bad one."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import NoReturn

import pandas as pd
import pyarrow as pa

from ingest.formats.dates import DateError, read_times
from warehouse.errors import UserError

_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "1", "1.0"], True) | dict.fromkeys(
    ["false", "f", "no", "n", "0", "0.0"], False
)
# What exports write for a missing number or flag. In a text column these are names.
_MISSING = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "\\n"]
# R writes 100000 as 1e+05, and a Parquet float becomes text in the same way.
_EXPONENT_FORM = r"^\d(?:\.\d{1,20})?[eE]\+?\d\d?$"
_CONTROL_CHARACTER = r"[\x00-\x08\n-\x1f\x7f]"
_EMPTY_FRACTION = r"[.,]00?$"
# 1.234 is left out: it may be a fraction, from a column in the wrong unit.
_WHOLE_NUMBER = "\\d{1,18}|\\d{1,3}(?:[,' \u00a0\u202f]\\d{3}){1,5}|\\d{1,3}(?:\\.\\d{3}){2,5}"


@dataclass(frozen=True)
class Column:
    """Trimmed cells, '' where empty, indexed by row number."""

    path: Path
    name: str
    cells: "pd.Series[str]"

    def refuse(self, is_wrong: "pd.Series[bool]", cause: str) -> None:
        if is_wrong.any():
            self._fail(is_wrong, cause)

    def texts(self) -> pa.Array:
        if (has_control := self.cells.str.contains(_CONTROL_CHARACTER)).any():
            self.refuse(self.cells.str.contains("\n"), "spans lines, as when a quote is left open")
            self._fail(has_control, "holds a control character")
        # A name pasted from a web page looks the same with these, but would be another name.
        cells = self.cells.str.replace("\N{NO-BREAK SPACE}", " ")
        return pa.array(cells.mask(cells == ""), pa.string())

    def choices(self, allowed: Mapping[str, str], cause: str) -> pa.Array:
        """`allowed` maps each lower-case name to its spelling."""
        lowered = self.cells.str.lower()
        self.refuse(~lowered.isin(allowed), cause)
        return pa.array(lowered.map(allowed), pa.string())

    def flags(self) -> pa.Array:
        lowered = self.cells.str.lower()
        self.refuse(~lowered.isin([*_FLAGS, *_MISSING]), "is neither true nor false")
        return pa.array([_FLAGS.get(cell) for cell in lowered], pa.bool_())

    def counts(self, limit: int) -> pa.Array:
        is_missing = self.cells.str.lower().isin(_MISSING)
        self.refuse(self.cells.str.match(r"-\d"), "is negative")
        whole = self.cells.str.replace(_EMPTY_FRACTION, "", regex=True)
        if (has_exponent := whole.str.match(_EXPONENT_FORM)).any():
            in_full = whole[has_exponent].map(lambda cell: f"{Decimal(cell).normalize():f}")
            whole = whole.mask(has_exponent, in_full)
        self.refuse(~is_missing & ~whole.str.fullmatch(_WHOLE_NUMBER), "is not a whole number")
        digits = whole.str.replace(r"\D", "", regex=True).mask(is_missing, "0").astype("int64")
        self.refuse(digits > limit, f"is above the limit of {limit:,}")
        return pa.array(digits.to_numpy(), pa.int64(), mask=is_missing.to_numpy())

    def times(self) -> pa.Array:
        """In UTC, which is also the zone of a time that names none."""
        moments = [
            moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
            for moment in self._moments()
        ]
        return pa.array(moments, pa.timestamp("us"))

    def dates(self) -> pa.Array:
        """The day as it is written, whatever time and zone follow it."""
        return pa.array([moment.date() for moment in self._moments()], pa.date32())

    def _moments(self) -> list[datetime]:
        texts = self.cells.tolist()
        try:
            moments = read_times(dict.fromkeys(texts))
        except DateError as error:
            self._fail(self.cells == error.text, str(error))
        return [moments[text] for text in texts]

    def _fail(self, is_wrong: "pd.Series[bool]", cause: str) -> NoReturn:
        row, cell = next(iter(self.cells[is_wrong].items()))
        value = f" {cell[:80]!r}" if cell else ""
        raise UserError(f"{self.path}, row {row}: {self.name}{value} {cause}.")
