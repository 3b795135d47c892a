"""Tell a machine translation from the wrong source language apart from an imported translation.

Version 0.1.0 sent mixed-language batches, which LibreTranslate translated from one language, and
it did not record which translations came from a file. A stored translation is machine output if
the server reproduces it from the language of a tweet that could have shared its batch.
"""

import html
from collections import Counter
from typing import NamedTuple

from annotator.corpus.models import Import
from annotator.screening.libretranslate import LibreTranslateClient

# On each side. A batch had 10 tweets, but tweets with imported translations can lie between them.
NEIGHBOR_COUNT = 100


class SourceText(NamedTuple):
    pk: int
    text: str
    language: str
    translation: str


def find_machine_translations(
    client: LibreTranslateClient, origin: Import, tweets: list[SourceText]
) -> set[int]:
    """Return the primary keys of the `tweets` whose translation is the server's output."""
    # A server that detects the target language returns the text unchanged.
    matched = {t.pk for t in tweets if t.translation in (t.text, html.unescape(t.text))}
    for language in _get_neighbor_languages(origin, tweets):
        candidates = [t for t in tweets if t.pk not in matched and t.language != language]
        if candidates and client.supports(language):
            results = client.translate([html.unescape(t.text) for t in candidates], language)
            pairs = zip(candidates, results, strict=True)
            matched |= {tweet.pk for tweet, result in pairs if tweet.translation == result}
    return matched


def _get_neighbor_languages(origin: Import, tweets: list[SourceText]) -> list[str]:
    """Return the languages of the translated tweets around `tweets`, the most frequent first."""
    if not tweets:
        return []
    first_pk, last_pk = tweets[0].pk, tweets[-1].pk
    languages = origin.tweets.exclude(translation="").values_list("language", flat=True)
    counts = Counter(languages.filter(pk__range=(first_pk, last_pk)))
    counts.update(languages.filter(pk__lt=first_pk).order_by("-pk")[:NEIGHBOR_COUNT])
    counts.update(languages.filter(pk__gt=last_pk).order_by("pk")[:NEIGHBOR_COUNT])
    return [language for language, _ in counts.most_common()]
