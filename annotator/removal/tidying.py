"""Clearing away what has expired, and what killed processes have left."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q
from django.utils import timezone

from annotator.accounts.models import AccountLink
from annotator.core.files import stored_in
from annotator.core.outages import log_fault
from annotator.corpus.models import Import, Tweet
from annotator.corpus.services import DISCARD, discard_stale_drafts
from annotator.corpus.uploads import UPLOADS
from annotator.detection.models import DetectorVersion, Scoring
from annotator.detection.services import delete_expired_scorings
from annotator.exports.models import Export
from annotator.exports.services import clear_away
from annotator.jobs.models import Job
from annotator.jobs.services import request_refresh
from annotator.learning.services import drop_old_versions
from annotator.removal.services import delete_stale_erasure_drafts, resume_deletions
from annotator.studies.models import Invitation, Study

JOB_LIFETIME = timedelta(days=7)
GRACE = timedelta(days=1)  # A file is stored before the row that refers to it.
FOLDERS = [UPLOADS, "exports", "detectors", "scores"]


def tidy() -> None:
    """Several workers may do this at once. A chore that fails does not hold up the rest."""
    for chore in (
        _delete_stray_files,  # First, since it frees room without needing any.
        resume_deletions,
        clear_away,
        delete_expired_scorings,
        discard_stale_drafts,
        delete_stale_erasure_drafts,
        _discard_half_imports,
        drop_old_versions,
        _delete_old_jobs,
        _delete_expired_keys,
    ):
        try:
            chore()
        except Exception as error:
            log_fault(error, "Tidying")


def _delete_stray_files() -> None:
    if not Study.objects.exists():  # It may be the wrong database, or one yet to be restored.
        return
    wanted, cutoff = set(_wanted_files()), timezone.now() - GRACE
    for folder in FOLDERS:
        for name in set(stored_in(folder)) - wanted:
            with suppress(FileNotFoundError):
                if default_storage.get_modified_time(name) < cutoff:
                    default_storage.delete(name)


def _wanted_files() -> Iterator[str]:
    unread = Q(job=None) | ~Q(job__state__in=Job.FINISHED)
    for uploads in (Import.objects.filter(unread), Scoring.objects.filter(unread)):
        for files in uploads.values_list("files", flat=True):
            yield from (file["stored_as"] for file in files)
    for rows in (Scoring.objects, DetectorVersion.objects, Export.objects):
        yield from rows.values_list("stored_as", flat=True)


def _discard_half_imports() -> None:
    given_up = Import.objects.filter(is_ready=False, job__state=Job.State.FAILED)
    for origin in given_up.filter(Exists(Tweet.objects.filter(origin=OuterRef("pk")))):
        request_refresh(study_id=origin.study_id, task=DISCARD)


def _delete_old_jobs() -> None:
    """A row that refers to a job would go with it. Refreshes clear up after themselves."""
    old = Job.objects.filter(
        state__in=Job.FINISHED, is_refresh=False, seen_at__lt=timezone.now() - JOB_LIFETIME
    )
    for it in Job._meta.get_fields(include_hidden=True):
        if isinstance(it, ForeignObjectRel):
            old = old.exclude(
                Exists(it.field.model._base_manager.filter(**{it.field.name: OuterRef("pk")}))
            )
    old.delete()


def _delete_expired_keys() -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    for kind in (AccountLink, Invitation):
        kind.objects.filter(created_at__lt=timezone.now() - kind.LIFETIME).delete()
