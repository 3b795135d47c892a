from django.db import models
from django.utils import timezone

from annotator.accounts.models import User
from annotator.corpus.models import Import, Upload
from annotator.jobs.models import Job
from annotator.studies.models import Study


class DetectorVersion(models.Model):
    """The study's model as it stood at one moment. It has a card once it has been fitted."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="detectors", db_index=False)
    version = models.PositiveIntegerField()
    job = models.ForeignKey(Job, models.CASCADE, related_name="+")  # The last that was to fit it.
    wants_embeddings = models.BooleanField()
    digest = models.CharField(max_length=64)  # Of all that it learned from.
    card = models.JSONField(null=True)
    stored_as = models.CharField(max_length=100, blank=True)  # Only the latest keep their weights.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "version"], name="one_detector_a_version")
        ]

    @property
    def file_name(self) -> str:
        return f"{self.study.slug}-detector-{self.version}.npz"


class Scoring(Upload):
    """A detector's run over uploaded files."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="scorings")
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    detector = models.ForeignKey(DetectorVersion, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    aim = models.JSONField()  # The fields of an `Aim`.
    suffix = models.CharField(max_length=10)
    stored_as = models.CharField(max_length=100, blank=True)
    # The threshold, with its held-out precision and recall.
    expected = models.JSONField(null=True)
    scored = models.PositiveIntegerField(default=0)
    flagged = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    notices = models.JSONField(default=list)
    likeliest = models.JSONField(default=list)  # Of the flagged, to show and to send to the queue.
    queued = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def file_name(self) -> str:
        return f"{self.study.slug}-scores-{self.pk}{self.suffix}"

    @property
    def queue_result(self) -> QueueResult | None:
        """The result of the latest "Send to the queue", unless it is pending or withdrawn."""
        return QueueResult.objects.filter(origin=self.queued_id, origin__is_ready=True).first()


class QueueResult(models.Model):
    """What became of an import's flagged tweets when they were sent to the queue."""

    origin = models.OneToOneField(Import, models.CASCADE, related_name="queue_result")
    queued = models.PositiveIntegerField()
    started = models.PositiveIntegerField()  # Already labelled or handed out.
    filtered = models.PositiveIntegerField()  # Set aside by language or negativity.
    duplicates = models.PositiveIntegerField()  # Copies of another tweet that was sent.

    @property
    def summary(self) -> str:
        """The counts as a sentence for the researcher."""
        reasons = {
            "already labelled or handed out": self.started,
            "set aside by the funnel": self.filtered,
            "folded into another flagged tweet": self.duplicates,
            "rejected": self.origin.rejected,
        }
        summary = f"Queued {self.queued:,} of {self.origin.rows:,} flagged tweets."
        details = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
        return f"{summary} Not queued: {details}." if details else summary
