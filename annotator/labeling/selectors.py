from collections import defaultdict
from collections.abc import Iterable
from typing import cast

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from annotator.accounts.models import User
from annotator.core import prepared
from annotator.core.errors import NotFound
from annotator.corpus.selectors import HAS_IMPORTED_LABEL, ready_imports
from annotator.labeling.models import ROLE_IN_ROUND, Assignment, Case, Place, Ruling, Vote
from annotator.labeling.outcome import Status
from annotator.studies.models import Member, Study
from annotator.studies.selectors import current_members

TO_BE_STARTED = Q(~HAS_IMPORTED_LABEL, set_aside="", case=None)  # For filtering tweets.


def assignment_of(*, user: User, pk: int) -> Assignment:
    if 0 < pk < 2**63 and (assignment := prepared.first(_own_assignment(user, pk))):
        return assignment
    raise NotFound(f"Assignment {pk} is not one of yours, or its tweet has left the queue.")


@prepared.select
def _own_assignment(user: User, pk: int) -> QuerySet[Assignment]:
    return Assignment.objects.select_related("member").filter(pk=pk, member__user=user)


def case_and_member(*, user: User, pk: int) -> tuple[Case, Member]:
    case = Case.objects.filter(pk=pk).first() if 0 < pk < 2**63 else None
    if case and (member := current_members().filter(user=user, study=case.study_id).first()):
        return case, member
    raise NotFound(f"There is no dispute {pk} in your studies.")


def current_case(pk: int) -> Case:
    """Read again after a wait for the study's lock, in which its tweet may have been erased."""
    if case := Case.objects.filter(pk=pk).first():
        return case
    raise NotFound("This tweet has been withdrawn from the study.")


def ruling_and_member(*, user: User, pk: int) -> tuple[Ruling, Member]:
    ruling = Ruling.objects.filter(pk=pk).first()
    if ruling and (
        member := current_members().filter(user=user, study=ruling.case.study_id).first()
    ):
        return ruling, member
    raise NotFound(f"There is no ruling {pk} in your studies.")


def has_unstarted(study: Study) -> bool:
    return any(
        origin.tweets.filter(TO_BE_STARTED, random_key__gte=origin.sampled_to).exists()
        for origin in ready_imports(study)
    )


def has_model_picks(study: Study) -> bool:
    """Return whether the model has shaped the sample, by picking tweets or by a lighter mix."""
    return study.cases.exclude(picked_by=Case.Pick.RANDOM).exists()


def counted_votes(study: Study) -> QuerySet[Vote]:
    return Vote.objects.filter(assignment__member__study=study, standing=Vote.Standing.COUNTED)


def get_votes_counted_for_voter(member: Member) -> QuerySet[Vote]:
    return Vote.objects.filter(Vote.COUNTED_FOR_VOTER, assignment__member=member)


def votes_by_case(cases: Iterable[Case]) -> dict[int, list[Vote]]:
    """Every vote on these cases, whatever its standing, in the order cast."""
    votes = Vote.objects.filter(assignment__case__in=cases).order_by("pk")
    by_case = defaultdict(list)
    for vote in votes.select_related("assignment__member__user"):
        by_case[cast(int, vote.assignment.case_id)].append(vote)
    return by_case


def disputes(study: Study) -> QuerySet[Case]:
    """Where only sub-categories differ, the label stands and they alone are disputed."""
    is_split = Q(status=Status.AGREED, label=1, split_subcategories__isnull=False)
    return study.cases.filter(Q(status=Status.DISPUTED) | is_split)


def standing_rulings(study: Study) -> QuerySet[Ruling]:
    return Ruling.objects.filter(expert__study=study, is_superseded=False)


def doubted_cases(study: Study) -> QuerySet[Case]:
    """Agreed labels that a model which had not seen them thinks are wrong."""
    return study.cases.filter(
        status=Status.AGREED, opinion__doubt__gt=0, opinion__doubted=F("label")
    )


def get_noted_cases(study: Study) -> QuerySet[Case]:
    """Return the agreed cases that have a vote with a note for the expert."""
    noted_votes = Vote.objects.filter(standing__in=Vote.LIVE, assignment__case=OuterRef("pk"))
    return study.cases.filter(Exists(noted_votes.exclude(note="")), status=Status.AGREED)


def stuck_cases(study: Study) -> QuerySet[Case]:
    """Cases that are owed a vote which no current member may give."""
    return study.cases.filter(pk__in=_stuck_places(study).values("case"))


def _stuck_places(study: Study) -> QuerySet[Place]:
    no_taker = Q()
    for round in ROLE_IN_ROUND:
        spent = Assignment.spent_in(round).filter(
            case=OuterRef(OuterRef("case")), member=OuterRef("pk")
        )
        no_taker |= Q(~Exists(_voters(study, round).filter(~Exists(spent))), round=round)
    # A decoy's label is agreed, whether or not it is ever reviewed.
    return study.places.filter(no_taker, is_filled=False, decoys_owed__gte=0)


def _voters(study: Study, round: int) -> QuerySet[Member]:
    return study.members.filter(**{f"is_{ROLE_IN_ROUND[round]}": True})


def why_stuck(study: Study, cases: Iterable[Case]) -> dict[int, str]:
    staffed = {round for round in ROLE_IN_ROUND if _voters(study, round).exists()}
    skips = Assignment.objects.filter(case__in=cases, state=Assignment.State.SKIPPED)
    skipped = set(skips.values_list("case", "round"))
    reasons = {}
    for case_id, round in _stuck_places(study).filter(case__in=cases).values_list("case", "round"):
        role = ROLE_IN_ROUND[round]
        if round not in staffed:
            reasons[case_id] = f"The study has no {role}."
        elif (case_id, round) in skipped:
            reasons[case_id] = f"Every {role} who could take it has skipped it."
        elif round == 1:
            reasons[case_id] = "It needs a vote from another annotator, and there is none."
        else:
            reasons[case_id] = "Every reviewer has had it already, in round 1."
    return reasons
