"""The unigrams of Dutta et al. (sections 5.1 and 5.2), and the words by which lists match them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from modeling.text.scripts import HAN_AND_KANA, OPTIONAL, SOUTH_EAST_ASIAN, UNSPACED, composed
from modeling.wordlists import shipped

# It ends before a closing quote, bracket or ellipsis.
LINK = re.compile(r"(?:https?://|pic\.twitter\.com/)(?:[!#-~]*[\w/=#])?", re.ASCII)
STOP_WORDS = frozenset(shipped("stop_words"))

_MARKUP = re.compile(rf"{LINK.pattern}|&(?:amp|lt|gt|quot|nbsp);", re.ASCII)
_PICTURE = "\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_EMOJI = rf"[\U0001f1e6-\U0001f1ff]{{2}}|[{_PICTURE}](?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*"
_CHARACTER = f"[{HAN_AND_KANA}][\u3099\u309a]?"  # Each stands alone, with its voicing mark.
_BREAK = rf"\s{_PICTURE}{HAN_AND_KANA}\ufe0f\u200b\u3000-\u303f\uff01\uff0c\uff1a\uff1f"
# The paper trims . : ! , ? " ' ( ) ¿ ; — = from a word's ends. These add their relatives.
_MARKS = r""".:!,?"()¿;—=\[\]{}<>¡«»“”„…–\-|/\\~^•·،؟।_"""
_INSIDE = rf"[^{_BREAK}{_MARKS}'‘’`*]"
_TOKEN = re.compile(rf"{_INSIDE}(?:[^{_BREAK}]*{_INSIDE})?_*|{_EMOJI}|{_CHARACTER}")
_WORD = re.compile(rf"@\w+|(?:\w\.)+\w(?!\w)|[^{_MARKS}#@&' ]+(?:'[^{_MARKS}#@&' ]+)*")
# With the dot that a Turkish İ leaves behind in lower case.
_IGNORED = re.compile(rf"'s\b|[{OPTIONAL}]|(?<=i)\u0307")
# After an elided article, as in "l'islam", and round the letters of scripts that use no spaces.
_SEAM = re.compile(
    r"(?:(?<=\b[dl])|(?<=\bqu)|(?<=[aeu]ll))'(?=[aeiouhàâéèêîô])"
    rf"|(?=[{SOUTH_EAST_ASIAN}])|(?<=[{SOUTH_EAST_ASIAN}])"
)
_NEEDLESS_SPACE = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokens(text: str) -> list[Token]:
    """What stands between spaces, with punctuation trimmed from its ends. Links are left out."""
    found = _TOKEN.finditer(blank_markup(text))
    return [Token(composed(token[0]), *token.span()) for token in found]


def token_texts(text: str) -> list[str]:
    """`tokens` without their places, which is quicker."""
    found = _TOKEN.findall(blank_markup(text))
    return found if unicodedata.is_normalized("NFC", text) else list(map(composed, found))


def blank_markup(text: str) -> str:
    """Replace links and HTML entities with spaces, keeping character offsets."""
    if "/" in text or "&" in text:
        return _MARKUP.sub(lambda found: " " * len(found[0]), text)
    return text


def is_capitals(token: str) -> bool:
    """A lone capital, such as "I", is not a word in capitals."""
    return token.isupper() and sum(map(str.isupper, token)) > 1


def unigram(token: str) -> str:
    """In lower case unless it is all capitals, or blank for a stop word."""
    word = (token if is_capitals(token) else token.lower()).replace("’", "'")
    return "" if word in STOP_WORDS else word


def unigrams(text: str) -> list[str]:
    """The text's distinct unigrams."""
    return list(dict.fromkeys(filter(None, map(unigram, token_texts(text)))))


def words_in(token: str) -> list[str]:
    """Without case, # or a possessive, and split at punctuation: "#Anti-Arab's" is anti, arab."""
    if token.isascii() and token.isalpha():
        return ["u.s" if token == "US" else token.lower()]  # The country is not the pronoun.
    plain = unicodedata.normalize("NFKC", token).casefold().replace("’", "'")
    return _WORD.findall(_SEAM.sub(" ", _IGNORED.sub("", plain)))


def words(text: str) -> list[str]:
    return [word for token in token_texts(text) for word in words_in(token)]


def phrase(parts: Iterable[str]) -> str:
    """Words as one text, with spaces between them if their script has any."""
    joined = " ".join(parts)
    return joined if joined.isascii() else _NEEDLESS_SPACE.sub("", joined)
