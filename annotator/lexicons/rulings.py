from typing import Any

from django.db import transaction

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.core.errors import Conflict
from annotator.labeling.outcome import Status
from annotator.labeling.rulings import make_way
from annotator.labeling.turns import take_turn
from annotator.lexicons.lists import change_list, entries_of
from annotator.lexicons.models import NAME_KINDS, Term
from annotator.lexicons.selectors import stuck_terms
from annotator.lexicons.settling import settle_terms
from annotator.studies.models import Member, Role
from modeling.text.literals import split_wildcard
from modeling.text.matching import Matcher


@transaction.atomic
def rule_on_term(
    *, expert: Member, term: Term, label: str, reason: str, corrects: int | None = None
) -> None:
    expert = take_turn(expert, Role.EXPERT)
    term.refresh_from_db()
    if make_way(term.rulings.all(), expert=expert, label=label, reason=reason, corrects=corrects):
        return
    is_stuck = stuck_terms(expert.study).filter(pk=term.pk)
    if term.status not in (Status.DISPUTED, Status.RULED) and not is_stuck.exists():
        raise Conflict("This term is not disputed or stuck now, so it needs no ruling.")
    voted = expert.judgments.filter(term=term).exists()
    term.rulings.create(expert=expert, label=label, reason=reason, expert_voted=voted)
    verb = "Corrected the ruling" if term.status == Status.RULED else "Ruled"
    record(Topic.RULINGS, term.study_id, f"{verb} on the term “{term.text}”")
    change: dict[str, Any] = {
        "study": expert.study,
        "author": expert.user,
        "reason": f"Ruled: {reason}",
    }
    for kind in NAME_KINDS:  # An editor may have added the term to either list.
        add = [term.entry] if kind == label else []
        change_list(kind=kind, add=add, remove=[term.entry], **change)
    settle_terms(terms=[term], **change)


def find_conflicting_wildcards(term: Term, label: str) -> list[str]:
    """Return the wildcard entries that match `term` in the name lists other than `label`."""
    matcher = Matcher[str]()
    for kind in set(NAME_KINDS) - {label}:
        for entry in entries_of(term.study, kind):
            _, has_wildcard = split_wildcard(entry)
            if has_wildcard:
                matcher.add([entry], entry)
    return sorted({entry for entry, _, _ in matcher.find(term.text)})
