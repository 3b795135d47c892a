"""Taking up work in a database that was caught in the middle of it."""

from annotator.corpus.models import Import
from annotator.detection.models import DetectorVersion, Scoring
from annotator.jobs.models import Job, Lane, Worker
from annotator.jobs.services import check_out, request_refresh
from annotator.screening.services import SIFT


def resume(file_names: set[str]) -> None:
    """Requeue running jobs, and drop references to stored files that are not in `file_names`."""
    _release_jobs()
    _index_again()
    _forget_missing_files(file_names)
    _delete_drafts_without_uploads(file_names)


def _release_jobs() -> None:
    Worker.objects.all().delete()
    for name in set(Job.objects.filter(state=Job.State.RUNNING).values_list("worker", flat=True)):
        check_out(name=name)


def _index_again() -> None:
    Import.objects.update(indexed_to=0)
    for study_id in set(Import.objects.filter(is_ready=True).values_list("study", flat=True)):
        request_refresh(study_id=study_id, task=SIFT, lane=Lane.BULK)


def _forget_missing_files(file_names: set[str]) -> None:
    """Those that were deleted while the backup was being made."""
    for rows in (DetectorVersion.objects.all(), Scoring.objects.all()):
        names = rows.exclude(stored_as="").values_list("stored_as", flat=True)
        missing = [name for name in names if name not in file_names]
        rows.filter(stored_as__in=missing).update(stored_as="")


def _delete_drafts_without_uploads(file_names: set[str]) -> None:
    for draft in Import.objects.filter(job=None):
        if any(file["stored_as"] not in file_names for file in draft.files):
            draft.delete()
