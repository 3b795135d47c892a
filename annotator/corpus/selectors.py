from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Sum, When
from django.db.models.functions import Abs
from django.db.models.lookups import GreaterThan

from annotator.core.errors import NotFound
from annotator.corpus.models import Import, ImportedVote, Screening, Tweet
from annotator.studies.models import Study

# A label outweighs any number of votes.
_WEIGHED = Case(When(annotator="", then=F("value") * 10**6), default=F("value") * 1)


def ready_imports(study: Study) -> QuerySet[Import]:
    return Import.objects.filter(study=study, is_ready=True)


def sampled_imports(study: Study) -> QuerySet[Import]:
    return ready_imports(study).filter(is_flagged=False)


def has_tweets(study: Study) -> bool:
    return ready_imports(study).filter(Exists(Tweet.objects.filter(origin=OuterRef("pk")))).exists()


def tweets_of(study: Study) -> QuerySet[Tweet]:
    return Tweet.objects.filter(origin__in=ready_imports(study))


def tweet_with_id(study: Study, source_id: str) -> Tweet:
    try:
        return Tweet.objects.get(study=study, source_id=source_id, origin__is_ready=True)
    except Tweet.DoesNotExist:
        raise NotFound(f"There is no tweet {source_id[:60]!r} in this study.") from None


def screened_tweets(study: Study) -> QuerySet[Tweet]:
    """Those that have come through the funnel."""
    return tweets_of(study).filter(set_aside="")


def screening_of(study: Study) -> Screening:
    return Screening.objects.filter(study=study).first() or Screening(study=study)


def imported_votes(origins: Iterable[Import]) -> QuerySet[ImportedVote]:
    return ImportedVote.objects.filter(origin__in=origins, is_repeat=False)


def balances(votes: QuerySet[ImportedVote]) -> QuerySet[Any]:
    """Return `balance`, yes minus no, for each `tweet` that `votes` settle.

    A label settles it, and so does one answer with more than half of its votes, unsure included.
    """
    has_majority = GreaterThan(Abs(Sum(_WEIGHED)), Count("pk", filter=Q(value=0)))
    return votes.values("tweet").annotate(balance=Sum(_WEIGHED)).filter(has_majority)


def imported_labels(votes: QuerySet[ImportedVote]) -> dict[int, int]:
    return {pk: int(balance > 0) for pk, balance in balances(votes).values_list("tweet", "balance")}


def imported_subcategories(votes: QuerySet[ImportedVote]) -> dict[int, dict[str, int]]:
    """For each tweet, its label's answers or its votes' majority. A tie is left out.

    A repeat of a label or vote adds its answers to it, and replaces those that it has too.
    """
    asked = ImportedVote.objects.filter(
        tweet__in=votes.values("tweet"), origin__is_ready=True, subcategories__isnull=False
    )
    fields = "tweet", "annotator", "subcategories", "origin__listed_subcategories"
    said: dict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    for pk, annotator, answers, listed in asked.order_by("pk").values_list(*fields):
        said[pk, annotator] |= dict.fromkeys(listed, 0) | answers
    balances: dict[int, Counter[str]] = defaultdict(Counter)
    for (pk, annotator), answers in said.items():
        for name, answer in answers.items():
            balances[pk][name] += (2 * answer - 1) * (1 if annotator else 10**6)
    return {pk: {name: int(n > 0) for name, n in its.items() if n} for pk, its in balances.items()}


# For filtering tweets. It is a constant, since building it would slow every draw.
HAS_IMPORTED_LABEL = Exists(
    balances(ImportedVote.objects.filter(tweet=OuterRef("pk"), is_repeat=False))
)


def in_batches(
    rows: QuerySet[Any], *fields: str, after: int = 0, size: int = 2000
) -> Iterator[list[Any]]:
    """One import's rows, each beginning with its key. No query stays open between batches."""
    ordered = rows.order_by("pk").values_list("pk", *fields)
    while batch := list(ordered.filter(pk__gt=after)[:size]):
        yield batch
        after = batch[-1][0]


def texts_by_key(keys: Sequence[int]) -> dict[int, str]:
    """In the order given, without any that has been removed."""
    texts: dict[int, str] = {}
    for at in range(0, len(keys), 5000):
        texts.update(Tweet.objects.filter(pk__in=keys[at : at + 5000]).values_list("pk", "text"))
    return {pk: texts[pk] for pk in keys if pk in texts}
