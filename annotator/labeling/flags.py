"""Tweets that a detector flagged, which go to the head of round 1."""

from django.db import transaction
from django.db.models import BigIntegerField, Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from annotator.core.locks import UNLESS_LOCKED
from annotator.corpus.models import Import, Tweet
from annotator.labeling.models import Flag
from annotator.labeling.selectors import TO_BE_STARTED
from annotator.studies.models import Study
from annotator.studies.selectors import locked_study


def get_flagged_originals(origin: Import) -> QuerySet[Tweet]:
    """Return the distinct tweets of `origin`, with each duplicate replaced by its original."""
    return Tweet.objects.filter(pk__in=_get_original_ids(origin))


def _get_original_ids(origin: Import) -> QuerySet[Tweet, int]:
    """Return each tweet's primary key or, for a duplicate, its original's, in the tweets' order."""
    tweets = Tweet.objects.filter(
        pk__in=origin.tweets.values("pk").union(origin.repeats.values("tweet"))
    )
    return tweets.order_by("pk").values_list(
        Coalesce("duplicate_of", "pk", output_field=BigIntegerField()), flat=True
    )


@transaction.atomic
def put_first(origin: Import) -> None:
    """Its tweets, and for a copy the tweet that it is folded into, go to the head of the queue."""
    study = locked_study(origin.study_id)
    flags = (Flag(study=study, tweet_id=pk) for pk in _get_original_ids(origin))
    Flag.objects.bulk_create(flags, ignore_conflicts=True)
    Study.objects.filter(pk=study.pk).update(has_flags=True)


def next_flagged(study: Study) -> Tweet | None:
    unstarted = Tweet.objects.filter(TO_BE_STARTED, pk=OuterRef("tweet"), origin__is_ready=True)
    waiting = study.flags.filter(Exists(unstarted))
    if flag := waiting.select_for_update(**UNLESS_LOCKED).order_by("pk").first():
        flag.delete()
        return flag.tweet
    # Not while another is drawing the last, who may fail.
    Study.objects.filter(~Exists(waiting), pk=study.pk, has_flags=True).update(has_flags=False)
    return None
