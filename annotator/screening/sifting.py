"""The slow steps, a batch at a time: the search index, then language and negativity."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import Count

from annotator.core.database import update_rows
from annotator.corpus import search
from annotator.corpus.models import Import, Screening, Step, Tweet
from annotator.corpus.selectors import in_batches, ready_imports, screening_of
from annotator.corpus.services import note_change
from annotator.jobs.models import Job
from annotator.jobs.services import report
from annotator.labeling.models import Suggestion
from annotator.screening.negativity import Test, negativity_test
from annotator.screening.protection import protected
from annotator.studies.selectors import locked_study
from modeling.text.language import UNDETERMINED, detect_language

FIELDS = ["text", "translation", "language", "set_aside"]


def index_and_sift(job: Job) -> Iterator[None]:
    origins = ready_imports(job.study).order_by("pk")
    for origin in origins.exclude(indexed_to=None):
        yield from _index(job, origin)
    screening = screening_of(job.study)
    for origin in origins.exclude(sifted_to=None):
        yield from _sift(job, origin, screening)


def sift_import(job: Job, origin: Import) -> None:
    """Apply the language and negativity filters to all of `origin` within `job`."""
    for _ in _sift(job, origin, screening_of(job.study)):
        pass


def _index(job: Job, origin: Import) -> Iterator[None]:
    cursor = Import.objects.filter(pk=origin.pk)
    for batch in in_batches(origin.tweets.all(), *FIELDS[:2], after=origin.indexed_to or 0):
        entries = search.entries_for(batch)
        with transaction.atomic():
            report(job)
            search.store(entries)
            cursor.update(indexed_to=batch[-1][0])
        yield
    cursor.update(indexed_to=None)


def _sift(job: Job, origin: Import, screening: Screening) -> Iterator[None]:
    passes = negativity_test(screening.negativity, screening.dictionary)
    for batch in in_batches(origin.tweets.all(), *FIELDS, after=origin.sifted_to or 0):
        languages, steps = _judge(batch, screening.languages, passes)
        with transaction.atomic():  # Apart, since votes wait while the next holds the study's lock.
            report(job)
            update_rows(Tweet, ["language"], languages)
        with transaction.atomic():
            if not _is_still_wanted(job, screening):
                return
            _set_aside(job, steps, before={pk: step for pk, *_, step in batch})
            Import.objects.filter(pk=origin.pk).update(sifted_to=batch[-1][0])
        yield
    counts = dict(
        origin.tweets.filter(duplicate_of=None).values_list("language").annotate(Count("pk"))
    )
    with transaction.atomic():
        if _is_still_wanted(job, screening):
            Import.objects.filter(pk=origin.pk).update(sifted_to=None, languages=counts)


def _judge(
    batch: list[Any], kept: list[str], passes: Test
) -> tuple[list[tuple[str, int]], dict[int, str]]:
    """The languages that were found, and the step that stops each tweet that is or was stopped."""
    languages, steps = [], {}
    for pk, text, translation, language, step in batch:
        if not language:
            language = detect_language(text)
            languages.append((language, pk))
        if step in (Step.COPY, Step.NEAR_COPY):
            continue
        if kept and language not in (*kept, UNDETERMINED):
            steps[pk] = Step.LANGUAGE.value
        elif not passes(text, translation, language):
            steps[pk] = Step.NEGATIVITY.value
        elif step:
            steps[pk] = ""
    return languages, steps


def _is_still_wanted(job: Job, screening: Screening) -> bool:
    """A change of settings starts the sifting again, in another job."""
    report(job)
    locked_study(job.study_id)
    return Screening.objects.filter(pk=screening.pk, changed_at=screening.changed_at).exists()


def _set_aside(job: Job, steps: dict[int, str], *, before: dict[int, str]) -> None:
    steps |= dict.fromkeys(protected(list(steps), by_imported_votes=True), "")
    if changes := {pk: step for pk, step in steps.items() if step != before[pk]}:
        update_rows(Tweet, ["set_aside"], [(step, pk) for pk, step in changes.items()])
        Suggestion.objects.filter(tweet__in=changes).delete()
        note_change(job.study, returns_tweets=not all(changes.values()))
