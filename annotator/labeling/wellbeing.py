"""A person's daily limits, and the lighter mix."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from annotator.accounts.models import Comfort
from annotator.labeling.models import Assignment, Vote
from annotator.labeling.outcome import Label
from annotator.labeling.queue import deal, release
from annotator.labeling.training import require_training
from annotator.labeling.turns import in_turn, take_turn
from annotator.studies.models import Member, Role

HAND = 3  # The tweet on show, and two to bridge a slow network.
LIGHTER_FOR = timedelta(minutes=30)


class Allowance(NamedTuple):
    """What is left of today's limits. None is no limit."""

    tweets: int | None
    positives: int | None


def allowance(comfort: Comfort, *, since: datetime) -> Allowance:
    """Return what is left in all the person's studies. A corrected older vote uses none of it."""
    limits = Allowance(comfort.daily_tweets, comfort.daily_positives)
    if not any(limits):
        return limits
    earlier_votes = Vote.objects.filter(assignment=OuterRef("assignment"), created_at__lt=since)
    votes = Vote.objects.filter(
        ~Exists(earlier_votes),
        assignment__member__user=comfort.user_id,
        standing__in=Vote.LIVE,
        created_at__gte=since,
    )
    spent = votes.aggregate(all=Count("*"), yes=Count("pk", filter=Q(label=Label.POSITIVE)))
    return Allowance(*(it and max(0, it - n) for it, n in zip(limits, spent.values(), strict=True)))


def claim_hand(
    *, member: Member, round: int, left: Allowance, displayed_id: int | None
) -> list[Assignment]:
    """The next few assignments. At a limit there are none, and what was held goes to others."""

    def claim(member: Member) -> list[Assignment]:
        require_training(member)
        if 0 in left:
            release(member.leases.all())
            return []
        return deal(member, round, min(HAND, left.tweets or HAND), displayed_id=displayed_id)

    return in_turn(member, round, claim) or []


@transaction.atomic
def set_lighter_mix(*, member: Member, is_on: bool) -> None:
    member = take_turn(member, Role.ANNOTATOR)
    member.lighter_until = timezone.now() + LIGHTER_FOR if is_on else None
    member.save(update_fields=["lighter_until"])
    if is_on:
        release(member.leases.filter(round=1))
