"""Finding listed words and phrases in a text, in a time that does not grow with the lists."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from modeling.text.literals import (
    is_literal,
    is_whole_word,
    normalize_entry,
    split_segments,
    split_wildcard,
)
from modeling.text.spellings import with_plurals
from modeling.text.tokens import tokens, words, words_in


@dataclass(slots=True)
class _Node:
    """A place in a trie of words."""

    following: dict[str, _Node] = field(default_factory=dict)
    stems: dict[str, _Node] = field(default_factory=dict)
    stem_lengths: set[int] = field(default_factory=set)
    tags: set[Hashable] = field(default_factory=set)

    def step(self, word: str) -> list[_Node]:
        reached = [self.following[word]] if word in self.following else []
        for length in self.stem_lengths:
            if length <= len(word) and word[:length] in self.stems:
                reached.append(self.stems[word[:length]])
        return reached


class _Trie[Tag: Hashable]:
    """Sequences of strings, each with tags. The last string of a sequence may be a prefix."""

    def __init__(self) -> None:
        self.is_empty = True
        self._root = _Node()
        self._first_step = lru_cache(maxsize=2**16)(self._root.step)

    def add(self, parts: Sequence[str], tag: Tag, *, is_prefix: bool) -> None:
        self.is_empty = False
        self._first_step.cache_clear()
        node = self._root
        for part in parts[:-1]:
            node = node.following.setdefault(part, _Node())
        if is_prefix:
            node.stem_lengths.add(len(parts[-1]))
        children = node.stems if is_prefix else node.following
        children.setdefault(parts[-1], _Node()).tags.add(tag)

    def find(self, parts: Sequence[str]) -> list[tuple[Tag, int, int]]:
        """Return each match's tag, start index and exclusive end index in `parts`."""
        matches: list = []
        for start, reached in enumerate(map(self._first_step, parts)):
            end = start + 1
            while reached:
                matches += [(tag, start, end) for node in reached for tag in node.tags]
                if end == len(parts):
                    break
                reached = [child for node in reached for child in node.step(parts[end])]
                end += 1
        return matches


class Matcher[Tag: Hashable]:
    """Entries are words or literal spellings, never patterns. One trailing * is any ending."""

    def __init__(self) -> None:
        self._words = _Trie[Tag]()
        self._literals = _Trie[Tag]()

    def add(
        self, entries: Iterable[str], tag: Tag, forms: Callable[[str], Iterable[str]] = with_plurals
    ) -> None:
        """`forms` gives the ways in which an entry's last word may be written."""
        for entry in entries:
            if is_literal(entry):
                spelling, is_prefix = split_wildcard(normalize_entry(entry))
                for form in [spelling] if is_prefix else forms(spelling):
                    segments = [segment.text for segment in split_segments(form)]
                    self._literals.add(segments, tag, is_prefix=is_prefix)
            elif parts := words(entry):
                is_prefix = entry.endswith("*")
                for form in [parts[-1]] if is_prefix else forms(parts[-1]):
                    self._words.add([*parts[:-1], form], tag, is_prefix=is_prefix)

    def find(
        self, text: str, text_words: Sequence[str] | None = None
    ) -> list[tuple[Tag, int, int]]:
        """Return each match's tag, start index and exclusive end index in `words(text)`.

        Pass `text_words` if `words(text)` is already computed. Matches are sorted by start.
        """
        matches = self._words.find(words(text) if text_words is None else text_words)
        if literal_matches := self._find_literals(text):
            word_tokens = [token for token in tokens(text) for _ in words_in(token.text)]
            for tag, start, end in literal_matches:
                first = bisect_right(word_tokens, start, key=lambda token: token.end)
                last = bisect_left(word_tokens, end, key=lambda token: token.start)
                if first < last:
                    matches.append((tag, first, last))
            matches.sort(key=lambda match: match[1])
        return matches

    def places(self, text: str) -> list[tuple[Tag, int, int]]:
        """As `find`, but in characters, for highlighting."""
        owned = [(word, token) for token in tokens(text) for word in words_in(token.text)]
        found = self._words.find([word for word, _ in owned])
        spans = [(tag, owned[start][1].start, owned[end - 1][1].end) for tag, start, end in found]
        return spans + self._find_literals(text)

    def _find_literals(self, text: str) -> list[tuple[Tag, int, int]]:
        """Return the tag and character span of each literal entry in `text`."""
        if self._literals.is_empty:
            return []
        segments = split_segments(text)
        matches = self._literals.find([segment.text for segment in segments])
        spans = ((tag, segments[start].start, segments[end - 1].end) for tag, start, end in matches)
        return [(tag, start, end) for tag, start, end in spans if is_whole_word(text, start, end)]
