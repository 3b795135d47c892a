"""Asking for the background work on terms, and proposing one."""

from django.db import transaction

from annotator.core.errors import Refused
from annotator.corpus.selectors import has_tweets, screening_of
from annotator.jobs.models import Job, Lane
from annotator.jobs.services import request_refresh
from annotator.lexicons.entries import tidy
from annotator.lexicons.models import Kind, Term, Vocabulary
from annotator.studies.models import Member, Study
from annotator.studies.selectors import locked_study
from modeling.text.literals import split_wildcard
from modeling.text.spellings import term_key

SCAN = "annotator.lexicons.tasks.scan"
RANK = "annotator.lexicons.tasks.rank"
MAX_WAITING_PROPOSALS = 1000


def request_ranking(study: Study) -> None:
    request_refresh(study_id=study.pk, task=RANK, lane=Lane.LEARNING)


def keep_vocabulary_fresh(study: Study) -> Job | None:
    """Scan only when someone looks, so that imports do not pay. Returns the scan that is due."""
    scans = study.jobs.filter(task=SCAN).exclude(state=Job.State.DONE).order_by("pk")
    is_fresh = Vocabulary.objects.filter(study=study, corpus_revision=screening_of(study).revision)
    if has_tweets(study) and not is_fresh.exists() and all(scan.is_finished for scan in scans):
        request_refresh(study_id=study.pk, task=SCAN)
    return scans.all().first()


@transaction.atomic
def propose_term(*, member: Member, text: str) -> Term:
    """It goes to the head of the queue."""
    study = locked_study(member.study_id)
    (entry,) = tidy(Kind.GROUP, split_wildcard(text.strip())[0])
    if study.terms.filter(rank=0, started_at=None).count() >= MAX_WAITING_PROPOSALS:
        raise Refused(f"{MAX_WAITING_PROPOSALS:,} proposals are waiting. Judge those first.")
    term, is_new = study.terms.get_or_create(key=term_key(entry), defaults={"text": entry})
    study.terms.filter(pk=term.pk, proposed_by=None).update(rank=0, proposed_by=member)
    if is_new:
        request_refresh(study_id=study.pk, task=SCAN)
    return term
