"""Choosing the tweet that enters round 1 next, and keeping the model's picks for that."""

import json
import random
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from annotator.core import prepared
from annotator.core.database import insert_rows
from annotator.core.locks import UNLESS_LOCKED
from annotator.corpus.models import Tweet
from annotator.corpus.selectors import sampled_imports
from annotator.labeling.audit import next_at_random
from annotator.labeling.flags import next_flagged
from annotator.labeling.models import Case, Suggestion
from annotator.labeling.selectors import TO_BE_STARTED
from annotator.studies.models import Order, Study
from annotator.studies.selectors import locked_study

WITHHELD_SHARE = 0.2


def start_case(study: Study) -> Case | None:
    """Start a flagged tweet, the model's best or, for the audit sample, a random one."""
    is_audit = bool(study.random_owed) or random.random() < study.audit
    if study.has_flags and not is_audit and (case := _start_flagged(study)):
        return case
    best = None if is_audit or study.order == Order.RANDOM else prepared.first(_best(study))
    tweet = best.tweet if best else next_at_random(study)
    if tweet is None:
        return _start_flagged(study)
    if study.random_owed:
        study.random_owed -= 1
        Study.objects.filter(pk=study.pk, random_owed__gt=0).update(
            random_owed=F("random_owed") - 1
        )
    if best is None:
        return _start(study, tweet, picked_by=Case.Pick.RANDOM)
    return _start(
        study,
        tweet,
        with_chances(best.content, tweet),
        picked_by=Case.Pick.MODEL,
        is_draw=best.is_draw,
    )


def _start_flagged(study: Study) -> Case | None:
    tweet = next_flagged(study)
    return _start(study, tweet, picked_by=Case.Pick.MODEL, is_draw=False) if tweet else None


def with_chances(suggestion: dict[str, Any] | None, tweet: Tweet) -> dict[str, Any] | None:
    if suggestion and hasattr(tweet, "chances"):
        return suggestion | {"subcategories": tweet.chances.chances}
    return suggestion


def start_light_case(study: Study) -> Case | None:
    """Any tweet that the model has not picked. It is no draw, and moves no audit cursor."""
    if study.order == Order.RANDOM:
        return None
    for origin in sampled_imports(study).filter(sampled_to__lt=1).order_by("?"):
        ahead = origin.tweets.filter(random_key__gte=random.uniform(origin.sampled_to, 1))
        if tweet := ahead.filter(TO_BE_STARTED, suggestion=None).order_by("random_key").first():
            return _start(study, tweet, picked_by=Case.Pick.LIGHTER_MIX, is_draw=False)
    return None


def _start(study: Study, tweet: Tweet, suggestion: Any = None, **how: Any) -> Case:
    _drop_suggestion(tweet)
    is_overlap = random.random() < study.overlap
    case = Case(
        tweet=tweet,
        study=study,
        suggestion=suggestion,
        is_blind=not suggestion or is_overlap or random.random() < WITHHELD_SHARE,
        is_overlap=is_overlap,
        review=study.review,
        review_negatives=study.review_negatives,
        **how,
    )
    return prepared.insert(case)


@prepared.select
def _best(study: Study) -> QuerySet[Suggestion]:
    free = Suggestion.objects.select_for_update(of=["self"], **UNLESS_LOCKED).filter(study=study)
    return free.select_related("tweet__chances").order_by("rank")[:1]


@prepared.delete
def _drop_suggestion(tweet: Tweet) -> QuerySet[Suggestion]:
    return Suggestion.objects.filter(tweet=tweet)


@transaction.atomic
def publish_suggestions(
    *, study: Study, ranked: Sequence[tuple[int, dict[str, Any]]], are_draws: bool
) -> None:
    """Replace the model's picks with these tweets and their suggestions, the best first."""
    rows = {
        tweet_id: (study.pk, tweet_id, rank, are_draws, json.dumps(content))
        for rank, (tweet_id, content) in enumerate(ranked)
    }
    still_open = Tweet.objects.filter(TO_BE_STARTED, pk__in=rows, origin__is_ready=True)
    locked_study(study.pk)  # As late as can be, since votes wait from here on.
    study.suggestions.all().delete()
    insert_rows(
        Suggestion,
        ["study_id", "tweet_id", "rank", "is_draw", "content"],
        [rows[pk] for pk in still_open.values_list("pk", flat=True)],
    )
