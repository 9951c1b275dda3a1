"""Forecasts which packages will draw bugs, and who should work on them. Start with `open`."""

from distrocast.api import Warehouse, open
from warehouse.errors import UserError

__all__ = ["UserError", "Warehouse", "open"]
