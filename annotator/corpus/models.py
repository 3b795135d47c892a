import json
import uuid
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotator.jobs.models import Job
from annotator.studies.models import Study
from modeling.text.fingerprints import Fingerprints


class Upload(models.Model):
    """Stored files of tweets, and how to read them."""

    files = models.JSONField()  # [{"name", "stored_as"}]
    options = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def name(self) -> str:
        return ", ".join(file["name"] for file in self.files)


class Import(Upload):
    """Files that go in together. Their tweets are written in batches, and appear all at once."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="imports")
    # It has no job while the researcher is still looking at its preview.
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="+")
    is_ready = models.BooleanField(default=False)
    is_withdrawn = models.BooleanField(default=False)
    # A detector chose its tweets, so they are no part of the corpus that the audit samples.
    is_flagged = models.BooleanField(default=False)
    imported = models.PositiveIntegerField(default=0)
    duplicates = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)
    notices = models.JSONField(default=list)
    # The sub-categories that its rows listed by name. A row that lists others is a no to these.
    listed_subcategories = models.JSONField(default=list)
    # The audit cursor: tweets with a random key up to here are a simple random sample.
    sampled_to = models.FloatField(default=0)
    # The last tweets that the background has reached, or null once it has been through them all.
    indexed_to = models.BigIntegerField(null=True, default=0)
    sifted_to = models.BigIntegerField(null=True, default=0)
    languages = models.JSONField(default=dict)  # How many distinct tweets are in each.
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def rows(self) -> int:
        return self.imported + self.duplicates + self.rejected


class Rejection(models.Model):
    origin = models.ForeignKey(Import, models.CASCADE, related_name="rejections")
    file = models.TextField()
    line = models.PositiveIntegerField()
    reason = models.TextField()
    content = models.TextField()

    class Meta:
        ordering = ["pk"]


class Step(models.TextChoices):
    """Why the funnel has set a tweet aside."""

    COPY = "copy", "Copy"
    NEAR_COPY = "near_copy", "Near-copy"
    LANGUAGE = "language", "Other language"
    NEGATIVITY = "negativity", "No negativity"


class Tweet(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="+", db_index=False)
    origin = models.ForeignKey(Import, models.CASCADE, related_name="tweets", db_index=False)
    source_id = models.TextField()
    text = models.TextField()
    posted = models.BigIntegerField(null=True)  # Seconds since 1970, which are quick to group.
    author = models.TextField(blank=True)
    language = models.TextField(blank=True)
    translation = models.TextField(blank=True)
    quoted = models.TextField(blank=True)
    other_columns = models.TextField(blank=True)  # JSON as text, since jsonb cannot hold a NUL.
    random_key = models.FloatField()
    set_aside = models.CharField(max_length=10, choices=Step, blank=True, db_default="")
    duplicate_of = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="copies", db_index=False
    )
    is_kept = models.BooleanField(db_default=False)  # A researcher has overruled the funnel.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "source_id"], name="one_tweet_an_id")
        ]
        indexes = [
            models.Index(fields=["origin", "id"], name="file_order"),
            models.Index(fields=["origin", "set_aside", "random_key"], name="random_order"),
            models.Index(
                fields=[
                    "origin",
                    "posted",
                    "language",
                    "set_aside",
                ],  # All that a chart filters by.
                condition=Q(posted__isnull=False),
                name="time_order",
            ),
            models.Index(
                fields=["duplicate_of"], condition=Q(duplicate_of__isnull=False), name="copies_of"
            ),
        ]

    @property
    def columns(self) -> dict[str, Any]:
        return json.loads(self.other_columns or "{}")


class ErasedId(models.Model):
    """So that a later import does not bring an erased tweet back."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="erased_ids", db_index=False)
    source_id = models.TextField()
    keeps_copies = models.BooleanField(default=False)  # If true, its retweets may be imported.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "source_id"], name="erased_once")]


class ErasedFingerprints(models.Model):
    """Keyed one-way hashes of erased texts, which later imports and scored files are checked for.

    A study has one row for each value of `keeps_copies`, unless a restore adds another key.
    """

    study = models.ForeignKey(Study, models.CASCADE, related_name="erased_fingerprints")
    keeps_copies = models.BooleanField()
    key = models.CharField(max_length=64)
    digests = models.BinaryField(default=b"")  # The result of `Fingerprints.pack_digests`.

    def load_fingerprints(self) -> Fingerprints:
        return Fingerprints(self.key.encode(), bytes(self.digests))


class Repeat(models.Model):
    """An import also holds a tweet of an earlier one, and inherits it if that is withdrawn."""

    origin = models.ForeignKey(Import, models.CASCADE, related_name="repeats")
    tweet = models.ForeignKey(Tweet, models.CASCADE, related_name="repeats")
    translation = models.TextField(blank=True)  # One that the tweet lacked.


class ImportedVote(models.Model):
    """Someone's vote from before the study or, with no annotator, the tweet's label."""

    origin = models.ForeignKey(Import, models.CASCADE, related_name="votes")
    tweet = models.ForeignKey(Tweet, models.CASCADE, related_name="imported_votes")
    annotator = models.TextField(blank=True)
    round = models.PositiveSmallIntegerField()
    value = models.SmallIntegerField()  # 1, -1, or 0 for unsure.
    subcategories = models.JSONField(null=True)
    is_repeat = models.BooleanField()  # An earlier import has it too, so it counts there.

    LABELS = {1: "positive", -1: "negative", 0: "unsure"}

    @property
    def label(self) -> str:
        return self.LABELS[self.value]


class Screening(models.Model):
    """The settings of a study's funnel."""

    class Folding(models.TextChoices):
        NEAR = "near", "Fold copies and near-copies"
        COPIES = "copies", "Fold copies alone"
        NONE = "none", "Fold nothing"

    class Negativity(models.TextChoices):
        OFF = "off", "Keep them all"
        VADER = "vader", "Keep those that VADER finds negative"
        LIWC = "liwc", "Keep those with a negative word of my LIWC dictionary"

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    folding = models.CharField(max_length=10, choices=Folding, default=Folding.NEAR)
    languages = models.JSONField(default=list)  # Those to keep. None listed keeps them all.
    negativity = models.CharField(max_length=10, choices=Negativity, default=Negativity.OFF)
    dictionary = models.JSONField(default=list)
    translate_into = models.CharField(max_length=10, default="en")
    changed_at = models.DateTimeField(default=timezone.now)
    # It changes whenever the tweets to be labelled do, or their imported labels.
    revision = models.UUIDField(default=uuid.uuid4)


class SearchEntry(models.Model):
    """A row of the full-text index, whose table each database makes in its own way."""

    tweet = models.OneToOneField(Tweet, models.CASCADE, primary_key=True, db_column="rowid")
    words = models.TextField()

    class Meta:
        managed = False
