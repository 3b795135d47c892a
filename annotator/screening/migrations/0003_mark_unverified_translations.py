from datetime import timedelta
from itertools import batched

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, Max, OuterRef

TRANSLATE_TASK = "annotator.screening.tasks.translate"
REQUEST_SUMMARY = "Sent the tweets to be translated into "
# The record of a finished job is deleted after a week. This bounds how long such a job ran.
MAX_JOB_DURATION = timedelta(days=7)
BATCH_SIZE = 5000


def mark_unverified_translations(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Mark the translations that a translation job may have stored. No text is sent or changed."""
    Entry = apps.get_model("activity", "Entry")
    Job = apps.get_model("jobs", "Job")
    Repeat = apps.get_model("corpus", "Repeat")
    Tweet = apps.get_model("corpus", "Tweet")
    UnverifiedTranslation = apps.get_model("screening", "UnverifiedTranslation")

    requests = Entry.objects.filter(topic="exports", summary__startswith=REQUEST_SUMMARY)
    latest_requests = {entry.study_id: entry for entry in requests.order_by("pk")}
    is_from_later_file = Exists(
        Repeat.objects.filter(tweet=OuterRef("pk"), translation=OuterRef("translation"))
    )
    for study_id, request in latest_requests.items():
        target = request.summary.removeprefix(REQUEST_SUMMARY)
        jobs = Job.objects.filter(study=study_id, task=TRANSLATE_TASK)
        ended_at = jobs.aggregate(latest=Max("seen_at"))["latest"]
        tweets = Tweet.objects.filter(
            ~is_from_later_file,
            study=study_id,
            origin__created_at__lte=ended_at or request.created_at + MAX_JOB_DURATION,
        )
        tweets = tweets.exclude(translation="").exclude(language__in=[target, "und", ""])
        for tweet_ids in batched(tweets.values_list("pk", flat=True), BATCH_SIZE, strict=False):
            UnverifiedTranslation.objects.bulk_create(
                UnverifiedTranslation(tweet_id=tweet_id, target=target) for tweet_id in tweet_ids
            )


class Migration(migrations.Migration):
    dependencies = [
        ("activity", "0001_initial"),
        ("jobs", "0001_initial"),
        ("screening", "0002_track_translation_runs"),
    ]

    operations = [migrations.RunPython(mark_unverified_translations, migrations.RunPython.noop)]
