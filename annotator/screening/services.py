"""Changing the funnel. The tweets follow in the background."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from annotator.activity.log import record, record_changes
from annotator.activity.models import Topic
from annotator.core.errors import Conflict, Refused
from annotator.corpus.models import Import, Screening, Tweet
from annotator.corpus.selectors import ready_imports, screening_of
from annotator.corpus.services import note_change
from annotator.jobs.services import request_refresh
from annotator.labeling.models import Case, Ruling, Suggestion, Vote
from annotator.screening.models import TranslationRun, TranslationServer
from annotator.studies.models import Study
from annotator.studies.selectors import locked_study

REFOLD = "annotator.screening.tasks.refold"
SIFT = "annotator.screening.tasks.sift"
TRANSLATE = "annotator.screening.tasks.translate"
LANGUAGE_PATTERN = r"^[a-z]{2,3}$"


def screen_import(origin: Import) -> None:
    # Labels for tweets that were here already may bring some back from the funnel.
    has_relabelled = origin.repeats.exists() and origin.votes.exists()
    if has_relabelled:
        origin.study.suggestions.all().delete()
    request_refresh(study_id=origin.study_id, task=REFOLD if has_relabelled else SIFT)


@transaction.atomic
def sift_again(study: Study) -> None:
    locked_study(study.pk)
    Screening.objects.update_or_create(study=study, defaults={"changed_at": timezone.now()})
    study.imports.filter(is_ready=True).update(sifted_to=0)
    request_refresh(study_id=study.pk, task=SIFT)


@transaction.atomic
def configure_screening(*, study: Study, **changes: Any) -> None:
    locked_study(study.pk)
    screening = screening_of(study)
    before = _logged(screening)
    for field, value in changes.items():
        setattr(screening, field, value)
    if screening.negativity == Screening.Negativity.LIWC and not screening.dictionary:
        raise Refused("Choose a LIWC .dic file.")
    screening.save()
    record_changes(Topic.SETTINGS, study.pk, "Changed the funnel", before, _logged(screening))
    if "folding" in changes:
        request_refresh(study_id=study.pk, task=REFOLD)
    else:
        sift_again(study)


def _logged(screening: Screening) -> dict[str, Any]:
    shown = {name: getattr(screening, name) for name in ("folding", "languages", "negativity")}
    return shown | {"dictionary_words": len(screening.dictionary)}


@transaction.atomic
def put_back(tweet: Tweet) -> None:
    """The funnel will not set it aside again."""
    locked_study(tweet.study_id)
    Tweet.objects.filter(pk=tweet.pk).update(is_kept=True, set_aside="", duplicate_of=None)
    note_change(tweet.study, returns_tweets=True)


@transaction.atomic
def withdraw_import(origin: Import) -> None:
    study = locked_study(origin.study_id)
    if study.imports.filter(pk=origin.pk, is_ready=False, is_withdrawn=False).exists():
        raise Conflict("Its tweets are not in the study, so there is nothing to withdraw.")
    if Vote.objects.filter(assignment__case__tweet__origin=origin).exists():
        raise Conflict("People have voted on its tweets, so it cannot be withdrawn.")
    if Ruling.objects.filter(case__tweet__origin=origin).exists():
        raise Conflict("An expert has ruled on one of its tweets, so it cannot be withdrawn.")
    if study.imports.filter(pk=origin.pk, is_ready=True).update(is_ready=False, is_withdrawn=True):
        record(Topic.IMPORTS, study.pk, f"Withdrew import {origin.pk}: {origin.name}")
        Case.objects.filter(study=study, tweet__origin=origin).delete()
        Suggestion.objects.filter(study=study).delete()
        note_change(study, returns_tweets=True)
        _clear_unused_language_filter(study)
        request_refresh(study_id=study.pk, task=REFOLD)


def _clear_unused_language_filter(study: Study) -> None:
    """Clear the language filter if no import remains, so that the next import starts unfiltered."""
    if screening_of(study).languages and not ready_imports(study).exists():
        configure_screening(study=study, languages=[])


@transaction.atomic
def name_translation_server(*, url: str, api_key: str) -> None:
    old = {"url": TranslationServer.objects.values_list("url", flat=True).first() or ""}
    record_changes(Topic.SETTINGS, None, "Changed the translation server", old, {"url": url})
    TranslationServer.objects.all().delete()
    if url:
        TranslationServer.objects.create(url=url, api_key=api_key)


@transaction.atomic
def start_translating(*, study: Study, into: str) -> None:
    if not TranslationServer.objects.exists():
        raise Refused("The administrator has not named a translation server.")
    locked_study(study.pk)
    Screening.objects.update_or_create(study=study, defaults={"translate_into": into})
    TranslationRun.objects.filter(study=study).delete()
    TranslationRun.objects.create(study=study, verifies_translations=True)
    record(Topic.EXPORTS, study.pk, f"Sent the tweets to be translated into {into}")
    request_refresh(study_id=study.pk, task=TRANSLATE)
