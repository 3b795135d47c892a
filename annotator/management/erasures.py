"""Running the erasures that a restore or an upgrade has queued, before anything reads the data."""

from collections.abc import Callable

from annotator.jobs.models import Job
from annotator.management import base
from annotator.removal.models import Erasure


def finish_queued_erasures(write_line: Callable[[str], None]) -> None:
    """Run each queued erasure, and report its counts through `write_line`."""
    erasures = Erasure.objects.filter(job__state=Job.State.QUEUED).order_by("pk")
    for erasure in erasures.select_related("job", "study").defer("ids"):
        base.see_done(erasure.job, "Erasing")
        erasure.refresh_from_db(fields=["erased", "copies"])
        write_line(
            f"Applied an erasure to {erasure.study.slug} again: "
            f"{erasure.erased:,} erased, {erasure.copies:,} copies."
        )
