"""A corpus's candidate names, with the clues to which of them are names."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from modeling.text.literals import is_literal
from modeling.text.matching import Matcher
from modeling.text.spellings import get_word_key, singular, spellings, term_key
from modeling.text.tokens import STOP_WORDS, phrase, tokens, words_in

EXAMPLES = 3
MOST_WORDS = 3
MAX_TERM_LENGTH = 80

_key_of = lru_cache(maxsize=2**16)(get_word_key)
_words_in = lru_cache(maxsize=2**16)(words_in)
_CONTRACTION = re.compile(r"'(?:m|re|ve|d|ll)$")


@dataclass(slots=True)
class Candidate:
    count: int = 0  # Of texts.
    share: float = 0
    spellings: Counter[str] = field(default_factory=Counter)
    examples: list[int] = field(default_factory=list)
    # How it is written where the writer had a choice: in the middle of an ordinary sentence.
    capitalised: int = 0
    uncapitalised: int = 0
    preceded_by: Counter[str] = field(default_factory=Counter)


class _Split(NamedTuple):
    text: str
    tokens: list[str]
    # Whether each one's capital is a choice: not in a headline, nor after a stop.
    is_free: bytes


def find_candidates(
    texts: Sequence[tuple[int, str]], *, known: Iterable[str] = (), wanted: Iterable[str] = ()
) -> dict[str, Candidate]:
    """By `term_key`: the words of the numbered texts, and their runs of capitalised words.

    As in the paper, a term must be in two texts. Phrases that are `known` count in any case, and
    `wanted` terms are given however rare they are.
    """
    splits = [(number, _split(text)) for number, text in texts]
    seen = Counter(key for _, split in splits for key in set(_terms_in(split)))
    always = set(map(term_key, wanted))
    keys = {key for key, count in seen.items() if count > 1} | set(map(term_key, known)) | always
    matcher = Matcher[str]()
    for key in keys:
        matcher.add([key], key, spellings)
    found: dict[str, Candidate] = defaultdict(Candidate)
    for number, split in splits:
        _observe(number, split, matcher, found)
    for candidate in found.values():
        candidate.share = candidate.count / len(texts)
    return {key: found[key] for key in sorted(keys) if found[key].count > 1 or key in always}


def _split(text: str) -> _Split:
    found = tokens(text)
    written = [sys.intern(token.text) for token in found]  # A corpus's are all held at once.
    if sum(token[0].isupper() for token in written) > max(4, 0.6 * len(found)):
        return _Split(text, written, bytes(len(found)))
    follows = [a.text[0] != "@" and not text[a.end : b.start].strip() for a, b in pairwise(found)]
    return _Split(text, written, bytes([False, *follows][: len(found)]))


def _terms_in(split: _Split) -> Iterator[str]:
    run: list[str] = []
    for token, is_free in zip(split.tokens, split.is_free, strict=True):
        yield from (keys := _keys_in(token))
        if not (keys and token[0].isupper() and not token.isupper()):
            run = []
            continue
        run = [*run[1 - MOST_WORDS :], token] if is_free else [token]
        for start in range(len(run) - 1):
            if len(name := " ".join(run[start:])) <= MAX_TERM_LENGTH:
                yield _key_of(name)


@lru_cache(maxsize=2**16)
def _keys_in(token: str) -> list[str]:
    return [singular(word) for word in _words_in(token) if _could_be_name(word)]


def _could_be_name(word: str) -> bool:
    has_letters = any(map(str.isalpha, word)) and not word[0].isdigit()
    return (
        has_letters and 1 < len(word) <= MAX_TERM_LENGTH and _uncontracted(word) not in STOP_WORDS
    )


def _uncontracted(word: str) -> str:
    return "not" if word.endswith("n't") else _CONTRACTION.sub("", word)


def _observe(
    number: int, split: _Split, matcher: Matcher[str], found: dict[str, Candidate]
) -> None:
    by_token = list(map(_words_in, split.tokens))
    words = [word for its in by_token for word in its]
    owners = [at for at, its in enumerate(by_token) for _ in its]
    counted = set()
    for key, start, end in matcher.find(split.text, words):
        if key in counted:
            continue
        counted.add(key)
        candidate, first, last = found[key], owners[start], owners[end - 1]
        written = phrase(split.tokens[first : last + 1])
        is_whole = _key_of(written) == key
        candidate.count += 1
        if not is_whole:
            written = key if is_literal(key) else phrase(words[start:end])
        candidate.spellings[written] += 1
        if len(candidate.examples) < EXAMPLES:
            candidate.examples.append(number)
        if start:
            candidate.preceded_by[words[start - 1]] += 1
        if split.is_free[first] and is_whole and written[0].isalpha() and not written.isupper():
            candidate.capitalised += written[0].isupper()
            candidate.uncapitalised += written[0].islower()
