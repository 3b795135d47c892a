"""Literal list entries: spellings such as `f***` and `b!tch`, whose symbols `words` would drop."""

import re
import unicodedata
from functools import lru_cache

from modeling.text.scripts import UNSPACED, composed
from modeling.text.tokens import Token, blank_markup, phrase, words

_SIGNIFICANT_SYMBOL = re.compile(
    r"""
    [!?¡|\\^~=<>()\[\]{}]
    | (?<=\S)[@\#] | [@\#](?!\w)    # Except at the start of a handle or hashtag.
    | (?<![\w*$%+])(?<![\w*$%+]')\*  # At the start of a word. `words` keeps the * in f*ck.
    | \*(?!'?[\w*$%+])              # At the end of a word.
    | \w(?:[-_.–—]{2}|[–—…](?!\w))  # Omitted letters, as in f--- and f—.
    """,
    re.VERBOSE,
)
_HANDLE = re.compile(r"(?<!\S)@\w+")
# A list bullet, quotation marks, and the # of a hashtag, which every entry matches anyway.
_DECORATION = re.compile(r"""^(?:[-*•]\s+)?["'“‘]*(?:#(?=\w))?|["'”’]+$""")
ENTRY_SEPARATOR = re.compile("[,;\t،，、]")
_SEGMENT = re.compile(rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f])+|\s+|.")


def split_wildcard(entry: str) -> tuple[str, bool]:
    """Return `entry` without its wildcard, and whether it had one: a single trailing `*`."""
    has_wildcard = entry.endswith("*") and not entry.endswith("**")
    return (entry[:-1] if has_wildcard else entry), has_wildcard


def is_literal(entry: str) -> bool:
    """Return whether `entry` must be matched with its symbols, and not only by its words."""
    spelling, _ = split_wildcard(entry)
    if spelling.isalnum() or not (parts := words(spelling)):
        return False
    # Splitting can leave a * at the edge of a word, as it does in @s*hole.
    forms = [_DECORATION.sub("", spelling), phrase(parts)]
    return any(_SIGNIFICANT_SYMBOL.search(_HANDLE.sub("@a", form)) for form in forms)


def normalize_entry(entry: str) -> str:
    """Return the stored form of `entry`: lower case, and empty if it has no word."""
    spelling, has_wildcard = split_wildcard(entry)
    if is_literal(entry):
        spelling = ENTRY_SEPARATOR.sub(" ", _DECORATION.sub("", spelling))
        spelling = " ".join(composed(spelling).lower().split())
    else:
        spelling = phrase(words(spelling))
    return f"{spelling}*" if spelling and has_wildcard else spelling


def split_segments(text: str) -> list[Token]:
    """Split `text` into case-folded alphanumeric runs, whitespace runs and single symbols."""
    matches = _SEGMENT.finditer(blank_markup(text))
    return [Token(_normalize_segment(match[0]), *match.span()) for match in matches]


def is_whole_word(text: str, start: int, end: int) -> bool:
    """Return False if `text[start:end]` has a symbol at an edge where the word continues."""
    edges = [(text[start], text[max(start - 1, 0) : start]), (text[end - 1], text[end : end + 1])]
    return all(
        inside.isalnum() or not (outside.isalnum() or outside == "*") for inside, outside in edges
    )


@lru_cache(maxsize=2**16)
def _normalize_segment(segment: str) -> str:
    if segment.isspace():
        return " "
    return unicodedata.normalize("NFKC", segment).casefold().replace("’", "'")
