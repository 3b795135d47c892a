"""Handing out assignments, as leases on the places that tweets are owed."""

import random
from datetime import datetime, timedelta
from typing import cast

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.core import prepared
from annotator.core.locks import UNLESS_LOCKED
from annotator.labeling.checks import draw_check, is_check_due, open_checks
from annotator.labeling.decoys import add_decoys
from annotator.labeling.drawing import start_case, start_light_case
from annotator.labeling.models import ROLE_IN_ROUND, Assignment, Case, Place
from annotator.labeling.selectors import has_unstarted
from annotator.labeling.training import require_training
from annotator.labeling.turns import in_turn
from annotator.studies.models import Member

LEASE = timedelta(minutes=30)
LIGHT_SHARE = 0.8


def free_places(now: datetime) -> QuerySet[Place]:
    unleased = Q(leased_to=None) | Q(leased_until__lt=now)
    return Place.objects.filter(unleased, is_filled=False)


def claim_next(*, member: Member, round: int, ahead: bool = False) -> Assignment | None:
    """The member's current assignment or, with `ahead`, the one after it."""

    def claim(member: Member) -> Assignment | None:
        require_training(member)
        return serve(member, round, ahead=ahead)

    return in_turn(member, round, claim)


def serve(member: Member, round: int, *, ahead: bool = False) -> Assignment | None:
    """`claim_next`, for a caller who has taken their turn already."""
    hand = deal(member, round, 1 + ahead)
    return hand[ahead] if len(hand) > ahead else None


@prepared.update
def mark_displayed(member: Member, assignment_id: int) -> prepared.Change:
    """Record that `member` has seen this assignment, which bars them from its other round."""
    prefetched = Assignment.objects.filter(pk=assignment_id, member=member, is_prefetched=True)
    return prefetched, {"is_prefetched": False}


def deal(
    member: Member, round: int, size: int, *, displayed_id: int | None = None
) -> list[Assignment]:
    """Return the member's open assignments, oldest first, topped up to `size` if there is work.

    The assignment `displayed_id`, by default the first, is marked as displayed.
    """
    held = [(it.leased_since, cast(Assignment, it.holder)) for it in _renewed(member, round)]
    held += [(check.created_at, check) for check in open_checks(member, round)]
    hand = [assignment for _, assignment in sorted(held, key=lambda it: (it[0], it[1].pk))]
    if displayed_id:
        mark_displayed(member, displayed_id)
    elif hand and hand[0].is_prefetched:
        mark_displayed(member, hand[0].pk)
    while len(hand) < size and (
        assignment := _take(member, round, is_prefetched=bool(hand or displayed_id))
    ):
        hand.append(assignment)
    for assignment in hand:
        assignment.member = member
    return hand[:size]


def _renewed(member: Member, round: int) -> list[Place]:
    leases, now = _leases(member, round), timezone.now()
    if leases and _renew(member, round, now + LEASE) < len(leases):
        # Another has one locked. If it has lapsed, they are taking it.
        return [it for it in _leases(member, round) if cast(datetime, it.leased_until) >= now]
    return leases


@prepared.select
def _leases(member: Member, round: int) -> QuerySet[Place]:
    return Place.objects.filter(leased_to=member, round=round).select_related("holder__case__tweet")


@prepared.update
def _renew(member: Member, round: int, until: datetime) -> prepared.Change:
    held = Place.objects.select_for_update(**UNLESS_LOCKED).filter(leased_to=member, round=round)
    return Place.objects.filter(pk__in=held), {"leased_until": until}


def _take(member: Member, round: int, *, is_prefetched: bool) -> Assignment | None:
    unsaved = Assignment(member=member, round=round, is_prefetched=is_prefetched)
    is_light = round == 1 and member.wants_lighter_mix and random.random() < LIGHT_SHARE
    return (
        (_take_new(unsaved, start_light_case(member.study)) if is_light else None)
        or _take_check(member, round)
        or _take_owed(unsaved)
        or (_take_new(unsaved, start_case(member.study)) if round == 1 else None)
    )


def _take_check(member: Member, round: int) -> Assignment | None:
    """Only while real tweets wait, or it would stand out."""
    if not is_check_due(member, round):
        return None
    has_tweets = is_owed_work(member, round) or (round == 1 and has_unstarted(member.study))
    return draw_check(member, round) if has_tweets else None


def is_owed_work(member: Member, round: int) -> bool:
    return _owed(member, member.study_id, round, timezone.now()).exists()


def _owed(member: Member, study_id: int, round: int, now: datetime) -> QuerySet[Place]:
    spent = Assignment.spent_in(round).filter(case=OuterRef("case"), member=member)
    in_hand = Place.objects.filter(case=OuterRef("case"), leased_to=member)
    owed = free_places(now).exclude(not_for=member).filter(study=study_id, round=round)
    return owed.filter(~Exists(spent), ~Exists(in_hand))


@prepared.select
def _next_owed(member: Member, study_id: int, round: int, now: datetime) -> QuerySet[Place]:
    owed = _owed(member, study_id, round, now).select_related("case__tweet")
    return owed.select_for_update(of=["self", "case"], **UNLESS_LOCKED).order_by("random_key")[:1]


def _take_owed(unsaved: Assignment) -> Assignment | None:
    """Lease an open place to `unsaved`, or to the member's earlier assignment of that tweet."""
    member, round = unsaved.member, unsaved.round
    if round == 2:
        add_decoys(member)
    place = prepared.first(_next_owed(member, member.study_id, round, timezone.now()))
    if place is None:
        return None
    assignment = prepared.first(_turn_at(place.case, member))
    if assignment and assignment.round != round:  # It was only prefetched in the other round.
        assignment.delete()
        assignment = None
    if assignment is None:
        unsaved.case = place.case
        assignment = prepared.insert(unsaved)
    elif not unsaved.is_prefetched:
        mark_displayed(member, assignment.pk)
    place.holder = assignment
    return _lease(place, member).holder


@prepared.select
def _turn_at(case: Case, member: Member) -> QuerySet[Assignment]:
    return Assignment.objects.filter(case=case, member=member)


def _take_new(unsaved: Assignment, case: Case | None) -> Assignment | None:
    if case is None:
        return None
    member, unsaved.case = unsaved.member, case
    if case.is_overlap:
        prepared.insert(Place(case=case, study=member.study, round=1, seat=2))
    holder = prepared.insert(unsaved)
    return _lease(Place(case=case, study=member.study, round=1, holder=holder), member).holder


def _lease(place: Place, member: Member) -> Place:
    place.leased_to, place.leased_since = member, timezone.now()
    place.leased_until = place.leased_since + LEASE
    prepared.save(place, "holder", "leased_to", "leased_since", "leased_until")
    return place


def release(places: QuerySet[Place]) -> None:
    places.update(holder=None, leased_to=None, is_filled=False)


def release_lost_rounds(member: Member) -> None:
    lost = [round for round, role in ROLE_IN_ROUND.items() if role not in member.roles]
    release(member.leases.filter(round__in=lost))
