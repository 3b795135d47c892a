"""The job that fills in missing translations, with one source language per request."""

import html
from collections import Counter, defaultdict
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q

from annotator.core.database import update_rows
from annotator.core.errors import Refused
from annotator.corpus import search
from annotator.corpus.mapping.languages import language_code
from annotator.corpus.models import Import, Tweet
from annotator.corpus.selectors import in_batches, ready_imports, screening_of
from annotator.jobs.models import Job
from annotator.jobs.services import report
from annotator.screening.libretranslate import LibreTranslateClient
from annotator.screening.models import (
    TRANSLATED_STEPS,
    TranslationRun,
    TranslationServer,
    UnverifiedTranslation,
)
from annotator.screening.services import sift_again
from annotator.screening.sifting import index_and_sift
from annotator.screening.translation_provenance import SourceText, find_machine_translations
from modeling.text.language import UNDETERMINED

BATCH_SIZE = 10


def translate_study(job: Job) -> Iterator[None]:
    """Translate from the run's cursors onwards, yielding after each stored batch."""
    server = TranslationServer.objects.first()
    if server is None:
        raise Refused("The administrator has not named a translation server.")
    run, _ = TranslationRun.objects.get_or_create(study=job.study)
    target = screening_of(job.study).translate_into
    client = LibreTranslateClient(server, target)
    yield from index_and_sift(job)  # Languages must be known first.
    for origin in ready_imports(job.study).order_by("pk"):
        for batch in _get_batches(origin, run, target):
            translations = _translate_batch(client, origin, batch, run)
            run.cursors[str(origin.pk)] = batch[-1].pk
            if not _store_batch(job, run, batch, translations):
                return
            yield
    sift_again(job.study)


def _get_batches(origin: Import, run: TranslationRun, target: str) -> Iterator[list[SourceText]]:
    """Yield the tweets after the cursor that lack a translation or have an unverified one."""
    is_due = Q(translation="")
    if run.verifies_translations:
        is_due |= Q(unverified_translation__target=target)
    excluded_languages = [target, language_code(target), UNDETERMINED, ""]
    tweets = origin.tweets.filter(is_due, set_aside__in=TRANSLATED_STEPS)
    tweets = tweets.exclude(language__in=excluded_languages)
    cursor = run.cursors.get(str(origin.pk), 0)
    for rows in in_batches(tweets, *SourceText._fields[1:], after=cursor, size=BATCH_SIZE):
        yield [SourceText(*row) for row in rows]


def _translate_batch(
    client: LibreTranslateClient, origin: Import, batch: list[SourceText], run: TranslationRun
) -> dict[int, str]:
    """Return the translations to store by primary key, and count skipped tweets in `run`."""
    by_language = defaultdict(list)
    for tweet in batch:
        by_language[tweet.language].append(tweet)
    results: dict[int, str] = {}
    for language, tweets in by_language.items():
        if client.supports(language):
            texts = [html.unescape(tweet.text) for tweet in tweets]
            for tweet, result in zip(tweets, client.translate(texts, language), strict=True):
                if result is not None:
                    results[tweet.pk] = result or tweet.text

    differing = [tweet for tweet in batch if tweet.translation not in ("", results.get(tweet.pk))]
    machine_translated = find_machine_translations(client, origin, differing)
    run.kept_count += len(differing) - len(machine_translated)
    writable = [tweet for tweet in batch if not tweet.translation or tweet.pk in machine_translated]
    skipped = [tweet.language for tweet in writable if tweet.pk not in results]
    unsupported = [language for language in skipped if not client.supports(language)]
    run.unsupported_counts = dict(Counter(run.unsupported_counts) + Counter(unsupported))
    run.rejected_count += len(skipped) - len(unsupported)
    return {tweet.pk: results.get(tweet.pk, "") for tweet in writable}


@transaction.atomic
def _store_batch(
    job: Job, run: TranslationRun, batch: list[SourceText], translations: dict[int, str]
) -> bool:
    """Store `translations` and `run`. Return False if a newer request has replaced `run`."""
    report(job)
    if not TranslationRun.objects.filter(pk=run.pk).select_for_update().first():
        return False
    run.save()
    rows = [
        (tweet.pk, tweet.text, translations[tweet.pk])
        for tweet in batch
        if tweet.pk in translations
    ]
    update_rows(Tweet, ["translation"], [(translation, pk) for pk, _, translation in rows])
    search.store(search.entries_for(rows))
    UnverifiedTranslation.objects.filter(tweet__in=[tweet.pk for tweet in batch]).delete()
    return True
