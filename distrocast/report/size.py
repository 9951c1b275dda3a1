"""How many packages a report holds. A browser must read the whole file before it shows any."""

# More than Debian has sources. A package takes about a kilobyte.
MAX_PACKAGES = 50_000
# Enough for the top of both lists, and so for all of the plan.
MIN_PACKAGES = 100
