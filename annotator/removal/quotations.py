"""Taking erased tweets out of whatever else in a study quotes them."""

import html
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import batched
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotator.core.database import update_rows
from annotator.corpus import search
from annotator.corpus.erasure_filter import (
    MIN_DISTINCTIVE_LENGTH,
    ErasureFilter,
    map_strings,
    redact_columns,
)
from annotator.corpus.models import Rejection, Tweet
from annotator.corpus.selectors import in_batches
from annotator.labeling.models import Case, Opinion, Ruling, Suggestion, Vote
from annotator.learning.models import Embedding
from annotator.lexicons.models import TermRuling
from annotator.removal.finding import BATCH, TweetRow
from annotator.studies.models import Study
from annotator.studies.selectors import locked_study
from modeling.text.fingerprints import MARK


class Redactor:
    """Its time grows with the text that it reads, and not with the number of tweets."""

    def __init__(self, texts: Collection[str]) -> None:
        self.texts = {form for text in texts for form in _forms(text.strip()) if form}
        self._by_opening = defaultdict(list)
        for text in sorted(self.texts, key=len, reverse=True):
            if len(text) >= MIN_DISTINCTIVE_LENGTH:
                self._by_opening[text[:MIN_DISTINCTIVE_LENGTH]].append(text)

    def holds(self, text: str) -> bool:
        return text.strip() in self.texts

    def redact(self, value: Any) -> Any:
        """Text, or JSON with text in it."""
        return map_strings(self._redact_text, value)

    def _redact_text(self, value: str) -> str:
        at = 0
        while at <= len(value) - MIN_DISTINCTIVE_LENGTH:
            alike = self._by_opening.get(value[at : at + MIN_DISTINCTIVE_LENGTH], ())
            if quoted := next((text for text in alike if value.startswith(text, at)), ""):
                value = value[:at] + MARK + value[at + len(quoted) :]
            at += 1
        return value


def _forms(text: str) -> Iterator[str]:
    """As stored, and as it reads once someone has copied it from a page into a form."""
    for form in {text, html.unescape(text)}:
        yield " ".join(form.split())
        yield from (form, *(re.sub(r"\r?\n", ending, form) for ending in ("\n", "\r\n")))


def clear_corpus(study: Study, redactor: Redactor) -> None:
    """Other tweets, and what is left of uploads."""
    # A rejected row is a piece of an upload, in which the text may be escaped in any way.
    rejections = Rejection.objects.filter(origin__study=study)
    rejections.exclude(content="").update(content="")
    redact_quotations(study, redactor)
    _redact(redactor, rejections, "reason")
    _redact(redactor, study.imports.all(), "notices")
    _redact(redactor, study.jobs.exclude(error=""), "error")


def store_redacted_texts(study: Study, tweets: list[TweetRow]) -> None:
    """Store the redacted `text` of `tweets`, and delete what was derived from the old one."""
    for batch in batched(tweets, BATCH, strict=False):
        pks = [tweet.pk for tweet in batch]
        with transaction.atomic():
            locked_study(study.pk)
            update_rows(
                Tweet, ["text", "translation"], [(tweet.text, "", tweet.pk) for tweet in batch]
            )
            search.store(search.entries_for((tweet.pk, tweet.text, "") for tweet in batch))
            for model in (Embedding, Suggestion):
                model.objects.filter(tweet__in=pks).delete()
            Opinion.objects.filter(case__in=pks).delete()
            cases = Case.objects.filter(pk__in=pks, suggestion__isnull=False)
            for pk, suggestion in cases.values_list("pk", "suggestion"):
                cases.filter(pk=pk).update(suggestion={**(suggestion or {}), "reasons": []})


def redact_quotations(study: Study, redactor: Redactor) -> int:
    """Redact the quoted text and other columns of `study`'s tweets. Return how many changed."""
    erasure_filter, changed_count = ErasureFilter(study), 0
    tweets = Tweet.objects.filter(study=study)
    for batch in in_batches(tweets.exclude(quoted="", other_columns=""), "quoted", "other_columns"):
        for pk, old_quoted, old_columns in batch:
            quoted = MARK if redactor.holds(old_quoted) else redactor.redact(old_quoted)
            columns = redact_columns(redactor.redact, old_columns)
            quoted, columns = erasure_filter.redact_details(quoted, columns)
            if (quoted, columns) != (old_quoted, old_columns):
                changed_count += tweets.filter(pk=pk).update(quoted=quoted, other_columns=columns)
    return changed_count


def clear_teams_writing(study: Study, redactor: Redactor) -> None:
    items = study.items.values_list("pk", "text")
    study.items.filter(pk__in=[pk for pk, text in items if redactor.holds(text)]).delete()
    for pk, examples in study.codebooks.values_list("pk", "examples"):
        if (kept := [it for it in examples if not redactor.holds(it["text"])]) != examples:
            study.codebooks.filter(pk=pk).update(examples=kept)
    _redact(redactor, study.codebooks.all(), "question", "guidance", "examples", "subcategories")
    _redact(redactor, study.items.all(), "text", "why")
    _redact(redactor, study.list_versions.all(), "reason")
    _redact(redactor, Vote.objects.filter(assignment__member__study=study).exclude(note=""), "note")
    for rulings in (Ruling.objects, TermRuling.objects):
        _redact(redactor, rulings.filter(expert__study=study), "reason")


def _redact(redactor: Redactor, rows: QuerySet[Any], *fields: str) -> None:
    for batch in in_batches(rows, *fields):
        for pk, *values in batch:
            if (redacted := redactor.redact(values)) != values:
                rows.filter(pk=pk).update(**dict(zip(fields, redacted, strict=True)))
