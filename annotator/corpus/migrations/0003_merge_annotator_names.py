"""Count an annotator once, where 0.1.0 stored their name in several spellings."""

import unicodedata
import uuid
from typing import Any

from django.db import migrations
from django.db.models import Exists, Min, OuterRef


def merge_annotator_names(apps: Any, schema_editor: Any) -> None:
    """Use the first spelling. A second vote on a tweet is kept as a repeat, which does not count."""
    Import, ImportedVote, Screening = (
        apps.get_model("corpus", name) for name in ("Import", "ImportedVote", "Screening")
    )
    votes = ImportedVote.objects.filter(origin__is_ready=True).exclude(annotator="")
    names = votes.values_list("origin__study", "annotator").annotate(first_pk=Min("pk"))
    first_spellings: dict[tuple[int, str], str] = {}
    study_ids = set()
    for study_id, name, _ in list(names.order_by("first_pk")):
        key = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
        first_spelling = first_spellings.setdefault((study_id, key), name)
        if first_spelling != name:
            votes.filter(origin__study=study_id, annotator=name).update(annotator=first_spelling)
            study_ids.add(study_id)
    earlier_votes = votes.filter(
        tweet=OuterRef("tweet"), annotator=OuterRef("annotator"), pk__lt=OuterRef("pk")
    )
    votes.filter(Exists(earlier_votes), origin__study__in=study_ids).update(is_repeat=True)
    # A tweet that loses its majority may lie behind the audit cursor.
    Import.objects.filter(study__in=study_ids).update(sampled_to=0)
    Screening.objects.filter(study__in=study_ids).update(revision=uuid.uuid4())


class Migration(migrations.Migration):
    dependencies = [("corpus", "0002_erasure_fingerprints")]

    operations = [migrations.RunPython(merge_annotator_names, migrations.RunPython.noop)]
