"""Formatting for messages that confirm what was stored."""

from collections.abc import Sequence

MAX_LISTED_ITEMS = 10


def format_list(items: Sequence[str]) -> str:
    """Join the first `MAX_LISTED_ITEMS` of `items` with commas, and count the rest."""
    listed = ", ".join(items[:MAX_LISTED_ITEMS])
    remaining_count = len(items) - MAX_LISTED_ITEMS
    return f"{listed} and {remaining_count:,} more" if remaining_count > 0 else listed
