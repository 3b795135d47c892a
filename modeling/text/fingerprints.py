"""Keyed one-way hashes that recognise a text without storing it.

A passage is hashed whole, and at every `BLOCK_LENGTH` characters from its start, which finds it
inside a longer text and when it is truncated. Hashes of every prefix, or of overlapping windows,
would let a holder of the key recover the text one character at a time.
"""

import re
from collections.abc import Iterator
from hashlib import blake2b
from itertools import accumulate

from modeling.text.scripts import HAN_AND_KANA, composed
from modeling.text.tokens import LINK

MARK = "[erased]"
BLOCK_LENGTH = 30
DIGEST_SIZE = 12
# Two people may write the same shorter sentence, so it counts only after a quotation mark or colon.
MIN_UNATTRIBUTED_LENGTH = 40

# Group 1 is a word, or one character of a script without spaces. Links and entities are skipped.
_WORD = re.compile(rf"(?a:{LINK.pattern})|&#?\w+;|([{HAN_AND_KANA}]|[^\W{HAN_AND_KANA}]+)")
_ELLIPSIS = re.compile(r"[^\w…]{0,3}(?:(?:https?:/\S*?)? ?(?:…|\.\.\.))")
_ATTRIBUTION = re.compile(r"""(?:[:"'“‘«„「]|&quot;|@\w+)\W*$""")
_MAX_ATTRIBUTION_LENGTH = 30


class Fingerprints:
    """A set of BLAKE2b digests under one `key`. A `purpose` separates different kinds of value."""

    def __init__(self, key: bytes, packed_digests: bytes = b"") -> None:
        self._hasher = blake2b(key=key, digest_size=DIGEST_SIZE)
        self._digests: set[bytes] = set()
        self.merge_digests(packed_digests)

    def merge_digests(self, packed_digests: bytes) -> None:
        starts = range(0, len(packed_digests), DIGEST_SIZE)
        self._digests.update(packed_digests[start : start + DIGEST_SIZE] for start in starts)

    def pack_digests(self) -> bytes:
        """Concatenate the digests, sorted so that those of one text cannot be grouped."""
        return b"".join(sorted(self._digests))

    def add_value(self, purpose: str, value: str) -> None:
        self._digests.add(self._compute_digest(purpose, value))

    def has_value(self, purpose: str, value: str) -> bool:
        return self._compute_digest(purpose, value) in self._digests

    def add_passage(self, text: str) -> None:
        """Add `text` for `redact_passages`, unless it has fewer than `BLOCK_LENGTH` characters."""
        passage = " ".join(word[1].casefold() for word in _find_words(composed(text)))
        if len(passage) >= BLOCK_LENGTH:
            self.add_value("passage", passage)
        for end in range(BLOCK_LENGTH, len(passage) + 1, BLOCK_LENGTH):
            self.add_value("prefix", passage[:end])

    def redact_passages(self, text: str, *, needs_attribution: bool = False) -> str:
        """Replace each added passage in `text` by `MARK`, whatever its case and punctuation.

        With `needs_attribution`, one under `MIN_UNATTRIBUTED_LENGTH` must be marked as a quotation.
        """
        if len(text) < BLOCK_LENGTH // 2:
            return text
        normalized = composed(text)
        pieces, position = [], 0
        for start, end in self._find_passages(normalized):
            is_too_short = needs_attribution and end - start < MIN_UNATTRIBUTED_LENGTH
            if start >= position and (not is_too_short or _is_attributed(normalized, start)):
                pieces += [normalized[position:start], MARK]
                position = end
        return "".join(pieces) + normalized[position:] if pieces else text

    def _find_passages(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the span of the longest passage that starts at each word of `text`."""
        words = _find_words(text)
        folded_words = [word[1].casefold() for word in words]
        joined = " ".join(folded_words)
        offsets = list(accumulate((len(word) + 1 for word in folded_words), initial=0))
        for first_index, offset in enumerate(offsets):
            matched_length = self._match_prefix(joined, offset)
            if not matched_length:
                continue
            end = 0
            for index in range(first_index, len(words)):
                length = offsets[index + 1] - 1 - offset
                if length >= matched_length + BLOCK_LENGTH:
                    break
                is_truncated = length >= matched_length and _ELLIPSIS.match(
                    text, words[index].end()
                )
                is_whole = self.has_value("passage", joined[offset : offset + length])
                if is_whole or (is_truncated and not end):
                    end = words[index].end()
            if end:
                yield words[first_index].start(), end

    def _match_prefix(self, joined: str, offset: int) -> int:
        """Return the length of the longest added prefix at `offset`, or 0."""
        end = offset + BLOCK_LENGTH
        while end <= len(joined) and self.has_value("prefix", joined[offset:end]):
            end += BLOCK_LENGTH
        return end - BLOCK_LENGTH - offset

    def _compute_digest(self, purpose: str, value: str) -> bytes:
        hasher = self._hasher.copy()
        hasher.update(f"{purpose}:{value}".encode(errors="surrogatepass"))
        return hasher.digest()


def get_anchor_word(text: str) -> str:
    """Return the longest case-folded word that every detectable copy of `text` contains."""
    anchor, passage_length = "", 0
    for match in _find_words(composed(text)):
        word = match[1].casefold()[: max(0, BLOCK_LENGTH - passage_length)]
        anchor = max(anchor, word, key=len)
        passage_length += len(word) + 1
    return anchor


def _find_words(text: str) -> list[re.Match[str]]:
    return [match for match in _WORD.finditer(text) if match[1]]


def _is_attributed(text: str, start: int) -> bool:
    return bool(_ATTRIBUTION.search(text, max(0, start - _MAX_ATTRIBUTION_LENGTH), start))
