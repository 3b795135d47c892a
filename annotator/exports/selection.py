"""Which tweets an export holds."""

from typing import Any

from django.db.models import Q, QuerySet

from annotator.core.errors import Refused
from annotator.corpus.models import ImportedVote, Tweet
from annotator.corpus.selectors import (
    balances,
    has_tweets,
    imported_votes,
    ready_imports,
    tweets_of,
)
from annotator.exports.choices import Choices
from annotator.exports.formats.excel import check_fits
from annotator.labeling.outcome import Status
from annotator.labeling.selectors import counted_votes
from annotator.reports.samples import audited_tweets
from annotator.studies.models import Study


def chosen_keys(study: Study, choices: Choices) -> QuerySet[Tweet, int]:
    tweets = audited_tweets(study) if choices.audit else tweets_of(study)
    imported_keys = _imported(study).values("tweet")
    # A sample without its unsettled tweets would be biased.
    if not (choices.everything or choices.audit or Status.UNLABELLED in choices.statuses):
        voted = study.cases.exclude(status=Status.UNLABELLED).values("pk")
        tweets = tweets.filter(pk__in=voted.union(imported_keys))
    if choices.label_copies or not choices.everything:
        # A duplicate with its own imported label or votes is filtered like an original.
        tweets = tweets.filter(Q(duplicate_of=None) | Q(pk__in=imported_keys))
    if choices.statuses:
        tweets = tweets.filter(_has_status(study, choices.statuses))
    if choices.label is not None:
        sign = {"balance__gt" if choices.label else "balance__lt": 0}
        imported = balances(_imported(study)).filter(**sign).values("tweet")
        tweets = tweets.filter(Q(case__label=choices.label) | Q(pk__in=imported))
    if choices.round or choices.rows == "votes":
        cast, imported = _voted_on(study, choices.round)
        tweets = tweets.filter(pk__in=cast.union(imported))

    origin = Q() if choices.import_id is None else Q(origin=choices.import_id)
    keys = tweets.filter(origin).values_list("pk", flat=True)
    if choices.label_copies and choices.rows == "tweets":
        copies = tweets_of(study).filter(origin, duplicate_of__in=tweets)
        if choices.label is not None:  # A duplicate's own label overrides its original's.
            copies = copies.exclude(pk__in=imported_keys)
        return keys.union(copies.values_list("pk", flat=True))
    return keys


def count_votes(study: Study, choices: Choices) -> int:
    keys = chosen_keys(study, choices)
    cast, imported = _voted_on(study, choices.round)
    return cast.filter(assignment__case__in=keys).count() + imported.filter(tweet__in=keys).count()


def check_exportable(study: Study, choices: Choices, *, tweets: int) -> None:
    """Refuse, before any work is done, an export that would be empty or too long."""
    imports = ready_imports(study).values_list("pk", flat=True)
    if choices.import_id is not None and choices.import_id not in imports:
        raise Refused(f"The study has no import {choices.import_id}.")
    if not tweets:
        raise Refused(_why_empty(study, choices))
    if choices.format == "xlsx":
        check_fits(count_votes(study, choices) if choices.rows == "votes" else tweets)


def _why_empty(study: Study, choices: Choices) -> str:
    if not has_tweets(study):
        return "There is nothing to export: the study has no tweets."
    if choices.audit and not audited_tweets(study).exists():
        return "The audit sample is empty: no tweet has been drawn at random from every import."
    if choices.filters:
        voted = " with a vote" * (choices.rows == "votes")
        return f"No tweet{voted} fits what you chose: {'; '.join(choices.filters)}."
    if choices.rows == "votes":
        return "No tweet has a vote yet. Export a row for each tweet instead."
    return "No tweet has a vote yet. Export all tweets to get unlabelled ones."


def _imported(study: Study) -> QuerySet[ImportedVote]:
    """Once the team has started a tweet, its own work is what counts."""
    return imported_votes(ready_imports(study)).filter(tweet__case=None)


def _has_status(study: Study, statuses: tuple[str, ...]) -> Q:
    has_status = Q(case__status__in=statuses)
    is_imported = Q(pk__in=balances(_imported(study)).values("tweet"))
    if Status.IMPORTED in statuses:
        has_status |= is_imported
    if Status.UNLABELLED in statuses:
        has_status |= Q(case=None) & ~is_imported
    return has_status


def _voted_on(study: Study, round: int | None) -> tuple[QuerySet[Any, Any], QuerySet[Any, Any]]:
    """A tweet's key for each vote that counts: the team's, and those imported."""
    cast, imported = counted_votes(study), _imported(study).exclude(annotator="")
    if round:
        cast, imported = cast.filter(assignment__round=round), imported.filter(round=round)
    return cast.values("assignment__case"), imported.values("tweet")
