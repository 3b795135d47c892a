"""Tweets with a known answer: the training set, and the checks that are mixed into the queue."""

import random
import re
from collections import defaultdict

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.core.errors import Conflict, Refused
from annotator.corpus.selectors import tweets_of
from annotator.labeling.models import Item, Ruling, Vote
from annotator.labeling.selectors import current_case
from annotator.studies.models import Member, Study
from annotator.studies.selectors import current_codebook, locked_study
from annotator.studies.services import edit_codebook

MOST_ITEMS = 1000
MOST_EXAMPLES = 200
# The codebook's editor posts every example, at up to 12 bytes a character, in a body of 2.5 MB.
MAX_EXAMPLES_TOTAL_LENGTH = 150_000
CODEBOOK = "codebook"


def items_of(study: Study, use: str) -> QuerySet[Item]:
    return study.items.filter(use=use, is_retired=False).order_by("pk")


def scored_items(study: Study) -> QuerySet[Item]:
    """With how often each was `asked`, and answered `right`: in training, or else as a check."""
    checked = Q(assignments__votes__standing=Vote.Standing.SURPLUS)
    return (
        study.items.filter(is_retired=False)
        .annotate(
            asked=Count("answers") + Count("assignments", filter=checked),
            right=Count("answers", filter=Q(answers__label=F("label")))
            + Count("assignments", filter=checked & Q(assignments__votes__label=F("label"))),
        )
        .order_by("pk")
    )


def get_checks_with_notes(study: Study) -> list[tuple[Item, list[Vote]]]:
    """Return each scored check item, with the votes on it that have a note for the expert."""
    noted_votes = Vote.objects.filter(assignment__item__study=study, standing__in=Vote.LIVE)
    votes_by_item = defaultdict(list)
    for vote in noted_votes.exclude(note="").select_related("assignment__member__user"):
        votes_by_item[vote.assignment.item_id].append(vote)
    checks = scored_items(study).filter(use=Item.Use.CHECK)
    return [(check, votes_by_item[check.pk]) for check in checks]


@transaction.atomic
def add_item(*, study: Study, use: str, text: str, label: str, why: str, **source: object) -> Item:
    study = locked_study(study.pk)
    if study.items.filter(is_retired=False).count() >= MOST_ITEMS:
        raise Refused(f"A study holds up to {MOST_ITEMS:,} training and check items.")
    if twin := study.items.filter(text=text, is_retired=False).first():
        raise Conflict(f"That tweet is a {twin.use} item already.")
    if use == Item.Use.CHECK and any(
        _is_example_of(example, text) for example in current_codebook(study).examples
    ):
        raise Conflict("That tweet is a codebook example, which gives its answer away.")
    source.setdefault("source_id", _plausible_id(study))
    item = study.items.create(use=use, text=text, label=label, why=why, **source)
    _record("Added", item)
    return item


@transaction.atomic
def change_item(*, item: Item, label: str = "", why: str = "") -> None:
    """Its text and use are fixed, since people's answers were to those."""
    answer = {"label": label or F("label"), "why": why or F("why")}
    if Item.objects.filter(pk=item.pk).exclude(**answer).update(**answer):
        _record("Edited", item)


@transaction.atomic
def retire_item(item: Item) -> None:
    if Item.objects.filter(pk=item.pk, is_retired=False).update(is_retired=True):
        _record("Retired", item)


def _record(verb: str, item: Item) -> None:
    record(Topic.SETTINGS, item.study_id, f"{verb} {item.use} item {item.pk}")


def _plausible_id(study: Study) -> str:
    """One like the corpus's, so that it does not mark a check item."""
    like = tweets_of(study).values_list("source_id", flat=True).first() or "1000000"
    made = re.sub(r"(?<=\d)\d(?=\d{0,7}\D*$)", lambda _: str(random.randrange(10)), like)
    while tweets_of(study).filter(study=study, source_id=made).exists():
        made += str(random.randrange(10))
    return made


@transaction.atomic
def promote(*, expert: Member, ruling: Ruling, use: str) -> None:
    """Make a codebook example or an item of the ruling, with its reason as the explanation."""
    study = locked_study(expert.study_id)
    tweet = current_case(ruling.case_id).tweet
    answer = {"text": tweet.text, "label": ruling.label, "why": ruling.reason}
    if use != CODEBOOK:
        add_item(study=study, use=use, **answer, case_id=tweet.pk, source_id=tweet.source_id)
        return
    if items_of(study, Item.Use.CHECK).filter(text=tweet.text).exists():
        raise Conflict("That tweet is a check item, and the codebook would give its answer away.")
    codebook = current_codebook(study)
    examples = [example for example in codebook.examples if not _is_example_of(example, tweet.text)]
    if len(examples) >= MOST_EXAMPLES:
        raise Refused(f"A codebook holds up to {MOST_EXAMPLES} examples.")
    total_length = sum(len(example["text"] + example["why"]) for example in [*examples, answer])
    if total_length > MAX_EXAMPLES_TOTAL_LENGTH:
        raise Refused(
            f"With this tweet, the codebook's examples would have {total_length:,} characters; "
            f"the maximum is {MAX_EXAMPLES_TOTAL_LENGTH:,}. Delete or shorten some first."
        )
    edit_codebook(
        study=study,
        author=expert.user,
        based_on=codebook.version,
        examples=codebook.examples if answer in codebook.examples else [*examples, answer],
    )


def follow_ruling(*, superseded: Ruling, correction: Ruling) -> None:
    """Give the items and codebook examples of a corrected ruling's tweet the new answer.

    An example keeps an explanation that was edited by hand, unless its answer changes.
    """
    case, answer = correction.case, {"label": correction.label, "why": correction.reason}
    case.items.update(**answer)

    def is_outdated(example: dict[str, str]) -> bool:
        has_old_reason = example["why"].split() == superseded.reason.split()
        has_other_label = example["label"] != correction.label
        return _is_example_of(example, case.tweet.text) and (has_other_label or has_old_reason)

    codebook = current_codebook(case.study)
    edit_codebook(
        study=case.study,
        author=correction.expert.user,
        based_on=codebook.version,
        examples=[
            example | answer if is_outdated(example) else example for example in codebook.examples
        ],
    )


def _is_example_of(example: dict[str, str], text: str) -> bool:
    """Ignore whitespace, since the codebook's editor trims texts and changes their line endings."""
    return example["text"].split() == text.split()
