"""The cues of Dutta et al. (section 5.2 and Table 5). This reads them without scikit-learn."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from modeling.features.lexicons import Lexicons
from modeling.text.capitals import capitals_in
from modeling.text.matching import Matcher
from modeling.text.spellings import spellings, term_key
from modeling.text.tokens import LINK, token_texts, tokens, words_in

PROMINENT_SHARE = 0.02
FALLBACK_NAMES = 3


class Cue(NamedTuple):
    title: str
    rule: str
    suggests_prejudice: bool


CUES = {
    "group": Cue("Group name", "R1", True),
    "individual": Cue("Individual name", "R1", True),
    "profane": Cue("Profane word", "R2", True),
    "kill": Cue("Form of “kill”", "R2", True),
    "accent": Cue("Emotional accent", "R3", True),
    "empathy": Cue("Empathy", "R4", False),
    "news": Cue("News organisation", "R6", False),
    "url": Cue("URL", "R6", False),
    "number": Cue("Number", "R6", False),
    "breaking": Cue("BREAKING", "R6", False),
}
CO_OCCURS = "hostile with "

# Counts, and the paper's phone numbers, times and prices; not "gr8" or "2day".
_NUMBER = re.compile(r"[+$£€]?\d+(?:[.,:/)-]\w+)*(?:[%+]|[ap]\.?m|k|st|nd|rd|th)?", re.IGNORECASE)
_NAME = "name "


class Reading(NamedTuple):
    cues: frozenset[str]
    names: frozenset[str]
    attacked: frozenset[str]  # The names that occur with a hostile word.

    def fired(self, prominent: Collection[str]) -> list[str]:
        return [*self.cues, *(CO_OCCURS + name for name in self.attacked if name in prominent)]


class CueReader:
    def __init__(self, lexicons: Lexicons) -> None:
        self._conventional = set(lexicons.conventional)
        self._matcher = Matcher[str]()
        for cue in ("profane", "kill", "empathy", "news", "hostile"):
            self._matcher.add(getattr(lexicons, cue), cue)
        for cue in ("group", "individual"):
            self._matcher.add(getattr(lexicons, cue), cue, spellings)
        for name in {
            term_key(name): name for name in (*lexicons.individual, *lexicons.group)
        }.values():
            self._matcher.add([name], _NAME + name, spellings)
        self._read_token = lru_cache(maxsize=2**16)(self._token)
        self._readings: dict[Reading, Reading] = {}  # Most are alike, so they share memory.

    def read(self, text: str) -> Reading:
        words: list[str] = []
        cues = {"url"} if "www." in text or ("/" in text and LINK.search(text)) else set()
        for its_words, its_cues in map(self._read_token, token_texts(text)):
            words += its_words
            if its_cues:
                cues.update(its_cues)
        names, hostile = [], []
        for tag, start, end in self._matcher.find(text, words):
            if tag == "hostile":
                hostile.append(start)
            elif tag.startswith(_NAME):
                names.append((tag.removeprefix(_NAME), start, end))
            else:
                cues.add(tag)
        # A name may be a hostile word itself, as "terrorists" is. Then it takes a second one.
        attacked = (
            n for n, start, end in names if hostile and (hostile[0] < start or hostile[-1] >= end)
        )
        reading = Reading(frozenset(cues), frozenset(n for n, _, _ in names), frozenset(attacked))
        return self._readings.setdefault(reading, reading)

    def places(self, text: str) -> dict[str, list[tuple[int, int]]]:
        """Where in the text each of its cues is, whether or not a name is prominent."""
        found = defaultdict(set, url={link.span() for link in LINK.finditer(text)})
        for tag, start, end in self._matcher.places(text):
            found[tag].add((start, end))
        for token in tokens(text):
            for cue in self._read_token(token.text)[1]:
                found[cue].add((token.start, token.end))
        reading = self.read(text)
        for name in reading.attacked:
            found[CO_OCCURS + name] = found[_NAME + name] | found["hostile"]
        return {cue: sorted(found[cue]) for cue in sorted(reading.fired(reading.attacked))}

    def _token(self, token: str) -> tuple[list[str], list[str]]:
        capitals, cues = capitals_in(token), []
        if not self._conventional.issuperset(capitals):
            cues.append("accent")
        if "BREAKING" in capitals:
            cues.append("breaking")
        if _NUMBER.fullmatch(token):
            cues.append("number")
        return words_in(token), cues


def name_counts(readings: Iterable[Reading]) -> list[tuple[str, int]]:
    """How many texts mention each name, the most frequent first."""
    counts = Counter(name for reading in readings for name in reading.names)
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def prominent_names(readings: Sequence[Reading]) -> list[str]:
    """Those in 2% of the texts or, if there is none, the three most frequent."""
    counts = name_counts(readings)
    frequent = [name for name, count in counts if count >= PROMINENT_SHARE * len(readings)]
    return frequent or [name for name, _ in counts[:FALLBACK_NAMES]]


def cues_with(prominent: Iterable[str]) -> dict[str, Cue]:
    """In the order of Table 5."""
    added = {CO_OCCURS + name: Cue(f"Hostile word with “{name}”", "R5", True) for name in prominent}
    return dict(sorted((CUES | added).items(), key=lambda item: item[1].rule))
