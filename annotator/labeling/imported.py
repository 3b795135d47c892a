"""Labels that an import brings for tweets which are in the queue already."""

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.template.defaultfilters import pluralize

from annotator.corpus.models import Import
from annotator.corpus.selectors import HAS_IMPORTED_LABEL
from annotator.labeling.models import Ruling, Vote
from annotator.labeling.signals import labels_changed
from annotator.studies.selectors import locked_study


@transaction.atomic
def apply_imported_labels(origin: Import) -> None:
    """Take the tweets that `origin` labels out of the queue, unless the team has answered them.

    Where the team has voted or ruled, its own work counts, and the import gets a notice.
    """
    if not origin.is_ready or not origin.votes.exists():
        return
    study = locked_study(origin.study_id)
    imported_votes = origin.votes.filter(tweet=OuterRef("pk"), is_repeat=False)
    study.suggestions.filter(HAS_IMPORTED_LABEL).delete()
    cases = study.cases.filter(Exists(imported_votes))
    has_votes = Exists(Vote.objects.filter(assignment__case=OuterRef("pk")))
    is_answered = has_votes | Exists(Ruling.objects.filter(case=OuterRef("pk")))
    deleted_count, _ = cases.filter(HAS_IMPORTED_LABEL, ~is_answered).delete()
    if deleted_count:
        labels_changed.send(sender=Import, study_id=study.pk)
    answered_count = cases.filter(is_answered).count()
    notice = (
        f"Your team has voted or ruled on {answered_count:,} of these tweets already, so the "
        f"file's labels and votes do not count for {pluralize(answered_count, 'it,them')}."
    )
    if answered_count and notice not in origin.notices:
        origin.notices.append(notice)
        origin.save(update_fields=["notices"])
