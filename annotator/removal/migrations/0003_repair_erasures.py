"""Fill the new columns, and queue again each erasure whose text is known to have survived."""

import json
import re
from hashlib import blake2b
from itertools import batched
from typing import Any

from django.db import migrations
from django.db.models import Q

BATCH_SIZE = 500
REFERENCE_COLUMN = re.compile(r"(retweet|quoted)(?:of|(?:ed)?(?:status|tweet)*id(?:str)?)$")


def repair_erasures(apps: Any, schema_editor: Any) -> None:
    studies = apps.get_model("studies", "Study").objects.exclude(erasures=None)
    for study in studies:
        erasures = list(study.erasures.select_related("job"))
        _mark_kept_copies(study, erasures)
        retweeted_ids, quoted_ids = _get_referenced_ids(apps.get_model("corpus", "Tweet"), study)
        for erasure in erasures:
            has_deleted = bool(erasure.erased or erasure.copies)
            has_stale_export = has_deleted and study.exports.filter(job__lt=erasure.job_id).exists()
            if has_stale_export or (has_deleted and erasure.job.state != "done"):
                study.erasures.filter(pk=erasure.pk).update(needs_cleanup=True)
            returned_ids = quoted_ids if erasure.keeps_copies else quoted_ids | retweeted_ids
            if has_stale_export or not returned_ids.isdisjoint(erasure.ids):
                study.jobs.filter(pk=erasure.job_id, state="done").update(
                    state="queued", attempts=0
                )


def _mark_kept_copies(study: Any, erasures: list[Any]) -> None:
    kept_ids = {id for erasure in erasures if erasure.keeps_copies for id in erasure.ids}
    kept_ids -= {id for erasure in erasures if not erasure.keeps_copies for id in erasure.ids}
    for batch in batched(kept_ids, BATCH_SIZE, strict=False):
        study.erased_ids.filter(source_id__in=batch).update(keeps_copies=True)


def _get_referenced_ids(tweet_model: Any, study: Any) -> tuple[set[str], set[str]]:
    """Return the ids that `study`'s tweets retweet, and those whose text they still hold."""
    retweeted_ids, quoted_ids = set(), set()
    tweets = tweet_model.objects.filter(study=study)
    may_refer = Q(other_columns__icontains="retweet") | Q(other_columns__icontains="quoted")
    for quoted, columns in (
        tweets.filter(may_refer).values_list("quoted", "other_columns").iterator()
    ):
        for name, value in json.loads(columns).items():
            match = REFERENCE_COLUMN.search(re.sub(r"[\W_]", "", name.lower()))
            if match and match[1] == "retweet":
                retweeted_ids.add(str(value))
            elif match and quoted not in ("", "[erased]"):
                quoted_ids.add(str(value))
    for text in (
        tweets.filter(source_id__startswith="text-").values_list("text", flat=True).iterator()
    ):
        for variant in {text.strip(), f"{text.strip()} ", " ".join(text.split())} - {text}:
            quoted_ids.add(f"text-{blake2b(variant.encode(), digest_size=10).hexdigest()}")
    return retweeted_ids, quoted_ids


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0002_erasure_fingerprints"),
        ("exports", "0001_initial"),
        ("removal", "0002_cleanup_flag_and_drafts"),
    ]

    operations = [migrations.RunPython(repair_erasures, migrations.RunPython.noop)]
