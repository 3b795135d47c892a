from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from annotator.labeling.models import Vote
from annotator.labeling.outcome import Status
from annotator.lexicons.models import Judgment, Term, TermRuling, Turn
from annotator.studies.models import Member, Study

OPEN = (Status.PENDING, Status.UNLABELLED)


def counted_judgments(study: Study) -> QuerySet[Judgment]:
    return Judgment.objects.filter(member__study=study, standing=Vote.Standing.COUNTED)


def get_live_judgments(member: Member, term_ids: Iterable[int]) -> list[Judgment]:
    """Return `member`'s counted and surplus judgments of the terms in `term_ids`."""
    judgments = member.judgments.filter(term__in=list(term_ids), standing__in=Vote.LIVE)
    return list(judgments.select_related("term").order_by("pk"))


def get_ruled_labels(study: Study) -> dict[str, str]:
    """Return the label of each current ruling, by term key."""
    rulings = TermRuling.objects.filter(expert__study=study, is_superseded=False)
    return dict(rulings.values_list("term__key", "label"))


def with_history(terms: QuerySet[Term]) -> QuerySet[Term]:
    return terms.prefetch_related(
        Prefetch("judgments", Judgment.objects.select_related("member__user").order_by("pk")),
        Prefetch("rulings", TermRuling.objects.select_related("expert__user").order_by("pk")),
    )


def disputed_terms(study: Study) -> QuerySet[Term]:
    return study.terms.filter(status=Status.DISPUTED)


def disputed_over(study: Study, label: str) -> QuerySet[Term]:
    said = counted_judgments(study).filter(term=OuterRef("pk"), label=label)
    return disputed_terms(study).filter(Exists(said)).order_by("-count", "pk")


def stuck_terms(study: Study) -> QuerySet[Term]:
    """Those that someone has judged, skipped or proposed, and no current annotator may take."""
    theirs = {"term": OuterRef(OuterRef("pk")), "member": OuterRef("pk")}
    takers = study.members.filter(
        ~Exists(Judgment.objects.filter(**theirs)),
        ~Exists(Turn.objects.filter(leased_until=None, **theirs)),
        is_annotator=True,
    )
    skipped = Turn.objects.filter(member__study=study, leased_until=None).values("term")
    waiting = study.terms.filter(status=Status.PENDING).values("pk")
    proposed = study.terms.filter(status=Status.UNLABELLED, rank=0).values("pk")
    return Term.objects.filter(
        ~Exists(takers), pk__in=waiting.union(skipped, proposed), status__in=OPEN
    )
