"""JavaScript regular expressions for the slur list, which `static/js/slurs.js` compiles."""

import re
from collections.abc import Sequence

from modeling.text.literals import split_wildcard
from modeling.text.spellings import with_plurals

# Inside a hashtag, a shorter slur is more often a part of a harmless word, such as #Pakistan.
MIN_UNSPACED_LENGTH = 5
# A stored phrase has spaces where its typed form had hyphens or underscores.
WORD_SEPARATOR = r"[\s\p{Pd}_&/]+"


def build_word_pattern(entries: Sequence[str]) -> str:
    """Return an alternation of `entries` and their plurals, the longest first."""
    forms = set()
    for entry in entries:
        _, has_wildcard = split_wildcard(entry)
        forms |= {entry} if has_wildcard else with_plurals(entry)
    return "|".join(map(_build_entry_pattern, sorted(forms, key=lambda form: (-len(form), form))))


def build_unspaced_pattern(entries: Sequence[str]) -> str:
    """Return an alternation of `entries` without spaces, to search inside hashtags and handles."""
    long_entries = (entry for entry in entries if len(entry) >= MIN_UNSPACED_LENGTH)
    return "|".join(_build_entry_pattern(entry.replace(" ", "")) for entry in long_entries)


def _build_entry_pattern(entry: str) -> str:
    """Escape `entry` for JavaScript's Unicode mode, which rejects some of `re.escape`'s output."""
    spelling, has_wildcard = split_wildcard(entry)
    pattern = re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", spelling).replace(" ", WORD_SEPARATOR)
    return rf"{pattern}\p{{L}}*" if has_wildcard else pattern
