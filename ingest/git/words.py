"""The marks that both readers of recipes put in a value."""

# Stands for text that only running the recipe would give.
UNKNOWN = "$"
# Starts a word that holds only with a build option that is off by default.
OPTIONAL = "?"
# A few lines such as a="$a$a" would otherwise fill the memory.
MAX_VALUE_LENGTH = 2**16


def optional(text: str) -> str:
    return " ".join(OPTIONAL + word for word in text.split())


def bounded(text: str) -> str:
    return text if len(text) <= MAX_VALUE_LENGTH else UNKNOWN
