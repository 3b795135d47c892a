"""Asking for tweets to be erased, or for a whole study to be deleted."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from annotator.accounts.models import User
from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.core.errors import Conflict, Refused
from annotator.corpus.services import DRAFT_LIFETIME
from annotator.jobs.models import Job, Lane
from annotator.jobs.services import cancel, enqueue
from annotator.removal.finding import Selection, select_tweets
from annotator.removal.ids import resolve_ids
from annotator.removal.models import Erasure, ErasureDraft
from annotator.studies.models import Role, Study
from annotator.studies.selectors import locked_study

ERASE = "annotator.removal.tasks.erase"
DELETE = "annotator.removal.tasks.delete"
RETRY_AFTER = timedelta(minutes=1)


def start_erasure(
    *, study: Study, author: User | None, ids: Iterable[str], keep_copies: bool = False
) -> Erasure:
    """Queue the erasure of `ids`, which `resolve_ids` parses."""
    return _queue_erasure(study, author, resolve_ids(study, ids), keep_copies)


def preview_erasure(*, study: Study, ids: Iterable[str], keep_copies: bool = False) -> Selection:
    """Return what `start_erasure` would erase, and change nothing."""
    return select_tweets(study, resolve_ids(study, ids), keep_copies=keep_copies)


def create_erasure_draft(*, study: Study, ids: Iterable[str], keep_copies: bool) -> ErasureDraft:
    return study.erasure_drafts.create(ids=resolve_ids(study, ids), keeps_copies=keep_copies)


def preview_erasure_draft(draft: ErasureDraft) -> Selection:
    return select_tweets(draft.study, draft.ids, keep_copies=draft.keeps_copies)


def confirm_erasure_draft(*, draft: ErasureDraft, author: User, checksum: str) -> None:
    """Queue `draft` once, if its selection still has the `checksum` that `author` was shown."""
    if preview_erasure_draft(draft).compute_checksum() != checksum:
        raise Conflict(
            "Nothing is erased, since the matching tweets have changed after the preview. "
            "Check this new preview, and confirm again."
        )
    with transaction.atomic():
        deleted_count, _ = ErasureDraft.objects.filter(pk=draft.pk).delete()
        if deleted_count:
            _queue_erasure(draft.study, author, draft.ids, draft.keeps_copies)


def delete_stale_erasure_drafts() -> None:
    ErasureDraft.objects.filter(created_at__lt=timezone.now() - DRAFT_LIFETIME).delete()


@transaction.atomic
def _queue_erasure(study: Study, author: User | None, ids: list[str], keep_copies: bool) -> Erasure:
    record(Topic.REMOVAL, study.pk, f"Erased tweets by id: {len(ids):,} given")
    job = enqueue(study=study, task=ERASE, lane=Lane.BULK)
    return study.erasures.create(job=job, author=author, ids=ids, keeps_copies=keep_copies)


@transaction.atomic
def start_deleting(*, study: Study, typed_name: str) -> Job:
    """It is out of everyone's reach at once. The job that clears it away goes with it."""
    study = locked_study(study.pk)
    if typed_name.split() != study.name.split():
        raise Refused(f"Nothing is deleted. Type the study's name, {study.name!r}, exactly.")
    record(Topic.REMOVAL, None, f"Deleted the study {study.slug}")
    study.members.update(**{f"is_{role}": False for role in Role})
    study.invitations.all().delete()
    study.imports.update(is_ready=False)
    for job in study.jobs.all():
        cancel(job)
    study.slug, study.name = f"deleted-{secrets.token_hex(8)}", "A study that is being deleted"
    study.save(update_fields=["slug", "name"])
    return enqueue(study=study, task=DELETE, lane=Lane.BULK)


def resume_deletions() -> None:
    """No one can reach such a study any more, so no one could ask again."""
    stopped = Job.objects.filter(task=DELETE, state=Job.State.FAILED)
    if (due := stopped.filter(seen_at__lt=timezone.now() - RETRY_AFTER)).exists():
        due.update(state=Job.State.QUEUED, error="")
