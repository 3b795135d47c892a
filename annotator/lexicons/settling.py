"""Bringing terms, and the lists of names, into line with judgments and rulings."""

from collections import defaultdict
from collections.abc import Sequence

from annotator.accounts.models import User
from annotator.core.database import update_rows
from annotator.labeling.outcome import decide
from annotator.lexicons.lists import sort_into_lists
from annotator.lexicons.models import Term, TermRuling
from annotator.lexicons.selectors import counted_judgments
from annotator.lexicons.services import request_ranking
from annotator.studies.models import Study


def settle_terms(*, study: Study, terms: Sequence[Term], author: User | None, reason: str) -> None:
    votes = defaultdict(list)
    for pk, label in counted_judgments(study).filter(term__in=terms).values_list("term", "label"):
        votes[pk].append(label)
    standing = TermRuling.objects.filter(term__in=terms, is_superseded=False)
    rulings = dict(standing.values_list("term", "label"))
    rows, moves = [], []
    for term in terms:
        cast = votes[term.pk]
        is_complete = len(cast) >= (term.judges or study.term_judges)
        status, answer = decide(cast, is_complete=is_complete, ruling=rulings.get(term.pk))
        rows.append((status.value, answer or "", term.pk))
        moves.append((term.entry, term.label, answer or ""))
    update_rows(Term, ["status", "label"], rows)
    sort_into_lists(study=study, author=author, reason=reason, moves=moves)
    request_ranking(study)
