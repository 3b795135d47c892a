"""What holds tweets' texts, other than the study's own tweets and what quotes them."""

import re

from django.core.files.storage import default_storage

from annotator.core.database import purge_deleted
from annotator.core.files import delete_stored, stored_in
from annotator.corpus.models import Rejection
from annotator.corpus.search import forget_deleted
from annotator.corpus.selectors import in_batches
from annotator.corpus.services import discard_draft
from annotator.corpus.uploads import UPLOADS, delete_files
from annotator.detection.services import SCORES, delete_scorings
from annotator.exports.services import delete_exports
from annotator.jobs.models import Job
from annotator.studies.models import Study

IMPORT_CANCELLED = "An erasure cancelled this import and deleted its upload. Import the file again."

_WORD = re.compile(r"\w+")


def cancel_earlier_imports(job: Job) -> None:
    """Cancel unfinished imports that were queued before `job`, such as one that was killed."""
    unready_jobs = job.study.imports.filter(is_ready=False).values("job")
    earlier_jobs = Job.objects.filter(pk__in=unready_jobs, pk__lt=job.pk, state=Job.State.QUEUED)
    earlier_jobs.update(state=Job.State.FAILED, error=IMPORT_CANCELLED)


def delete_stored_files(study: Study) -> None:
    _delete_uploads_and_scores(study)
    delete_exports(study)


def delete_what_may_hold(study: Study, ids: set[str]) -> None:
    """For ids that the study lacks. Most are slips, which should not cost it every export."""
    _delete_uploads_and_scores(study)  # A retweet holds its original's text under another id.
    if study.imports.filter(is_withdrawn=True).exists():
        delete_exports(study)
    _clear_rejected_rows(study, ids)


def _delete_uploads_and_scores(study: Study) -> None:
    """Delete scorings, drafts and uploads, except the uploads of imports that are still queued."""
    for draft in study.imports.filter(job=None):
        discard_draft(draft)
    unread_names: set[str] = set()
    for origin in study.imports.select_related("job"):
        if origin.is_ready or (origin.job and origin.job.is_finished):
            delete_files(origin)
        else:
            unread_names.update(file["stored_as"] for file in origin.files)
    # A process that was killed while it stored an upload has left no row.
    for name in set(stored_in(UPLOADS)) - unread_names:
        if name.endswith(f"-{study.pk}"):
            default_storage.delete(name)
    delete_scorings(study.scorings.all())
    delete_stored(SCORES, study.pk)


def _clear_rejected_rows(study: Study, ids: set[str]) -> None:
    """An id's last word will do, since the marks in it may be escaped in any way."""
    endings = {word for id in ids for word in _WORD.findall(id)[-1:]}
    rejections = Rejection.objects.filter(origin__study=study).exclude(content="")
    for batch in in_batches(rejections, "content"):
        pks = [pk for pk, content in batch if not endings.isdisjoint(_WORD.findall(content))]
        rejections.filter(pk__in=pks).update(content="")


def purge() -> None:
    forget_deleted()
    purge_deleted()
