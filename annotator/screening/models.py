from django.db import models

from annotator.corpus.models import Step, Tweet
from annotator.studies.models import Study

# The `set_aside` values of tweets that are sent. A translation may pass the negativity filter.
TRANSLATED_STEPS = ("", Step.NEGATIVITY)


class TranslationServer(models.Model):
    """The LibreTranslate server that the administrator has named. There is one row at most."""

    url = models.CharField(max_length=300)
    api_key = models.CharField(max_length=300, blank=True)


class TranslationRun(models.Model):
    """The progress of a study's latest translation request, which spans many short jobs."""

    study = models.OneToOneField(Study, models.CASCADE, related_name="+")
    # False for a job that was queued before the upgrade: no one asked it to send those tweets.
    verifies_translations = models.BooleanField(default=False)
    cursors = models.JSONField(default=dict)  # The last processed tweet's key, by import key.
    unsupported_counts = models.JSONField(default=dict)  # Tweets not translated, by language.
    rejected_count = models.PositiveIntegerField(default=0)  # Over the server's length limit.
    kept_count = models.PositiveIntegerField(default=0)  # Verified as not the server's output.


class UnverifiedTranslation(models.Model):
    """Marks a translation that version 0.1.0 may have requested from the wrong source language."""

    tweet = models.OneToOneField(
        Tweet, models.CASCADE, primary_key=True, related_name="unverified_translation"
    )
    target = models.CharField(max_length=10)
