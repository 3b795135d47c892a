"""Votes, skips and corrections."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.core import prepared
from annotator.core.errors import Conflict, NotFound, Refused
from annotator.labeling.models import Assignment, Case, Place, Vote
from annotator.labeling.outcome import Status
from annotator.labeling.queue import free_places, mark_displayed, release, serve
from annotator.labeling.settling import settle
from annotator.labeling.signals import votes_voided
from annotator.labeling.training import require_training
from annotator.labeling.turns import in_turn
from annotator.studies.models import Member
from annotator.studies.selectors import locked_study
from annotator.studies.subcategories import answers

FILLED = {"leased_to": None, "is_filled": True}


@dataclass(frozen=True)
class Ballot:
    label: str
    note: str | None = None  # Without it, a correction keeps the note.
    seconds: float | None = None  # Without it, the time since the tweet was handed out.
    subcategories: list[str] | None = None  # Those ticked. Without it, they were not asked.
    codebook_version: int | None = None  # The one on show, if the vote has had to wait.
    request_id: str = ""  # With it, a stale repeat cannot undo a later correction.

    def was_stored(self, assignment: Assignment) -> bool:
        return (
            bool(self.request_id) and assignment.votes.filter(request_id=self.request_id).exists()
        )

    def repeats(self, vote: Vote) -> bool:
        if self.was_stored(vote.assignment):
            return True
        ticked = {name for name, answer in (vote.subcategories or {}).items() if answer}
        is_same = self.subcategories is None or set(self.subcategories) == ticked
        return is_same and self.label == vote.label and self.note in (None, vote.note)


class NextOptions(NamedTuple):
    """How the client goes on after an answer."""

    take_next: bool = True  # Whether to lease and return the next assignment.
    displayed_id: int | None = None  # A prefetched assignment that it now displays.


class AnswerResult(NamedTuple):
    vote: Vote | None  # The assignment's latest vote. None after a skip.
    next_assignment: Assignment | None


TAKE_NEXT = NextOptions()


def cast_vote(
    *, assignment: Assignment, ballot: Ballot, next_options: NextOptions = TAKE_NEXT
) -> AnswerResult:
    """Store the vote once, however often or late it is sent."""
    return _answer(assignment, lambda fresh: _cast(fresh, ballot), next_options)


def skip(*, assignment: Assignment, next_options: NextOptions = TAKE_NEXT) -> AnswerResult:
    """Leave the tweet to someone else."""
    return _answer(assignment, _skip, next_options)


def correct_vote(
    *, assignment: Assignment, ballot: Ballot, next_options: NextOptions = TAKE_NEXT
) -> AnswerResult:
    """Supersede the vote, which stays in the history."""
    return _answer(assignment, lambda fresh: _correct(fresh, ballot), next_options)


def correct_note(
    *, assignment: Assignment, note: str, request_id: str, next_options: NextOptions = TAKE_NEXT
) -> AnswerResult:
    """Supersede the vote with one that differs only in its note."""

    def store(fresh: Assignment) -> Vote:
        vote = _get_live_vote(fresh)
        ballot = Ballot(
            vote.label, note, codebook_version=vote.codebook_version, request_id=request_id
        )
        return _correct(fresh, ballot)

    return _answer(assignment, store, next_options)


def _answer(
    assignment: Assignment, store: Callable[[Assignment], Vote | None], next_options: NextOptions
) -> AnswerResult:
    vote = None

    def answer(member: Member) -> None:
        nonlocal vote
        require_training(member)
        case = prepared.first(_locked_case(assignment.case_id))
        if not (fresh := prepared.first(_assignment(assignment.pk))):
            raise NotFound("This tweet has been withdrawn from the study.")
        fresh.member, fresh.case = member, case
        vote = store(fresh)
        if next_options.displayed_id:
            mark_displayed(member, next_options.displayed_id)

    round = assignment.round
    claim = (lambda member: serve(member, round)) if next_options.take_next else None
    next_assignment = in_turn(assignment.member, round, claim, answer)
    return AnswerResult(vote, next_assignment)


def _cast(assignment: Assignment, ballot: Ballot) -> Vote:
    if assignment.state == Assignment.State.VOTED:
        if ballot.repeats(vote := assignment.votes.latest("pk")):
            return vote
        raise Conflict("You have voted on this tweet already. Only a correction can change that.")
    standing = Vote.Standing.COUNTED if _fill_place(assignment) else Vote.Standing.SURPLUS
    vote = _record(assignment, ballot, standing)
    assignment.state = Assignment.State.VOTED
    prepared.save(assignment, "state")
    if case := assignment.case:
        settle(case)
        if case.is_overlap:
            _keep_other_place_from(assignment.member, case)
    return vote


def _skip(assignment: Assignment) -> None:
    if assignment.state == Assignment.State.VOTED:
        raise Conflict("You have voted on this tweet, so it cannot be skipped.")
    assignment.state = Assignment.State.SKIPPED
    prepared.save(assignment, "state")
    release(Place.objects.filter(holder=assignment))


def _get_live_vote(assignment: Assignment) -> Vote:
    if vote := assignment.votes.filter(standing__in=Vote.LIVE).first():
        return vote
    raise Conflict("You have no vote on this tweet to correct.")


def _correct(assignment: Assignment, ballot: Ballot) -> Vote:
    vote = _get_live_vote(assignment)
    if not ballot.repeats(vote) or _answers_more(assignment, ballot, vote):
        if assignment.case and assignment.case.status == Status.RULED:
            raise Conflict("An expert has ruled on this tweet, so your vote stands.")
        if assignment.outcome_seen:
            raise Conflict("You have been shown this tweet's outcome, so your vote stands.")
        Vote.objects.filter(pk=vote.pk).update(standing=Vote.Standing.SUPERSEDED)
        note = vote.note if ballot.note is None else ballot.note
        seconds = vote.seconds + (ballot.seconds or 0)
        kept = vote.subcategories if ballot.label == vote.label else None
        vote = _record(assignment, replace(ballot, note=note, seconds=seconds), vote.standing, kept)
        if assignment.case:
            settle(assignment.case)
    return vote


@transaction.atomic
def void_votes(*, member: Member) -> int:
    """Set aside the votes of someone who has left, and reopen the tweets that have no ruling."""
    if locked_study(member.study_id).members.get(pk=member.pk).roles:
        raise Refused("Only the votes of someone who has left the study can be voided.")
    votes = Vote.objects.filter(assignment__member=member, standing__in=Vote.LIVE)
    cases = list(Case.objects.filter(assignments__votes__in=votes))
    voided = votes.update(standing=Vote.Standing.VOID)
    release(Place.objects.filter(holder__member=member))
    for case in cases:
        settle(case)
    record(Topic.MEMBERS, member.study_id, f"Voided the votes of {member.user}: {voided:,}")
    votes_voided.send(sender=Member, member=member)
    return voided


def close_corrections(*, member: Member, cases: list[Case] | None = None) -> None:
    """The member is being shown these cases, or all. Where that tells them news, they are bound."""
    others = Vote.objects.filter(assignment__case=OuterRef("case"))
    has_news = Exists(others.exclude(assignment=OuterRef("pk")))
    is_settled = ~Q(case__status__in=(Status.UNLABELLED, Status.PENDING))
    shown = member.assignments.filter(has_news | is_settled, item=None, outcome_seen=False)
    (shown if cases is None else shown.filter(case__in=cases)).update(outcome_seen=True)


@prepared.select
def _locked_case(pk: int | None) -> QuerySet[Case]:
    """Its lock stands for its places and votes too."""
    return Case.objects.select_for_update(no_key=True).filter(pk=pk)


@prepared.select
def _assignment(pk: int) -> QuerySet[Assignment]:
    return Assignment.objects.filter(pk=pk)


def _fill_place(assignment: Assignment) -> bool:
    """Fill the place that the assignment holds or, if that has gone, a free one."""
    if _fill_held_place(assignment):
        return True
    free = free_places(timezone.now()).filter(case=assignment.case, round=assignment.round)
    return bool(Place.objects.filter(pk__in=free[:1]).update(holder=assignment, **FILLED))


@prepared.update
def _fill_held_place(assignment: Assignment) -> prepared.Change:
    return Place.objects.filter(holder=assignment), FILLED


@prepared.update
def _keep_other_place_from(member: Member, case: Case) -> prepared.Change:
    return Place.objects.filter(case=case, is_filled=False), {"not_for": member}


def _version(assignment: Assignment, ballot: Ballot) -> int:
    latest = assignment.member.study.codebook_version
    return min(ballot.codebook_version or latest, latest)


def _answers(assignment: Assignment, ballot: Ballot) -> dict[str, int] | None:
    codebook = assignment.member.study.codebooks.get(version=_version(assignment, ballot))
    return answers(codebook.subcategories, ballot.label, ballot.subcategories)


def _answers_more(assignment: Assignment, ballot: Ballot, vote: Vote) -> bool:
    """The same ticks can still be a no to a sub-category that the vote was not asked about."""
    if ballot.subcategories is None or ballot.was_stored(assignment):
        return False
    return not set(_answers(assignment, ballot) or ()) <= set(vote.subcategories or ())


def _record(assignment: Assignment, ballot: Ballot, standing: str, kept: Any = None) -> Vote:
    waited = (timezone.now() - assignment.created_at).total_seconds()
    if ballot.subcategories is not None:
        kept = _answers(assignment, ballot)
    vote = Vote(
        assignment=assignment,
        label=ballot.label,
        note=ballot.note or "",
        seconds=waited if ballot.seconds is None else ballot.seconds,
        standing=standing,
        codebook_version=_version(assignment, ballot),
        subcategories=kept,
        request_id=ballot.request_id,
        could_see_votes=assignment.member.sees_votes or assignment.outcome_seen,
    )
    return prepared.insert(vote)
