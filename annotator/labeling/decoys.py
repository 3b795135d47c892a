"""The agreed negatives that are mixed into round 2."""

from django.db.models import Exists, OuterRef, Q, Sum

from annotator.labeling.models import Assignment, Place
from annotator.labeling.outcome import Status
from annotator.studies.models import Member, Review


def add_decoys(reviewer: Member) -> None:
    """Top the reviewer's queue up with agreed negatives, so that it gives no answer away."""
    study = reviewer.study
    spent = Assignment.spent_in(2).filter(case=OuterRef("case"), member=reviewer)
    theirs = Q(holder__member=reviewer) | Q(~Exists(spent), is_filled=False)
    queue = study.places.filter(theirs, round=2)
    owed = queue.aggregate(owed=Sum("decoys_owed", default=0))["owed"]
    if round(owed) < 1:
        return
    negatives = study.cases.filter(
        ~Exists(Place.objects.filter(case=OuterRef("pk"), round=2)),
        ~Exists(Assignment.spent_in(2).filter(case=OuterRef("pk"), member=reviewer)),
        status=Status.AGREED,
        label=0,
        review=Review.POSITIVES,
    )
    Place.objects.bulk_create(
        Place(case=case, study=study, round=2, decoys_owed=-1)
        for case in negatives.order_by("random_key")[: round(owed)]
    )
