"""Repair what 0.1.0 stored wrongly about picks, imported labels and codebook examples."""

import uuid
from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, F, OuterRef, Q


def mark_lighter_mix_picks(apps: Any, schema_editor: Any) -> None:
    """They were stored like tweets sent from a detector: by the model, with no suggestion."""
    Case, Import = apps.get_model("labeling", "Case"), apps.get_model("corpus", "Import")
    candidates = Case.objects.filter(picked_by="model", is_draw=False, suggestion__isnull=True)
    is_flagged = (
        Q(tweet__origin__is_flagged=True)
        | Q(tweet__repeats__origin__is_flagged=True)
        | Q(tweet__copies__origin__is_flagged=True)
        | Q(tweet__copies__repeats__origin__is_flagged=True)
    )
    # Once a flagged import is withdrawn, nothing shows which tweets it sent.
    withdrawn = Import.objects.filter(is_flagged=True, is_withdrawn=True)
    candidates.exclude(pk__in=candidates.filter(is_flagged).values("pk")).exclude(
        study__in=withdrawn.values("study")
    ).update(picked_by="lighter_mix")


def apply_imported_labels(apps: Any, schema_editor: Any) -> None:
    """Delete the unanswered cases that hid an imported label, and requeue tweets that lose one."""
    Case, Ruling, Vote = (apps.get_model("labeling", name) for name in ("Case", "Ruling", "Vote"))
    Import, ImportedVote, Screening = (
        apps.get_model("corpus", name) for name in ("Import", "ImportedVote", "Screening")
    )
    imported_votes = ImportedVote.objects.filter(origin__is_ready=True, is_repeat=False)
    counts = (
        imported_votes.filter(tweet=OuterRef("pk"))
        .values("tweet")
        .annotate(
            label_count=Count("pk", filter=Q(annotator="")),
            yes_count=Count("pk", filter=Q(value=1)),
            no_count=Count("pk", filter=Q(value=-1)),
            vote_count=Count("pk"),
        )
    )
    is_settled = (
        Q(label_count__gt=0)
        | Q(vote_count__lt=2 * F("yes_count"))
        | Q(vote_count__lt=2 * F("no_count"))
    )
    hiding_cases = Case.objects.filter(
        Exists(counts.filter(is_settled)),
        ~Exists(Vote.objects.filter(assignment__case=OuterRef("pk"))),
        ~Exists(Ruling.objects.filter(case=OuterRef("pk"))),
    )
    study_ids = set(hiding_cases.values_list("study", flat=True))
    hiding_cases.delete()
    # Unsure votes now count against a majority. Those tweets may lie behind the audit cursor.
    unsure_study_ids = set(imported_votes.filter(value=0).values_list("origin__study", flat=True))
    Import.objects.filter(study__in=unsure_study_ids).update(sampled_to=0)
    Screening.objects.filter(study__in=study_ids | unsure_study_ids).update(revision=uuid.uuid4())


def correct_codebook_examples(apps: Any, schema_editor: Any) -> None:
    """Add a codebook version wherever an example still has the answer of a corrected ruling."""
    Ruling, Study = apps.get_model("labeling", "Ruling"), apps.get_model("studies", "Study")
    superseded = Ruling.objects.filter(case=OuterRef("case"), is_superseded=True)
    corrections = Ruling.objects.filter(
        Exists(superseded.exclude(label=OuterRef("label"))), is_superseded=False
    )
    for study in Study.objects.filter(pk__in=corrections.values("case__study")):
        rows = corrections.filter(case__study=study).values_list(
            "case__tweet__text", "label", "reason"
        )
        answers = {tuple(text.split()): {"label": label, "why": why} for text, label, why in rows}
        codebook = study.codebooks.get(version=study.codebook_version)
        examples = []
        for example in codebook.examples:
            answer = answers.get(tuple(example["text"].split()), example)
            examples.append(example if answer["label"] == example["label"] else example | answer)
        if examples != codebook.examples:
            study.codebook_version += 1
            study.save(update_fields=["codebook_version"])
            study.codebooks.create(
                version=study.codebook_version,
                question=codebook.question,
                guidance=codebook.guidance,
                subcategories=codebook.subcategories,
                examples=examples,
            )


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0003_merge_annotator_names"),
        ("labeling", "0002_prefetched_and_lighter_mix"),
    ]

    operations = [
        migrations.RunPython(mark_lighter_mix_picks, migrations.RunPython.noop),
        migrations.RunPython(apply_imported_labels, migrations.RunPython.noop),
        migrations.RunPython(correct_codebook_examples, migrations.RunPython.noop),
    ]
