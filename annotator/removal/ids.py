"""Parsing the ids of tweets, as people paste them or pass them to the command or the API."""

import re
from collections.abc import Iterable
from itertools import batched, chain

from annotator.core.errors import Refused
from annotator.core.validation import storable
from annotator.corpus.limits import MAX_ID_LENGTH
from annotator.corpus.mapping.ids import MADE_ID, clean_id
from annotator.corpus.models import Tweet
from annotator.corpus.references import parse_status_link
from annotator.studies.models import Study

MOST_IDS = 200_000
BATCH_SIZE = 500

# A comma in "1,29E+18" is a decimal mark, and `clean_id` refuses that rounded id.
_SEPARATOR = re.compile(r"[;\r\n]|,(?!\d+[eE]\+\d)")


def resolve_ids(study: Study, values: Iterable[str]) -> list[str]:
    """Return the distinct ids in `values`, each of which is an id, a link, or a list of them.

    A value that is the id of one of `study`'s tweets is never split.
    """
    ids: dict[str, None] = {}
    for batch in batched(values, BATCH_SIZE, strict=False):
        parts_by_value = {value: _split_value(value) for value in batch}
        whole_ids = _find_whole_ids(
            study, (value for value, parts in parts_by_value.items() if len(parts) > 1)
        )
        for value, parts in parts_by_value.items():
            ids |= dict.fromkeys(map(_normalize_id, [value] if value in whole_ids else parts))
        if len(ids) > MOST_IDS:
            raise Refused(f"That is over the limit of {MOST_IDS:,} ids. Erase them in parts.")
    ids.pop("", None)
    if not ids:
        raise Refused("Give the id of at least one tweet.")
    return list(ids)


def split_typed_ids(study: Study, text: str) -> list[str]:
    """Split `text` at whitespace, except for a line that is the id of one of `study`'s tweets."""
    lines = text.splitlines()
    whole_ids = _find_whole_ids(study, (line for line in lines if len(line.split()) > 1))
    return list(
        chain.from_iterable([line] if line in whole_ids else line.split() for line in lines)
    )


def is_tweet_id(value: str) -> bool:
    """Return whether `value` is a number, a link to a tweet, or an id that an import made."""
    bare_value = parse_status_link(value).strip(" \"'=")
    return bare_value.isdecimal() or bool(MADE_ID.fullmatch(bare_value))


def _split_value(value: str) -> list[str]:
    """Split at commas and semicolons, and at spaces between ids. Return a sentence whole."""
    parts = [part.split() for part in _SEPARATOR.split(value)]
    if all(len(words) == 1 or all(map(is_tweet_id, words)) for words in parts):
        return list(chain.from_iterable(parts))
    return [value]


def _normalize_id(value: str) -> str:
    return storable(clean_id(parse_status_link(value)))


def _find_whole_ids(study: Study, values: Iterable[str]) -> set[str]:
    """Return those of `values` that are the id of a tweet that `study` has, or has erased."""
    ids = {value: storable(value.strip()) for value in values if len(value) <= 2 * MAX_ID_LENGTH}
    stored_ids, erased_ids = set[str](), set[str]()
    for batch in batched(ids.values(), BATCH_SIZE, strict=False):
        tweets = Tweet.objects.filter(study=study, source_id__in=batch)
        stored_ids.update(tweets.values_list("source_id", flat=True))
        erased = study.erased_ids.filter(source_id__in=batch)
        erased_ids.update(erased.values_list("source_id", flat=True))
    if erased_ids:  # An id is recorded as erased even if it matched no tweet.
        for requested, unknown in study.erasures.order_by("pk").values_list("ids", "unknown"):
            stored_ids |= erased_ids.intersection(requested).difference(unknown)
            erased_ids.difference_update(unknown)
    return {value for value, id in ids.items() if id in stored_ids or id in erased_ids}
