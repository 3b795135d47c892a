"""Going through the training set. Nothing here counts in labels or kappa."""

import random
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from annotator.core.errors import NotAllowed
from annotator.labeling.items import items_of
from annotator.labeling.models import Assignment, Item, TrainingAnswer
from annotator.studies.models import Member


@dataclass(frozen=True)
class Attempt:
    answers: list[TrainingAnswer]
    left: list[Item]

    @property
    def size(self) -> int:
        return len(self.answers) + len(self.left)

    @property
    def right(self) -> int:
        return sum(answer.is_right for answer in self.answers)

    def passes(self, mark: float) -> bool:
        return bool(self.answers) and not self.left and self.right >= round(mark * self.size, 6)


def current_attempt(member: Member) -> Attempt:
    answers = member.training_answers.filter(attempt=member.training_attempt)
    answered = list(answers.filter(item__is_retired=False).select_related("item").order_by("pk"))
    items = list(items_of(member.study, Item.Use.TRAINING))
    # So that a second attempt cannot be answered by heart.
    random.Random(f"{member.pk} {member.training_attempt}").shuffle(items)
    done = {answer.item_id for answer in answered}
    return Attempt(answered, [it for it in items if it.pk not in done])


def must_train(member: Member) -> bool:
    """A newcomer is one who has not voted yet. Those who can read the answers are not asked."""
    study = member.study
    if not study.pass_mark or member.has_passed or member.sees_votes:
        return False
    if member.assignments.filter(state=Assignment.State.VOTED).exists():
        return False
    attempt = current_attempt(member)  # The mark or the items may have changed since they ended.
    return bool(items_of(study, Item.Use.TRAINING)) and not attempt.passes(study.pass_mark)


def require_training(member: Member) -> None:
    if must_train(member):
        raise NotAllowed("This study asks you to pass its training first, in a browser.")


@transaction.atomic
def answer_item(*, member: Member, item: Item, label: str) -> TrainingAnswer:
    """The first answer of an attempt stands, since its feedback gives the right one away."""
    answer, _ = member.training_answers.get_or_create(
        attempt=member.training_attempt, item=item, defaults={"label": label}
    )
    if current_attempt(member).passes(member.study.pass_mark or 1):
        Member.objects.filter(pk=member.pk).update(has_passed=True)
    return answer


def start_again(member: Member) -> None:
    last = member.training_answers.aggregate(last=Max("attempt", default=0))["last"]
    Member.objects.filter(pk=member.pk).update(training_attempt=last + 1)
