"""Whether a text has any negative emotion: the filter of Dutta et al., section 5.1."""

import html
import re
from collections.abc import Callable, Iterable
from functools import cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from modeling.text.matching import Matcher
from modeling.text.tokens import words

# VADER's time grows with the square of a text's length, so long texts are read in pieces.
WORDS_AT_A_TIME = 100
NEGATIVE_CATEGORIES = ["negemo", "toneneg", "emoneg", "negativeemotion", "negativeemotions"]

_vader = cache(SentimentIntensityAnalyzer)


def vader_finds_negativity(text: str) -> bool:
    """By VADER (Hutto and Gilbert 2014), which knows only English and emoji."""
    split = html.unescape(text).split()
    pieces = (split[at : at + WORDS_AT_A_TIME] for at in range(0, len(split), WORDS_AT_A_TIME))
    return any(_vader().polarity_scores(" ".join(piece))["neg"] for piece in pieces)


def any_of(entries: Iterable[str]) -> Callable[[str], bool]:
    """A test for LIWC's entries: words or phrases, in which a closing * stands for any ending."""
    matcher = Matcher[bool]()
    matcher.add(entries, True, forms=lambda word: [word])
    return lambda text: bool(matcher.find(text))


def negative_entries(dic: Iterable[str]) -> list[str]:
    """The entries under negative emotion in the lines of a LIWC `.dic` file."""
    sections: list[list[str]] = [[]]
    for line in map(str.strip, dic):
        if line == "%":
            sections.append([])
        elif line:
            sections[-1].append(line)
    if len(sections) < 3:
        raise ValueError("A LIWC dictionary lists its categories between two lines that hold a %.")

    categories = (re.match(r"(\d+)\s+([^(]*)", line) for line in sections[1])
    numbers = {
        int(found[1])
        for found in categories
        if found and re.sub(r"[\W_]", "", found[2]).lower() in NEGATIVE_CATEGORIES
    }
    entries = []
    for line in sections[2]:
        entry, *listed = re.split(r"\s*\t\s*| +(?=[\d\s]+$)", line[:1000])
        # An entry in brackets holds only in a context, which a list of words cannot judge.
        is_plain = "(" not in entry and words(entry)
        if is_plain and numbers & {int(number) for number in listed if number.isdecimal()}:
            entries.append(entry)
    if not entries:
        raise ValueError("It has no words in a category named negemo, tone_neg or emo_neg.")
    return entries
