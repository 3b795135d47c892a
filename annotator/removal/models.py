from django.db import models
from django.utils import timezone

from annotator.accounts.models import User
from annotator.jobs.models import Job
from annotator.studies.models import Study


class Erasure(models.Model):
    """A request to erase tweets, which stays as the record that it was carried out."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="erasures")
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    ids = models.JSONField()
    keeps_copies = models.BooleanField()
    # The counts rise as tweets go, so they are true of a job that failed too.
    erased = models.PositiveIntegerField(null=True)
    copies = models.PositiveIntegerField(default=0)
    unknown = models.JSONField(default=list)
    # True from its first change to the corpus until the study's derived data has been replaced.
    needs_cleanup = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)


class ErasureDraft(models.Model):
    """Ids that were submitted on the erase page, and whose preview awaits confirmation."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="erasure_drafts")
    ids = models.JSONField()
    keeps_copies = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)
