"""Asking for a detector or a scoring, and sending flagged tweets to be labelled."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotator.accounts.models import User
from annotator.core.errors import Conflict, Refused
from annotator.corpus.models import Import, Tweet
from annotator.corpus.options import Options
from annotator.corpus.services import start_import
from annotator.corpus.uploads import check_uploads, delete_files, storing_files
from annotator.detection.applying import Aim
from annotator.detection.evidence import evidence_of
from annotator.detection.models import DetectorVersion, Scoring
from annotator.detection.selectors import KEPT_VERSIONS, check_has_weights, fitted_version
from annotator.exports.formats import TABLE_SUFFIXES
from annotator.jobs.models import Job, Lane
from annotator.jobs.services import MOST_WAITING, cancel, enqueue
from annotator.labeling.models import Flag
from annotator.studies.models import Study
from annotator.studies.selectors import locked_study

FIT = "annotator.detection.tasks.fit"
SCORE = "annotator.detection.tasks.score"
SCORING_LIFETIME = timedelta(days=7)
SCORES = "scores"  # Their folder in the storage.


def request_detector(*, study: Study, embeddings: bool = True) -> DetectorVersion:
    """The latest version if nothing has changed since, or else one whose job is to fit it."""
    digest = _digest(study, embeddings)
    with transaction.atomic():
        return _up_to_date(study, digest, embeddings) or _next_version(
            enqueue(study=study, task=FIT, lane=Lane.BULK), digest, embeddings
        )


def start_scoring(
    *,
    study: Study,
    author: User | None,
    files: Sequence[File],
    options: Options,
    aim: Aim,
    suffix: str,
    version: int | None = None,
    embeddings: bool = True,
) -> Scoring:
    """Without a `version`, by a detector that has learned from all the labels so far."""
    if suffix not in TABLE_SUFFIXES:
        raise Refused(f"The result's name must end in one of {', '.join(TABLE_SUFFIXES)}.")
    if chosen := None if version is None else fitted_version(study, version):
        check_has_weights(chosen)
    digest = "" if chosen else _digest(study, embeddings)
    check_uploads(files, options)
    with storing_files(files, study.pk) as stored, transaction.atomic():
        detector = chosen or _up_to_date(study, digest, embeddings)
        job = enqueue(study=study, task=SCORE, lane=Lane.BULK, limit=MOST_WAITING)
        return study.scorings.create(
            job=job,
            detector=detector or _next_version(job, digest, embeddings),
            author=author,
            files=stored,
            options=asdict(options),
            aim=asdict(aim),
            suffix=suffix,
        )


def _digest(study: Study, embeddings: bool) -> str:
    evidence = evidence_of(study)
    evidence.check_enough()
    return evidence.digest(with_embeddings=embeddings)


def _up_to_date(study: Study, digest: str, embeddings: bool) -> DetectorVersion | None:
    """One that is fitted, or is about to be."""
    versions = locked_study(study.pk).detectors.order_by("version")
    if pk := versions.values_list("pk", flat=True).last():
        _hand_on_fit(pk)
    latest = versions.select_related("job").last()
    if latest and not latest.card and not latest.job.is_finished:
        is_due = latest.job.state == Job.State.QUEUED or latest.digest == digest
        return latest if is_due and latest.wants_embeddings == embeddings else None
    return latest if latest and latest.card and latest.digest == digest else None


def _next_version(job: Job, digest: str, embeddings: bool) -> DetectorVersion:
    """A version whose fitting failed gives its number to the next."""
    latest = job.study.detectors.order_by("version").last()
    has_failed = latest and not latest.card and latest.job.is_finished
    number = latest.version + (not has_failed) if latest else 1
    fields = {"job": job, "digest": digest, "wants_embeddings": embeddings}
    return job.study.detectors.update_or_create(version=number, defaults=fields)[0]


def drop_old_weights(study: Study, *, keep: int = KEPT_VERSIONS) -> None:
    for version in study.detectors.exclude(stored_as="").order_by("-version")[keep:]:
        study.detectors.filter(pk=version.pk).update(stored_as="")
        default_storage.delete(version.stored_as)


def delete_scorings(scorings: QuerySet[Scoring]) -> None:
    for scoring in scorings.defer("likeliest").select_related("job"):
        cancel(scoring.job)
        scoring.refresh_from_db(fields=["stored_as"])  # It may have finished just before that.
        delete_files(scoring)
        if scoring.stored_as:
            default_storage.delete(scoring.stored_as)
        scoring.delete()
        _hand_on_fit(scoring.detector_id)


def _hand_on_fit(pk: int) -> None:
    """A scoring that still waits for the version will fit it, so its number is not free."""
    waiting = Scoring.objects.filter(detector=pk, job__state__in=Job.UNFINISHED).order_by("pk")
    if heir := waiting.values_list("job", flat=True).first():
        unfitted = DetectorVersion.objects.filter(pk=pk, card__isnull=True)
        unfitted.exclude(job__state__in=Job.UNFINISHED).update(job=heir)


def delete_expired_scorings() -> None:
    delete_scorings(Scoring.objects.filter(created_at__lt=timezone.now() - SCORING_LIFETIME))


def send_to_queue(*, scoring: Scoring, count: int | None = None) -> Job:
    """Import the likeliest flagged tweets, to be labelled before any other."""
    if not scoring.likeliest:
        raise Conflict("No tweet is flagged, so there is nothing to send.")
    lines = "".join(row["line"] + "\n" for row in scoring.likeliest[:count])
    file = ContentFile(lines.encode(), f"Flagged by detector {scoring.detector.version}.jsonl")
    named = Options(id_column="id", text_column="text")
    job = start_import(study=scoring.study, files=[file], options=named, is_flagged=True)
    Scoring.objects.filter(pk=scoring.pk).update(queued=scoring.study.imports.get(job=job))
    return job


def drop_withdrawn_flags(study_id: int) -> None:
    """A tweet that the study had before it was flagged outlives the import that flagged it."""
    flagged = Import.objects.filter(study=study_id, is_flagged=True)
    if flagged.filter(is_withdrawn=True).exists():
        live = flagged.filter(is_withdrawn=False)
        held = Tweet.objects.filter(Q(origin__in=live) | Q(repeats__origin__in=live))
        originals = held.exclude(duplicate_of=None).values("duplicate_of")
        flags = Flag.objects.filter(study=study_id)
        flags.exclude(tweet__in=held).exclude(tweet__in=originals).delete()
