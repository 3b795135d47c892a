"""All that has happened to a tweet in the protocol."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from annotator.labeling.models import Assignment, Case, Ruling, Vote

PICK_DESCRIPTIONS: dict[str, str] = {
    Case.Pick.MODEL: "Picked by the model",
    Case.Pick.RANDOM: "Drawn at random",
    Case.Pick.LIGHTER_MIX: "Drawn for a lighter mix",
}


class Event(NamedTuple):
    at: datetime
    what: str
    label: str = ""
    words: str = ""


def history(case: Case) -> list[Event]:
    return sorted(_events(case), key=lambda event: event.at)


def _events(case: Case) -> Iterator[Event]:
    assignments = case.assignments.select_related("member__user").prefetch_related("votes")
    for turn, assignment in enumerate(assignments.order_by("pk")):
        who, round = assignment.member.user.username, assignment.round
        if turn == 0:
            how = PICK_DESCRIPTIONS[case.picked_by]
            if case.picked_by == Case.Pick.MODEL and not case.is_draw:
                how += ", but not as the likeliest"
            yield Event(assignment.created_at, how + (", for two votes" if case.is_overlap else ""))
        if assignment.state != Assignment.State.VOTED:
            result = "has not seen it" if assignment.is_prefetched else "has not voted"
            if assignment.state == Assignment.State.SKIPPED:
                result = "skipped it"
            yield Event(assignment.created_at, f"Given in round {round} to {who}, who {result}")
        for vote in assignment.votes.all():
            standing = "" if vote.standing == Vote.Standing.COUNTED else f", {vote.standing}"
            yield Event(
                vote.created_at,
                f"{who}, round {round}{standing}{_ticks(vote)}",
                vote.label,
                vote.note,
            )
    for ruling in case.rulings.select_related("expert__user"):
        what = f"Ruled by {ruling.expert.user.username}" + ", superseded" * ruling.is_superseded
        yield Event(ruling.created_at, what + _ticks(ruling), ruling.label, ruling.reason)


def _ticks(answer: Vote | Ruling) -> str:
    names = [name for name, is_ticked in (answer.subcategories or {}).items() if is_ticked]
    return f" ({', '.join(names)})" if names else ""
