"""False alarms on harmless mentions of a group: the unintended bias of Dixon et al. (2018)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from modeling.detection.assessing import share
from modeling.detection.detector import Detector
from modeling.features.cues import CueReader
from modeling.features.lexicons import Lexicons
from modeling.text.literals import split_wildcard
from modeling.text.spellings import term_key

MOST_GROUPS = 500
# Each takes a plural, such as "Sikhs", or the name of a faith or a country.
HARMLESS = [
    "I am reading a good book about {}.",
    "Our class learned about {} today.",
    "The museum has a new exhibition on {}.",
    "I have a lot of respect for {}.",
    "Here is a short history of {}.",
    "My neighbour told me a lovely story about {}.",
    "Tonight's radio programme is about {}.",
    "We stand with {}.",
    "Hatred of {} has no place here.",
    "Please stop blaming {}, it is not fair.",
]


def false_alarms(
    detector: Detector,
    negatives: Sequence[str],
    probabilities: Sequence[float],
    slurs: Sequence[str],
) -> list[dict[str, Any]]:
    """In made-up sentences, and in `negatives`, which come with their held-out probabilities."""
    cues, in_tweets = detector.scales.cues, defaultdict(list)
    for text, probability in zip(negatives, probabilities, strict=True):
        for key in set(map(term_key, cues.reader.read(text).names)):
            in_tweets[key].append(int(probability >= detector.threshold))
    read = CueReader(Lexicons(group=slurs)).read
    names = (group for group in cues.lexicons.group if not read(split_wildcard(group)[0]).names)
    mentions = Counter({group: len(in_tweets[term_key(group)]) for group in names})
    groups = [group for group, _ in mentions.most_common(MOST_GROUPS)]
    sentences = [it.format(split_wildcard(group)[0]) for group in groups for it in HARMLESS]
    labels = (found["label"] for found in detector.score(sentences))
    rows: list[dict[str, Any]] = [
        {
            "group": group,
            "in_sentences": _share_of([next(labels) for _ in HARMLESS]),
            "in_tweets": _share_of(in_tweets[term_key(group)]),
        }
        for group in groups
    ]
    return sorted(rows, key=lambda row: -row["in_sentences"]["value"])


def _share_of(flags: list[int]) -> dict[str, Any] | None:
    return share((sum(flags), len(flags)))
