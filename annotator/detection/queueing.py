"""Counting which flagged tweets reached the queue, and why the others did not."""

from django.db import transaction
from django.db.models import Count, Q

from annotator.corpus.models import Import, Screening
from annotator.corpus.selectors import screening_of
from annotator.detection.models import QueueResult
from annotator.labeling.flags import get_flagged_originals
from annotator.labeling.selectors import TO_BE_STARTED
from annotator.screening.sifting import sift_import


def record_queue_result(origin: Import) -> None:
    """Apply the funnel's pending filters to the tweets of `origin`, and store its `QueueResult`.

    This runs in the import's job, so the counts are final when that job is done.
    """
    assert origin.job
    originals = get_flagged_originals(origin)
    screening = screening_of(origin.study)
    if screening.languages or screening.negativity != Screening.Negativity.OFF:
        for unsifted in Import.objects.filter(pk__in=originals.values("origin")).exclude(
            sifted_to=None
        ):
            sift_import(origin.job, unsifted)
    counts = originals.aggregate(total=Count("pk"), filtered=Count("pk", filter=~Q(set_aside="")))
    queued_count = originals.filter(TO_BE_STARTED).count()
    values = {
        "queued": queued_count,
        "filtered": counts["filtered"],
        "started": counts["total"] - counts["filtered"] - queued_count,
        "duplicates": origin.rows - origin.rejected - counts["total"],
    }
    with transaction.atomic():
        result, is_new = QueueResult.objects.get_or_create(origin=origin, defaults=values)
        if is_new and result.queued < origin.rows:
            Import.objects.filter(pk=origin.pk).update(notices=[*origin.notices, result.summary])
