"""The day that every answer is as of, and what to say about it."""

from dataclasses import dataclass
from datetime import date, timedelta

from warehouse.connection import Connection

# Up to this age, a picture is as good as today's.
_FRESH = timedelta(days=30)
_WAYS_TO_TODAY = {
    "system": "A system sees no development after its release or last upgrade. For today's picture "
    "of its packages, run `distrocast run debian --installed`, or the same with `ubuntu`.",
    "udd": "For today's picture, run `distrocast run debian` again, on a current copy of UDD.",
    "osv": "For today's picture, load a current dump.",
    "changelogs": "For today's picture, load the series in development too.",
    "git": "For today's picture, pull the clone and load it again.",
    "demo": "",
}


@dataclass(frozen=True)
class Present:
    """The row of marts.dim_present."""

    day: date
    until: date
    release: str | None
    active_since: date
    ending_source: str | None
    ending_subject: str | None
    first_end: date | None
    last_end: date | None
    is_chosen: bool
    upload_noun: str

    @property
    def span(self) -> str:
        return f"{self.day} to {self.until}"

    @property
    def explanation(self) -> str:
        ending = f"the {self.ending_subject} of the source `{self.ending_source}`"
        if self.is_chosen:
            is_past_end = self.first_end is not None and self.first_end < self.day
            unknown = f" From {self.first_end} on, {ending} are unknown." if is_past_end else ""
            return f"As of {self.day}, as --as-of asked.{unknown}"
        if self.ending_source is None:
            return f"As of {self.day}. Neither bugs nor uploads are loaded."
        sentences = [f"As of {self.day}, where {ending} end."]
        if self.last_end and self.last_end > self.day + timedelta(days=1):
            sentences.append(f"They hold the day back: other data goes on to {self.last_end}.")
        if date.today() - self.day > _FRESH:
            newer = f"For today's picture, load {self.ending_subject} up to today."
            sentences.append(_WAYS_TO_TODAY.get(self.ending_source, newer))
        return " ".join(sentences).strip()


def read_present(connection: Connection) -> Present:
    (row,) = connection.execute("""
        select as_of_date, until_date, release, active_since_date, ending_source, ending_subject,
            first_end_date, last_end_date, is_chosen, upload_noun
        from marts.dim_present
    """).fetchall()
    return Present(*row)
