"""Checks the arguments of the Python API, as Typer does those of the commands."""

import os
from collections.abc import Iterable
from datetime import date, datetime
from enum import StrEnum
from numbers import Integral
from pathlib import Path
from typing import TypeVar

from warehouse.errors import UserError

PathLike = str | os.PathLike[str]
Choice = TypeVar("Choice", bound=StrEnum)
MAX_COUNT = 10**9


def as_count(name: str, value: object, least: int = 1) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= MAX_COUNT:
        raise UserError(f"{name} is {value!r}. Give a whole number from {least} to {MAX_COUNT:,}.")
    return int(value)


def as_limit(limit: int | None) -> int | None:
    return None if limit is None else as_count("limit", limit)


def as_choice(name: str, value: str, choices: type[Choice]) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise UserError(f"{name} is {value!r}. Choose from {', '.join(choices)}.") from None


def as_day(name: str, value: date | str | None) -> date | None:
    if isinstance(value, datetime):
        return value.date()
    if value is None or isinstance(value, date):
        return value
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise UserError(f"{name} is {value!r}. Give a date, or text as YYYY-MM-DD.") from None


def as_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise UserError(f"{name} is {value!r}. Give text.")
    return value


def as_list(name: str, texts: str | Iterable[str] | None) -> list[str]:
    """One text is not a list of its letters."""
    if texts is None:
        return []
    if isinstance(texts, str) or not isinstance(texts, Iterable):
        return [as_text(name, texts)]
    return [as_text(f"An item of {name}", text) for text in texts]


def as_path(path: PathLike) -> Path:
    """Absolute, so that it means the same after a change of directory."""
    return Path(path).expanduser().absolute()
