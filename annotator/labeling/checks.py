"""Dealing check items, only among tweets that they cannot be told from."""

import random

from annotator.labeling.items import items_of
from annotator.labeling.models import Assignment, Item
from annotator.studies.models import Member
from annotator.studies.selectors import current_codebook


def open_checks(member: Member, round: int) -> list[Assignment]:
    if not _share(member, round):
        return []
    unanswered = member.assignments.filter(round=round, state=Assignment.State.OPEN)
    return list(unanswered.filter(item__is_retired=False))


def is_check_due(member: Member, round: int) -> bool:
    share = _share(member, round)
    return bool(share) and random.random() < share


def draw_check(member: Member, round: int) -> Assignment | None:
    """One that is new to the member, and that the codebook has not since given away."""
    examples = [it["text"] for it in current_codebook(member.study).examples]
    unseen = items_of(member.study, Item.Use.CHECK).exclude(assignments__member=member)
    unseen = unseen.exclude(case__assignments__member=member).exclude(text__in=examples)
    item = unseen.order_by("?").first()
    return member.assignments.create(item=item, round=round) if item else None


def _share(member: Member, round: int) -> float:
    """None for those who can read the answers, or in a lighter mix, where it would stand out."""
    is_spared = member.sees_votes or (round == 1 and member.wants_lighter_mix)
    return 0 if is_spared else member.study.check_share
