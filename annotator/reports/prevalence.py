"""How common positives are in a study's corpus, from its audit sample alone."""

from dataclasses import dataclass

from django.db.models import Count

from annotator.corpus.models import Step, Tweet
from annotator.corpus.selectors import sampled_imports
from annotator.reports.samples import cursor_of, known_labels
from annotator.studies.models import Study
from modeling.stats.prevalence import Prevalence, Stratum, prevalence


@dataclass(frozen=True)
class Audit:
    sampled: int
    unsettled: int
    is_whole: bool  # Every tweet is in it.
    distinct: Prevalence | None
    with_copies: Prevalence | None  # None if there are no copies, too.


def audit(study: Study) -> Audit:
    labels, distinct, weighted = known_labels(study), [], []
    origins = list(sampled_imports(study))
    cursors = list(map(cursor_of, origins))
    # `duplicate_of` alone would find them too, but without an index.
    all_copies = Tweet.objects.filter(origin__in=origins, set_aside__in=[Step.COPY, Step.NEAR_COPY])
    for origin, cursor in zip(origins, cursors, strict=True):
        screened = origin.tweets.filter(set_aside="")
        folded = all_copies.filter(duplicate_of__origin=origin, duplicate_of__set_aside="")
        copies = dict(folded.values_list("duplicate_of").annotate(n=Count("*")))
        keys = screened.filter(random_key__lte=cursor).values_list("pk", flat=True)
        sample = [(1 + copies.get(pk, 0), labels.get(pk)) for pk in keys]
        size = screened.count()
        distinct.append(Stratum(size, size, size, [(1, label) for _, label in sample]))
        squared = size + sum((1 + n) ** 2 - 1 for n in copies.values())
        weighted.append(Stratum(size, size + sum(copies.values()), squared, sample))
    sampled = [label for stratum in distinct for _, label in stratum.sample]
    with_copies = prevalence(weighted) if weighted != distinct else None
    is_whole = all(cursor == 1 for cursor in cursors)
    return Audit(len(sampled), sampled.count(None), is_whole, prevalence(distinct), with_copies)
