"""What a member should do next, and a researcher's way from an empty study to the export."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse

from annotator.corpus.models import Screening
from annotator.corpus.selectors import has_tweets, screening_of
from annotator.labeling.queue import is_owed_work
from annotator.labeling.selectors import (
    counted_votes,
    disputes,
    get_votes_counted_for_voter,
    has_unstarted,
    stuck_cases,
)
from annotator.labeling.training import must_train
from annotator.lexicons.selectors import disputed_terms
from annotator.lexicons.uppercase import MARKS
from annotator.studies.models import Member, Review, Study
from annotator.studies.selectors import unfilled_roles


class Step(NamedTuple):
    title: str
    why: str
    href: str
    is_done: bool = False
    is_optional: bool = False


def next_step(member: Member) -> Step:
    study = member.study

    def step(title: str, why: str, page: str, *arguments: int) -> Step:
        return Step(title, why, reverse(page, args=[study.slug, *arguments]))

    def has_work(round: int) -> bool:
        return member.leases.filter(round=round).exists() or is_owed_work(member, round)

    if not has_tweets(study):
        if member.is_researcher:
            return step("Import tweets", "Bring the file that you have.", "imports")
        return step("Read the codebook", "The study has no tweets yet.", "codebook")
    if must_train(member):
        return step("Take the training", "A short training comes before the tweets.", "training")
    if member.is_expert and (waiting := disputes(study).count()):
        why = f"{waiting:,} tweet{pluralize(waiting, ' waits,s wait')} for an expert."
        return step("Rule on disputes", why, "disputes")
    if member.is_expert and (waiting := disputed_terms(study).count()):
        why = f"The judges differ on {waiting:,} name{pluralize(waiting)}."
        return step("Rule on names", why, "term-disputes")
    if member.is_reviewer and has_work(2):
        return step("Review tweets", "Some tweets wait for a second opinion.", "desk", 2)
    if member.is_annotator and (has_work(1) or has_unstarted(study)):
        return step("Label tweets", "The codebook is beside you as you go.", "desk", 1)
    if member.is_expert and stuck_cases(study).exists():
        return step(
            "Rule on stuck tweets", "Some tweets have no one left to vote on them.", "stuck"
        )
    if member.is_researcher:
        to_do = [it for it in checklist(study) if not it.is_done and not it.is_optional]
        return to_do[0] if to_do else step("Read the reports", "All is exported.", "agreement")
    if member.is_expert:
        return step("Write training items", "No tweet needs a ruling now.", "items")
    if not get_votes_counted_for_voter(member).exists():
        return step("Read the codebook", "No tweet is waiting for you yet.", "codebook")
    return step("Look back over your votes", "Nothing is waiting for you now.", "own-votes")


def checklist(study: Study) -> list[Step]:
    def step(title: str, why: str, page: str, is_done: bool, is_optional: bool = False) -> Step:
        return Step(title, why, reverse(page, args=[study.slug]), is_done, is_optional)

    unfilled = " and no ".join(unfilled_roles(study))
    has_votes, is_exported = counted_votes(study).exists(), bool(study.exported_at)
    screening = screening_of(study)
    owed = study.places.filter(is_filled=False, decoys_owed__gte=0)
    reviewing = step(
        "Have the positives reviewed",
        "Reviewers read the yeses again in round 2.",
        "team",
        has_votes and not owed.filter(round=2).exists(),
    )
    training = step(
        "Write a training set",
        "Newcomers can be asked to pass it.",
        "items",
        study.items.exists(),
        is_optional=True,
    )
    return [
        step("Import tweets", "Bring the file that you have.", "imports", has_tweets(study)),
        step(
            "Screen the tweets",
            "Before anyone labels, set aside other languages, or tweets with no negativity.",
            "funnel",
            bool(screening.languages) or screening.negativity != Screening.Negativity.OFF,
            is_optional=True,
        ),
        step(
            "Check the codebook",
            "Make the question and the examples your own.",
            "codebook",
            study.codebook_version > 1 or has_votes,
        ),
        step(
            "Invite your team",
            f"The study has no {unfilled}." if unfilled else "Every role is filled.",
            "team",
            not unfilled,
        ),
        *[training] * (bool(unfilled) or study.members.count() > 1),
        step(
            "Judge group names",
            "Annotators do this. The names become cues for the model.",
            "terms",
            study.terms.exclude(started_at=None).exists(),
            is_optional=True,
        ),
        step(
            "Mark words in capitals",
            "Abbreviations should not count as shouting.",
            "uppercase",
            study.list_versions.filter(kind__in=MARKS).exclude(author=None).exists(),
            is_optional=True,
        ),
        step(
            "Follow round 1",
            "The progress page says when you can stop.",
            "progress",
            has_votes and (is_exported or not has_unstarted(study)),
        ),
        *[reviewing] * (study.review != Review.NONE),
        step(
            "Settle the disputes",
            "Experts rule where the votes differ.",
            "disputes",
            has_votes and not disputes(study).exists(),
        ),
        step(
            "Run the experiments",
            "They make the paper's tables and figures from your labels.",
            "experiments",
            study.experiments.exists(),
            is_optional=True,
        ),
        step("Export the labels", "The export holds every vote and ruling.", "export", is_exported),
    ]
