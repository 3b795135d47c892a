"""How each person is doing, and how agreement has moved, from the study's latest votes."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from itertools import combinations
from statistics import median
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce, Length

from annotator.labeling.models import Assignment, Vote
from annotator.labeling.outcome import Label, Status
from annotator.labeling.training import Attempt, current_attempt
from annotator.studies.models import Member, Study
from modeling.stats.agreement import PairAgreement, pair_agreement
from modeling.stats.proportions import difference

LATEST_VOTES = 5000
# Four times the usual reading speed (Brysbaert 2019), after the time that it takes to react.
CHARACTERS_A_SECOND, REACTION_SECONDS, CHARACTERS_READ = 100, 0.3, 280
HASTY_SHARE = 0.1
RECENT = 40
PERIODS, FEWEST_IN_A_PERIOD = 6, 30


class Share(NamedTuple):
    some: int
    of: int

    @classmethod
    def among(cls, outcomes: list[bool]) -> Share:
        return cls(sum(outcomes), len(outcomes))

    @property
    def value(self) -> float | None:
        return self.some / self.of if self.of else None


@dataclass
class Person:
    member: Member
    training: Attempt | None
    seconds: list[float] = field(default_factory=list)
    too_quick: list[bool] = field(default_factory=list)
    like_final: list[bool] = field(default_factory=list)
    like_checks: list[bool] = field(default_factory=list)
    like_others: list[bool] = field(default_factory=list)

    @property
    def shares(self) -> list[Share]:
        return [Share.among(it) for it in (self.like_final, self.like_checks, self.too_quick)]

    @property
    def pace(self) -> float | None:
        return median(self.seconds) if self.seconds else None

    @property
    def is_hasty(self) -> bool:
        return sum(self.too_quick) >= max(5, HASTY_SHARE * len(self.too_quick))

    @property
    def drift(self) -> tuple[Share, Share] | None:
        """Their agreement with others before and lately, if it has fallen by more than chance."""
        before, lately = map(Share.among, (self.like_others[:-RECENT], self.like_others[-RECENT:]))
        gap = difference(lately, before) if before.of >= RECENT else None
        return (before, lately) if gap and gap[2] < 0 else None


class Timeline(NamedTuple):
    ends: list[datetime]
    rows: list[tuple[str, list[PairAgreement]]]


def people(study: Study) -> tuple[list[Person], Timeline]:
    members = {it.pk: it for it in study.members.select_related("user", "study")}
    trained = set(study.members.filter(training_answers__attempt=1).values_list("pk", flat=True))
    persons = {
        pk: Person(member, current_attempt(member) if pk in trained else None)
        for pk, member in members.items()
    }
    by_case = defaultdict(list)
    for vote in _latest_votes(study):
        person = persons[vote.member]
        person.seconds.append(vote.seconds)
        needed = REACTION_SECONDS + min(vote.length, CHARACTERS_READ) / CHARACTERS_A_SECOND
        person.too_quick.append(vote.seconds < needed)
        if vote.answer:
            person.like_checks.append(vote.label == vote.answer)
            person.like_others.append(vote.label == vote.answer)
            continue
        by_case[vote.case].append(vote)
        others = [label for _, who, label, _ in vote.tally if who != vote.member]
        person.like_others += [label == vote.label for label in others]
        # A lone vote is its own final label.
        if vote.final is not None and (others or vote.status == Status.RULED):
            person.like_final.append(vote.label == [Label.NEGATIVE, Label.POSITIVE][vote.final])
    active = [it for it in persons.values() if it.seconds or it.training]
    return sorted(active, key=lambda it: str(it.member.user)), _timeline(by_case, members)


def _latest_votes(study: Study) -> list[Any]:
    """Return the counted votes and those on check items that are in use, the oldest first."""
    is_check = Q(assignment__item__is_retired=False, standing=Vote.Standing.SURPLUS)
    votes = Vote.objects.filter(is_check | Q(standing=Vote.Standing.COUNTED))
    fields: dict[str, Any] = {
        **{name: F(f"assignment__{name}") for name in ("member", "round", "case")},
        **{name: F(f"assignment__case__{name}") for name in ("tally", "status")},
        "final": F("assignment__case__label"),
        "answer": F("assignment__item__label"),
        "length": Length(Coalesce("assignment__case__tweet__text", "assignment__item__text")),
    }
    # Not a join, which would sort all the study's votes to find the last.
    ours = Exists(Assignment.objects.filter(pk=OuterRef("assignment"), member__study=study))
    latest = Vote.objects.filter(ours).order_by("-pk").values("pk")[:LATEST_VOTES]
    rows = votes.filter(pk__in=latest).annotate(**fields).order_by("pk")
    return list(rows.values_list("label", "seconds", "created_at", *fields, named=True))


def _timeline(by_case: dict[int, list[Any]], members: dict[int, Member]) -> Timeline:
    """Each pair's kappa in periods that hold as many pairs of votes as each other."""
    pairs = sorted(
        (pair for votes in by_case.values() for pair in combinations(votes, 2)),
        key=lambda pair: pair[1].created_at,
    )
    periods = min(PERIODS, len(pairs) // FEWEST_IN_A_PERIOD)
    if periods < 2:
        return Timeline([], [])
    ends, tables = {}, defaultdict[str, list[Counter]](lambda: [Counter() for _ in range(periods)])
    for at, pair in enumerate(pairs):
        period, (a, b) = at * periods // len(pairs), sorted(pair, key=lambda v: (v.round, v.member))
        names = members[a.member].user, members[b.member].user
        title = "{} and {}" if b.round == 1 else "{}, reviewed by {}"
        tables[title.format(*names)][period][a.label, b.label] += 1
        ends[period] = pair[1].created_at
    rows = [(title, list(map(pair_agreement, its))) for title, its in sorted(tables.items())]
    return Timeline(list(ends.values()), rows)
