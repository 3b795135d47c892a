"""All that an export can say of each tweet, read a batch at a time."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import orjson
from django.db import models
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

from annotator.corpus.models import ImportedVote, Tweet
from annotator.corpus.selectors import (
    imported_labels,
    imported_subcategories,
    imported_votes,
    ready_imports,
)
from annotator.exports.formats.cells import Row, as_json
from annotator.labeling.models import Case, Ruling, Vote
from annotator.studies.models import Study

FIELDS = ["pk", "source_id", "text", "duplicate_of", "duplicate_of__source_id", "set_aside"]
DETAILS = ["posted", "author", "language", "translation", "quoted", "other_columns"]


class _Outcome(NamedTuple):
    status: str = "unlabelled"
    picked_by: str | None = None
    label: int | None = None
    paper_label: int | None = None
    # The rest are JSON text.
    answers: str | None = None
    split: str | None = None
    suggestion: str | None = None  # If round 1 was shown it.


class Records:
    """A batch is held as flat rows. Nested ones would keep the garbage collector busy."""

    def __init__(self, study: Study, *, label_copies: bool, public: bool) -> None:
        self.label_copies, self.public = label_copies, public
        self.imported = imported_votes(ready_imports(study))
        self.names = dict(study.members.values_list("pk", "user__username"))
        self.in_labels, self.subcategories = _subcategory_names(study, public=public)

    def of(self, keys: Sequence[int]) -> Iterator[Row]:
        among = _among(keys)
        rows = Tweet.objects.filter(pk__in=among).order_by("pk").values_list(*FIELDS, *DETAILS)
        originals = [row[3] for row in rows if row[3]] if self.label_copies else []
        outcomes = self._outcomes(_among([*keys, *originals]) if originals else among)
        cast, rulings = _cast_votes(among), self._rulings(among)
        imported, imported_aside = self._imported_votes(among)
        unlabelled, not_asked = _Outcome(), dict.fromkeys(self.in_labels)
        for pk, source_id, text, original, original_id, step, *details in rows:
            posted, author, language, translation, quoted, columns = details
            outcome = outcomes.get(pk) or (self.label_copies and outcomes.get(original))
            status, picked_by, label, paper_label, answers, split, shown = outcome or unlabelled
            votes, others = imported.pop(pk, []), imported_aside.pop(pk, [])
            for row in cast.get(pk, ()):
                vote = self._vote(row, shown)
                (votes if vote["standing"] == "counted" else others).append(vote)
            yield {
                "id": source_id,
                "text": text,
                "status": status,
                "label": label,
                "paper_label": paper_label,
                # Only a positive label has answers. The rest are null, as is what was not asked.
                "subcategories": not_asked | ((label and answers and orjson.loads(answers)) or {}),
                "disputed_subcategories": (split and orjson.loads(split)) or [],
                "picked_by": picked_by,
                "duplicate_of": original_id,
                "set_aside": step or None,
                "votes": votes,
                "other_votes": others,
                "rulings": rulings.get(pk, []),
                "created_at": posted and datetime.fromtimestamp(posted, UTC).isoformat(),
                "author": author or None,
                "language": language or None,
                "translation": translation or None,
                "quoted_text": quoted or None,
                "columns": _other_columns(columns) if columns else {},
            }

    def _outcomes(self, among: RawSQL) -> dict[int, _Outcome]:
        cases = Case.objects.filter(pk__in=among).values_list(
            *("pk", "status", "picked_by", "label", "paper_label"),
            *map(_unparsed, ("subcategories", "split_subcategories")),
            models.Case(models.When(is_blind=False, then=_unparsed("suggestion"))),
        )
        outcomes = {row[0]: _Outcome._make(row[1:]) for row in cases}
        imported = self.imported.filter(tweet__in=among, tweet__case=None)
        if keys := set(imported.values_list("tweet", flat=True)):
            labels, answers = imported_labels(imported), imported_subcategories(imported)
            for pk in keys:
                status = "imported" if pk in labels else "unlabelled"
                given = as_json(self._filter_answers(answers.get(pk)))
                outcomes[pk] = _Outcome(status, "imported", labels.get(pk), answers=given)
        return outcomes

    def _vote(self, row: Sequence[Any], shown: str | None) -> Row:
        _, _, who, round, answers, time, label, note, standing, seconds, version, could_see = row
        return {
            "annotator": self.names[who],
            "round": round,
            "label": label,
            "subcategories": answers and orjson.loads(answers),
            "note": note,
            "standing": standing,
            "time": f"{time[:10]}T{time[11:19]}+00:00",
            "seconds": seconds,
            "codebook_version": version,
            "could_see_votes": could_see,
            "suggestion": orjson.loads(shown) if shown and round == 1 else None,
        }

    def _imported_votes(self, among: RawSQL) -> tuple[dict[int, list[Row]], dict[int, list[Row]]]:
        """Those that count, and those on tweets that the team has started."""
        counted: dict[int, list[Row]] = defaultdict(list)
        others: dict[int, list[Row]] = defaultdict(list)
        imported = self.imported.filter(tweet__in=among).exclude(annotator="").order_by("pk")
        for pk, case, who, round, value, answers, listed in imported.values_list(
            *("tweet", "tweet__case", "annotator", "round", "value", "subcategories"),
            "origin__listed_subcategories",
        ):
            answers = None if answers is None else dict.fromkeys(listed, 0) | answers
            (others if case else counted)[pk].append(
                {
                    "annotator": who,
                    "round": round,
                    "label": ImportedVote.LABELS[value],
                    "subcategories": self._filter_answers(answers) or None,
                    "standing": "imported",
                }
            )
        return counted, others

    def _filter_answers(self, answers: dict[str, int] | None) -> dict[str, int] | None:
        """Drop imported sub-categories that the codebook lacks, if the export is public."""
        if not (self.public and answers):
            return answers
        return {name: answer for name, answer in answers.items() if name in self.subcategories}

    def _rulings(self, among: RawSQL) -> dict[int, list[Row]]:
        found = defaultdict(list)
        rulings: Iterable[Any] = (
            Ruling.objects.filter(case__in=among)
            .order_by("pk")
            .values(
                *("case", "expert", "created_at", "label", "subcategories", "reason"),
                *("is_superseded", "expert_voted", "codebook_version"),
            )
        )
        for ruling in rulings:
            ruling["ruled_by"] = self.names[ruling.pop("expert")]
            ruling["time"] = ruling.pop("created_at").isoformat(timespec="seconds")
            found[ruling.pop("case")].append(ruling)
        return found


def _cast_votes(among: RawSQL) -> dict[int, tuple[Any, ...]]:
    """For each tweet, in the order cast."""
    rows = Vote.objects.filter(assignment__case__in=among).values_list(
        *("assignment__case", "pk", "assignment__member", "assignment__round"),
        *map(_unparsed, ("subcategories", "created_at")),
        *("label", "note", "standing", "seconds", "codebook_version", "could_see_votes"),
    )
    return {pk: tuple(its) for pk, its in groupby(sorted(rows), itemgetter(0))}


def _subcategory_names(study: Study, *, public: bool) -> tuple[list[str], list[str]]:
    """Return the names that a tweet may have, and those plus deleted ones that only votes hold.

    An imported name may be free text, so with `public` it must be in a version of the codebook.
    """
    versions = study.codebooks.order_by("-version").values_list("subcategories", flat=True)
    current, *earlier = ([it["name"] for it in offered] for offered in versions)
    deleted = sorted(set().union(*earlier) - set(current))
    kept = [name for name in deleted if study.cases.filter(subcategories__has_key=name).exists()]
    imported = ImportedVote.objects.filter(
        origin__in=ready_imports(study), subcategories__isnull=False
    )
    answers = imported.values_list("subcategories", flat=True).distinct()
    imported_names = {name for answer in answers for name in answer or ()}
    if public:
        imported_names &= {*current, *deleted}
    in_labels = current + kept + sorted(imported_names)
    return list(dict.fromkeys(in_labels)), list(dict.fromkeys(in_labels + deleted))


def _among(keys: Iterable[int]) -> RawSQL:
    """For `__in`. The ORM would take longer over a list of keys than the database does."""
    return RawSQL(",".join(f"{key:d}" for key in keys), [])


def _unparsed(field: str) -> Cast:
    """JSON, or a time in UTC, as text. The ORM takes longer to parse it than to fetch it."""
    return Cast(field, models.TextField())


def _other_columns(stored: str) -> Any:
    try:
        return orjson.loads(stored)
    except orjson.JSONDecodeError:  # Half an emoji, which UTF-8 cannot hold.
        text = json.dumps(json.loads(stored), ensure_ascii=False)
        return orjson.loads(text.encode(errors="replace"))
