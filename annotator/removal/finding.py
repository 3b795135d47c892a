"""Selecting the tweets that an erasure deletes.

An erased original takes its retweets and folded copies with it. An erased retweet or copy takes
none of them, whichever tweet the others are folded into, since the text is someone else's.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import batched
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from annotator.corpus.erasure_filter import has_own_words, redact_tweet_text
from annotator.corpus.erasure_records import add_original_text, get_wording, make_variant_ids
from annotator.corpus.mapping.ids import MADE_ID
from annotator.corpus.models import Tweet
from annotator.corpus.references import parse_references, parse_status_link
from annotator.corpus.selectors import in_batches
from annotator.exports.disguise import Disguise
from annotator.labeling.models import Vote
from annotator.studies.models import Study
from modeling.text.copies import MIN_CUT_LENGTH, copy_key, is_retweet, near_key
from modeling.text.fingerprints import MARK, Fingerprints, get_anchor_word
from modeling.text.scripts import composed

BATCH = 500
MAX_ANCHOR_WORDS = 500
MAX_LISTED_TWEETS = 100  # In each list of a preview.


class TweetRow(NamedTuple):
    pk: int
    source_id: str
    text: str
    translation: str
    author: str
    posted: int | None
    duplicate_of: int | None
    retweeted_ids: frozenset[str]
    has_retweet_flag: bool

    @property
    def is_retweet(self) -> bool:
        return self.has_retweet_flag or bool(self.retweeted_ids) or is_retweet(self.text)

    @property
    def group_pk(self) -> int:
        """The key of the tweet that it is folded into, or else its own."""
        return self.duplicate_of or self.pk


@dataclass
class Selection:
    named: list[TweetRow] = field(default_factory=list)
    copies: list[TweetRow] = field(default_factory=list)
    kept: list[TweetRow] = field(default_factory=list)  # They have the same text, and stay.
    quoting: list[TweetRow] = field(default_factory=list)  # They stay, with `text` redacted.
    unknown: list[str] = field(default_factory=list)
    original_texts: set[str] = field(default_factory=set)  # With their translations.

    @property
    def erased(self) -> list[TweetRow]:
        return self.named + self.copies

    def get_texts_to_redact(self) -> set[str]:
        """Return the erased texts, except those of retweets and copies that a kept tweet has."""
        kept_texts = _get_texts(self.kept)
        return self.original_texts | (_get_texts(self.erased) - kept_texts)

    def get_last_retweet_texts(self) -> set[str]:
        """Return the texts of erased retweets whose wording no kept tweet has."""
        kept_wordings = {get_wording(tweet.text) for tweet in self.kept}
        retweet_texts = {tweet.text for tweet in self.named if tweet.is_retweet}
        return {text for text in retweet_texts if get_wording(text) not in kept_wordings}

    def count_votes(self) -> int:
        votes = Vote.objects.filter(standing__in=Vote.LIVE)
        return sum(
            votes.filter(assignment__case__in=[tweet.pk for tweet in batch]).count()
            for batch in batched(self.erased, BATCH, strict=False)
        )

    def compute_checksum(self) -> str:
        return hashlib.sha256(str([tweet.pk for tweet in self.erased]).encode()).hexdigest()


def select_tweets(study: Study, ids: list[str], *, keep_copies: bool) -> Selection:
    """Return what an erasure of `ids` deletes and keeps. It changes no tweet."""
    tweets = Tweet.objects.filter(study=study)
    named, unknown = _find_named(study, ids)
    group_pks = {tweet.group_pk for tweet in named}
    grouped = {
        *filter_tweets(Tweet.objects.all(), "pk", group_pks),
        *filter_tweets(Tweet.objects.all(), "duplicate_of", group_pks),
    }.difference(named)
    originals = _find_originals(named, grouped)

    named_ids = {*ids, *(tweet.source_id for tweet in named)}
    stated_retweets, quoted_texts = _find_references(tweets, named_ids, set(unknown))
    # A platform's retweet has the text of its original, which the study may lack.
    proxies = [tweet for tweet in stated_retweets if not tweet.retweeted_ids.isdisjoint(unknown)]
    original_texts = (_get_texts(originals + proxies) | quoted_texts) - {"", MARK}

    same_text = _find_same_text(tweets, _get_texts(named) | original_texts)
    original_wordings, original_pks = _Wordings(original_texts), {tweet.pk for tweet in originals}
    copies = {
        *stated_retweets,
        *(tweet for tweet in grouped if tweet.duplicate_of in original_pks),
        *(tweet for tweet in same_text if original_wordings.matches_retweet(tweet.text)),
        *(tweet for tweet in same_text if tweet.has_retweet_flag and tweet.text in original_texts),
    }.difference(named)
    kept = (grouped | same_text | copies).difference(named)
    if keep_copies:
        copies = set()
    quoting = [] if keep_copies else _find_quoting(tweets, original_texts, {*named, *copies})
    kept_tweets = sorted(kept - copies)
    return Selection(named, sorted(copies), kept_tweets, quoting, unknown, original_texts)


def filter_tweets(
    tweets: QuerySet[Tweet], field_name: str, values: Iterable[Any]
) -> Iterator[TweetRow]:
    """Yield those of `tweets` whose `field_name` is in `values`."""
    for batch in batched(values, BATCH, strict=False):
        rows = tweets.filter(**{f"{field_name}__in": batch})
        for *fields, other_columns in rows.values_list(*TweetRow._fields[:-2], "other_columns"):
            references = parse_references(other_columns)
            retweeted_ids = frozenset(references.retweeted_ids - {fields[1]})
            yield TweetRow._make([*fields, retweeted_ids, references.has_retweet_flag])


def _find_named(study: Study, ids: list[str]) -> tuple[list[TweetRow], list[str]]:
    """Return the tweets with `ids` as their own, linked or public ids, and the unmatched ids."""
    tweets, disguise = Tweet.objects.filter(study=study), Disguise(study)

    def get_aliases(source_id: str) -> set[str]:
        return {source_id, parse_status_link(source_id), disguise.id(source_id)}

    requested_ids = set(ids)
    aliased = tweets.filter(source_id__contains="/") if all(map(str.isdecimal, ids)) else tweets
    aliased_pks = [
        pk
        for pk, source_id in _read_rows(aliased, "source_id")
        if not source_id.isdecimal() and get_aliases(source_id) & requested_ids
    ]
    named = {*filter_tweets(tweets, "source_id", ids), *filter_tweets(tweets, "pk", aliased_pks)}
    matched_ids = {alias for tweet in named for alias in get_aliases(tweet.source_id)}
    # With other spacing, the same text has another made id.
    if made_ids := set(filter(MADE_ID.fullmatch, requested_ids - matched_ids)):
        for pk, text in _read_rows(tweets.filter(source_id__startswith="text-"), "text"):
            if variant_ids := make_variant_ids(text) & made_ids:
                named.update(filter_tweets(tweets, "pk", [pk]))
                matched_ids |= variant_ids
    return sorted(named), [id for id in ids if id not in matched_ids]


def _find_originals(named: list[TweetRow], grouped: set[TweetRow]) -> list[TweetRow]:
    """Return those of `named` that are neither retweets nor copies of a tweet in `grouped`."""
    rivals = [tweet for tweet in grouped if not tweet.is_retweet]
    rival_pks = {tweet.pk for tweet in rivals}
    first_posted: dict[int, int] = {}
    for rival in rivals:
        if rival.posted is not None:
            earliest = first_posted.get(rival.group_pk, rival.posted)
            first_posted[rival.group_pk] = min(earliest, rival.posted)

    def is_copy(tweet: TweetRow) -> bool:
        posted = tweet.posted
        is_later = posted is not None and first_posted.get(tweet.group_pk, posted) < posted
        return is_later or tweet.duplicate_of in rival_pks

    return [tweet for tweet in named if not tweet.is_retweet and not is_copy(tweet)]


def _find_references(
    tweets: QuerySet[Tweet], named_ids: set[str], unknown_ids: set[str]
) -> tuple[list[TweetRow], set[str]]:
    """Return the stated retweets of `named_ids`, and the stated quotations of `unknown_ids`."""
    retweet_pks, quoted_texts = [], set()
    may_refer = Q(other_columns__icontains="retweet") | Q(other_columns__icontains="quoted")
    for pk, quoted, columns in _read_rows(tweets.filter(may_refer), "quoted", "other_columns"):
        references = parse_references(columns)
        if references.retweeted_ids & named_ids:
            retweet_pks.append(pk)
        if references.quoted_ids & unknown_ids:
            quoted_texts.add(quoted)
    return list(filter_tweets(tweets, "pk", retweet_pks)), quoted_texts


def _find_same_text(tweets: QuerySet[Tweet], texts: set[str]) -> set[TweetRow]:
    """Return the tweets that have one of `texts`, or are a retweet of its wording."""
    if not texts:
        return set()
    wordings = _Wordings(texts)
    rows = _read_rows(tweets, "text")
    pks = [pk for pk, text in rows if text in texts or wordings.matches_retweet(text)]
    return set(filter_tweets(tweets, "pk", pks))


def _find_quoting(
    tweets: QuerySet[Tweet], original_texts: set[str], erased: set[TweetRow]
) -> list[TweetRow]:
    """Return the tweets that add their own words to one of `original_texts`, with that redacted."""
    if not original_texts:
        return []
    fingerprints = Fingerprints(key=b"")
    for text in original_texts:
        add_original_text(fingerprints, text)
    # A substring test is many times as fast as the fingerprints, unless there are many anchors.
    anchors = set(map(get_anchor_word, original_texts))
    has_few_anchors = len(anchors) <= MAX_ANCHOR_WORDS
    redacted_texts = {}
    for pk, text in _read_rows(tweets, "text"):
        if has_few_anchors and not any(map(composed(text).casefold().__contains__, anchors)):
            continue
        redacted_text = redact_tweet_text([fingerprints], text)
        if redacted_text != text and has_own_words(redacted_text):
            redacted_texts[pk] = redacted_text
    quoting = sorted(set(filter_tweets(tweets, "pk", redacted_texts)) - erased)
    return [tweet._replace(text=redacted_texts[tweet.pk]) for tweet in quoting]


class _Wordings:
    def __init__(self, texts: Collection[str]) -> None:
        self._by_prefix = defaultdict(set)
        for wording in map(get_wording, texts):
            self._by_prefix[wording[:MIN_CUT_LENGTH]].add(wording)

    def matches_retweet(self, text: str) -> bool:
        """Return whether `text` is a whole or truncated retweet of one of the wordings."""
        if not is_retweet(text):
            return False
        wording, is_truncated = near_key(copy_key(text))
        candidates = self._by_prefix.get(wording[:MIN_CUT_LENGTH], set())
        if is_truncated:
            return any(candidate.startswith(wording) for candidate in candidates)
        return wording in candidates


def _get_texts(tweets: Iterable[TweetRow]) -> set[str]:
    return {text for tweet in tweets for text in (tweet.text, tweet.translation) if text}


def _read_rows(tweets: QuerySet[Tweet], *field_names: str) -> Iterator[Any]:
    return (row for batch in in_batches(tweets, *field_names) for row in batch)
