"""Experts' rulings, on tweets that are disputed, stuck, doubted by the model, or have a note."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.core.errors import Conflict, Refused
from annotator.labeling.items import follow_ruling
from annotator.labeling.models import Assignment, Case, Opinion, Ruling
from annotator.labeling.outcome import SURE, Status
from annotator.labeling.selectors import current_case, get_noted_cases, stuck_cases
from annotator.labeling.settling import settle
from annotator.labeling.turns import take_turn
from annotator.studies.models import Member, Role
from annotator.studies.selectors import current_codebook
from annotator.studies.subcategories import answers


@transaction.atomic
def rule(
    *, expert: Member, case: Case, label: str, reason: str, subcategories: list[str] | None = None
) -> Ruling:
    """Store the ruling once, however often it is sent."""
    expert = take_turn(expert, Role.EXPERT)
    case = current_case(case.pk)
    verdict = _verdict(expert, label, reason, subcategories)
    if repeated := make_way(case.rulings.all(), expert=expert, **verdict):
        return repeated
    if not _is_open_to_ruling(case):
        raise Conflict("This tweet is not disputed or stuck now, so it needs no ruling.")
    return _record(expert, case, verdict)


def _verdict(expert: Member, label: str, reason: str, ticked: list[str] | None) -> dict[str, Any]:
    if label not in SURE:
        raise Refused("A ruling is positive or negative.")
    offered = current_codebook(expert.study).subcategories
    return {"label": label, "reason": reason, "subcategories": answers(offered, label, ticked)}


def _is_open_to_ruling(case: Case) -> bool:
    if case.split_subcategories:
        return True
    if case.status == Status.AGREED:  # Also if the doubt has lapsed while the expert was reading.
        is_doubted = Opinion.objects.filter(case=case, doubted=case.label).exists()
        return is_doubted or get_noted_cases(case.study).filter(pk=case.pk).exists()
    return case.status == Status.DISPUTED or stuck_cases(case.study).filter(pk=case.pk).exists()


@transaction.atomic
def correct_ruling(
    *,
    expert: Member,
    ruling: Ruling,
    label: str,
    reason: str,
    subcategories: list[str] | None = None,
) -> Ruling:
    """Supersede the ruling, which stays in the history."""
    expert = take_turn(expert, Role.EXPERT)
    case = current_case(ruling.case_id)
    verdict = _verdict(expert, label, reason, subcategories)
    if subcategories is None and label == ruling.label:
        verdict["subcategories"] = ruling.subcategories
    repeated = make_way(case.rulings.all(), expert=expert, corrects=ruling.pk, **verdict)
    if repeated:
        return repeated
    correction = _record(expert, case, verdict)
    follow_ruling(superseded=ruling, correction=correction)
    return correction


def make_way(
    rulings: QuerySet[Any], *, expert: Member, corrects: int | None = None, **verdict: Any
) -> Any:
    """Supersede the ruling that is being corrected. If this one only repeats it, return it."""
    standing = rulings.filter(is_superseded=False).first()
    if standing is None:
        return None
    is_same = all(getattr(standing, field) == value for field, value in verdict.items())
    if is_same and (corrects or standing.expert == expert):
        return standing
    if not corrects:
        raise Conflict(
            f"{standing.expert.user.username} has ruled this {standing.label} already. "
            "To change that, correct the ruling."
        )
    if standing.pk != corrects:
        raise Conflict("This ruling has been corrected since you read it.")
    rulings.filter(pk=corrects).update(is_superseded=True)
    return None


def _record(expert: Member, case: Case, verdict: dict[str, Any]) -> Ruling:
    ruling = case.rulings.create(
        expert=expert,
        **verdict,
        expert_voted=expert.assignments.filter(case=case, state=Assignment.State.VOTED).exists(),
        codebook_version=expert.study.codebook_version,
    )
    # Not by the tweet's own id, which its voters know.
    verb = "Corrected the ruling" if case.rulings.filter(is_superseded=True).exists() else "Ruled"
    record(Topic.RULINGS, case.study_id, f"{verb} on dispute {case.pk}")
    settle(case)
    if split := case.split_subcategories:
        raise Refused(f"The votes differ on {min(split)}, so give the ruling's sub-categories.")
    return ruling
