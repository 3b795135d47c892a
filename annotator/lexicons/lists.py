"""A study's versioned word lists."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from annotator.accounts.models import User
from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.core.errors import Refused
from annotator.lexicons.entries import MAX_ENTRIES, identity, tidy
from annotator.lexicons.models import NAME_KINDS, Kind, ListVersion
from annotator.lexicons.selectors import get_ruled_labels
from annotator.lexicons.signals import lexicon_changed
from annotator.studies.models import Study
from annotator.studies.selectors import locked_study
from modeling.features.lexicons import Lexicons
from modeling.wordlists import shipped

CUE_KINDS = [field.name for field in fields(Lexicons)]
MAX_REASON_LENGTH = 500


class ListChange(NamedTuple):
    version: ListVersion | None  # None if the list is unchanged.
    overruled: dict[str, str]  # Entries that were not added, with the label of their ruling.


def start_lists(study: Study) -> None:
    starters = asdict(Lexicons()) | {Kind.SLURS: shipped("slurs")}
    for kind in Kind:
        added = sorted({entry for given in starters.get(kind, ()) for entry in tidy(kind, given)})
        reason = "The starter list" if added else "It starts empty"
        study.list_versions.create(kind=kind, number=1, added=added, removed=[], reason=reason)


def current_versions(study: Study) -> dict[str, int]:
    latest = dict(study.list_versions.values_list("kind").annotate(Max("number")))
    return {kind: latest[kind] for kind in Kind.values}


def entries_of(study: Study, kind: str, version: int | None = None) -> list[str]:
    changes = study.list_versions.filter(kind=kind).order_by("number")
    entries: set[str] = set()
    for added, removed in changes.values_list("added", "removed")[:version]:
        entries.difference_update(removed)
        entries.update(added)
    return sorted(entries)


def lexicons_of(study: Study, versions: Mapping[str, int]) -> Lexicons:
    changed_at = study.list_versions.aggregate(last=Max("created_at"))["last"]
    return _replayed(study, changed_at, tuple((kind, versions[kind]) for kind in CUE_KINDS))


@lru_cache(maxsize=16)
def _replayed(
    study: Study, changed_at: datetime, versions: tuple[tuple[str, int], ...]
) -> Lexicons:
    """Every retraining asks. The time tells apart histories that a restored backup has forked."""
    return Lexicons(**{kind: tuple(entries_of(study, kind, number)) for kind, number in versions})


@transaction.atomic
def change_list(
    *,
    study: Study,
    kind: str,
    author: User | None,
    reason: str,
    add: Iterable[str] = (),
    remove: Iterable[str] = (),
) -> ListChange:
    """Make a version with these tidied entries, if that changes anything.

    `add` takes precedence over `remove`. A name is not added against an expert's ruling.
    """
    locked_study(study.pk)
    current = {identity(kind, entry): entry for entry in entries_of(study, kind)}
    wanted = {identity(kind, entry): entry for entry in add}
    unwanted = {identity(kind, entry) for entry in remove} - wanted.keys()
    ruled_labels = get_ruled_labels(study) if kind in NAME_KINDS else {}
    overruled = {
        wanted[key]: label for key, label in ruled_labels.items() if key in wanted and label != kind
    }
    added = sorted(
        entry for key, entry in wanted.items() if key not in current and entry not in overruled
    )
    removed = sorted(entry for key, entry in current.items() if key in unwanted)
    if not added and not removed:
        return ListChange(None, overruled)
    if len(current) + len(added) - len(removed) > MAX_ENTRIES:
        raise Refused(f"The list would be over the limit of {MAX_ENTRIES:,} entries.")
    lexicon_changed.send(sender=Study, study_id=study.pk)
    number = current_versions(study)[kind] + 1
    counts = f"{len(added):,} added, {len(removed):,} removed"
    record(Topic.LEXICONS, study.pk, f"Saved version {number} of the {kind} list: {counts}")
    version = study.list_versions.create(
        kind=kind, number=number, added=added, removed=removed, author=author, reason=reason
    )
    return ListChange(version, overruled)


def edit_list(
    *, study: Study, kind: str, author: User, reason: str, based_on: int, entries: list[str]
) -> ListChange:
    """Apply only what the editor changed, so that others' changes since `based_on` stay."""
    before = entries_of(study, kind, based_on)
    had, has = ({identity(kind, entry) for entry in listed} for listed in (before, entries))
    add = [entry for entry in entries if identity(kind, entry) not in had]
    remove = [entry for entry in before if identity(kind, entry) not in has]
    return change_list(study=study, kind=kind, author=author, reason=reason, add=add, remove=remove)


def rebase_draft(
    *, study: Study, kind: str, lines: list[str], based_on: int, version: int
) -> list[str]:
    """Apply the list's changes from `based_on` to `version` to the `lines` of an unsaved edit."""
    before, after = (set(entries_of(study, kind, number)) for number in (based_on, version))
    removed = before - after
    return [line for line in lines if line not in removed] + sorted(after - before - set(lines))


@transaction.atomic
def sort_into_lists(
    *, study: Study, author: User | None, reason: str, moves: Iterable[tuple[str, str, str]]
) -> None:
    """Each move is an entry, the list that it leaves and the one that it joins, or blanks."""
    moves = [move for move in moves if move[1] != move[2]]
    for kind in sorted({kind for _, *kinds in moves for kind in kinds} & set(Kind.values)):
        add = [entry for entry, _, joins in moves if joins == kind]
        remove = [entry for entry, leaves, _ in moves if leaves == kind]
        change_list(study=study, kind=kind, author=author, reason=reason, add=add, remove=remove)
