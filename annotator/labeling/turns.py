"""Who may write to a study at the same time."""

from collections.abc import Callable

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet

from annotator.core import prepared
from annotator.core.errors import NotFound
from annotator.core.locks import Lock, is_collision
from annotator.labeling.models import ROLE_IN_ROUND
from annotator.studies.models import Member, Role
from annotator.studies.selectors import require_role


def take_turn(member: Member, role: Role, *, shared: bool = False) -> Member:
    """Wait for the study's other writers, then check the role as it stands now."""
    Lock.STUDY.hold(member.study_id, shared=shared)
    if fresh := prepared.first(_locked_member(member.pk)):
        require_role(fresh, role)
        return fresh
    raise NotFound("The study has been deleted.")


def in_turn[Work](
    member: Member,
    round: int,
    claim: Callable[[Member], Work] | None,
    answer: Callable[[Member], None] | None = None,
) -> Work | None:
    """Call `answer` and then `claim`, where given, in one transaction, and return the claimed work.

    Annotators do so side by side, and pass over the tweets that others have locked. One who
    collides with another, or finds no work that way, tries again alone.
    """

    @transaction.atomic
    def attempt(*, shared: bool) -> Work | None:
        fresh = take_turn(member, ROLE_IN_ROUND[round], shared=shared)
        if answer:
            answer(fresh)
        return claim(fresh) if claim else None

    if round == 1 and connection.features.has_select_for_update:
        try:
            work = attempt(shared=True)
            if work or not claim:
                return work
            answer = None  # It is stored.
        except DatabaseError as error:
            if not is_collision(error):
                raise
    return attempt(shared=False)


@prepared.select
def _locked_member(pk: int) -> QuerySet[Member]:
    members = Member.objects.select_for_update(no_key=True, of=["self"])
    return members.select_related("study").filter(pk=pk)
