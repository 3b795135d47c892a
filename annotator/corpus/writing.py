"""Writing a batch of an import's rows, in one short transaction so that people keep voting."""

import random
from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction

from annotator.core.database import insert_rows, update_rows
from annotator.core.validation import storable
from annotator.corpus.annotator_names import AnnotatorNames
from annotator.corpus.limits import MAX_TEXT_LENGTH
from annotator.corpus.mapping import Post
from annotator.corpus.mapping.labels import Verdict
from annotator.corpus.models import Import, ImportedVote, Rejection, Repeat, Tweet
from annotator.corpus.readers.rows import BadRow
from annotator.corpus.selectors import in_batches
from annotator.jobs.models import Job
from annotator.jobs.services import report
from modeling.text.copies import split_words

# In the order of `Post`'s fields.
POST_COLUMNS = [
    "source_id",
    "text",
    "posted",
    "author",
    "language",
    "translation",
    "quoted",
    "other_columns",
]
TRANSLATIONS_LEFT_OUT = "Tweets that had a different translation already have kept it."


class Stored(NamedTuple):
    pk: int
    text: str
    origin: int
    translation: str


def write_batch(
    origin: Import,
    job: Job,
    *,
    name: str,
    rows: list[Post | BadRow],
    annotator_names: AnnotatorNames,
    progress: float,
) -> None:
    batch = _Batch(origin, [row for row in rows if isinstance(row, Post)], annotator_names)
    bad = [fault for row in rows if (fault := row if isinstance(row, BadRow) else batch.add(row))]
    study, pk = origin.study_id, origin.pk
    tweets = [(study, pk, random.random(), *post[1:9]) for post in batch.new.values()]
    repeats = [(pk, *repeat) for repeat in batch.repeated.items()]
    rejections = [
        (pk, storable(name), line, storable(reason), storable(content[: 2 * MAX_TEXT_LENGTH]))
        for line, reason, content in bad
    ]
    with transaction.atomic():
        report(job, progress=progress)
        insert_rows(Tweet, ["study_id", "origin_id", "random_key", *POST_COLUMNS], tweets)
        insert_rows(Rejection, ["origin_id", "file", "line", "reason", "content"], rejections)
        insert_rows(Repeat, ["origin_id", "tweet_id", "translation"], repeats)
        _insert_votes(origin, batch.votes)
    origin.imported += len(tweets)
    origin.rejected += len(bad)
    origin.duplicates += len(rows) - len(tweets) - len(bad)


class _Batch:
    """Sorts posts into new tweets, repeats and clashes, against all that the study holds."""

    def __init__(self, origin: Import, posts: list[Post], annotator_names: AnnotatorNames) -> None:
        self.origin, self.annotator_names = origin, annotator_names
        self.stored = _stored(origin, (post.id for post in posts))
        self.new: dict[str, Post] = {}
        self.repeated: dict[int, str] = {}  # With the translation that each one gains.
        self.votes: list[tuple[str, Verdict, bool]] = []
        self.said: dict[tuple[str, str], tuple[int, int]] = {}  # Its value, and by which import.
        self.kinds: dict[tuple[str, str], str | None] = {}  # The sub-categories, in this batch.
        if self.stored and any(post.verdicts for post in posts):
            known = ImportedVote.objects.filter(tweet__in=[t.pk for t in self.stored.values()])
            fields = known.values_list("tweet__source_id", "annotator", "value", "origin")
            self.said = {(id, who): (value, by) for id, who, value, by in fields.order_by("pk")}

    def add(self, post: Post) -> BadRow | None:
        earlier = self.stored.get(post.id) or self.new.get(post.id)
        if earlier is None and not post.text:
            return post.rejected(f"The study has no tweet with the id {post.id}.")
        if earlier and post.text and split_words(post.text) != split_words(earlier.text):
            return post.rejected(f"The id {post.id} is in use, with a different text.")
        if post.verdicts and (clash := self._add_votes(post)):
            return post.rejected(clash)
        if earlier is None:
            self.new[post.id] = post
        elif isinstance(earlier, Stored) and earlier.origin != self.origin.pk:
            self.repeated[earlier.pk] = "" if earlier.translation else post.translation
            differs = earlier.translation and post.translation not in ("", earlier.translation)
            if differs and TRANSLATIONS_LEFT_OUT not in self.origin.notices:
                self.origin.notices.append(TRANSLATIONS_LEFT_OUT)
        return None

    def _add_votes(self, post: Post) -> str:
        said: dict[tuple[str, str], tuple[int, int]] = {}
        votes = []
        for verdict in post.verdicts:
            verdict = verdict._replace(annotator=self.annotator_names.resolve(verdict.annotator))
            key = post.id, verdict.annotator
            value, by = said.get(key) or self.said.get(key) or (verdict.value, None)
            if value != verdict.value:
                what = f"vote by {verdict.annotator}" if verdict.annotator else "label"
                return f"The tweet {post.id} has a different {what} already."
            if self.kinds.setdefault(key, verdict.subcategories) != verdict.subcategories:
                return f"The tweet {post.id} has other sub-categories above. Give them in one row."
            if by != self.origin.pk:
                said[key] = value, self.origin.pk
                votes.append((post.id, verdict, by is not None))
        self.said.update(said)
        self.votes += votes
        return ""


def _stored(origin: Import, ids: Iterable[str]) -> dict[str, Stored]:
    tweets = Tweet.objects.filter(study=origin.study_id, source_id__in=set(ids))
    return {id: Stored(*rest) for id, *rest in tweets.values_list("source_id", *Stored._fields)}


def _insert_votes(origin: Import, votes: list[tuple[str, Verdict, bool]]) -> None:
    stored = _stored(origin, (post_id for post_id, _, _ in votes))
    insert_rows(
        ImportedVote,
        ["origin_id", "tweet_id", *Verdict._fields, "is_repeat"],
        [(origin.pk, stored[post_id].pk, *vote, is_repeat) for post_id, vote, is_repeat in votes],
    )


def adopt_translations(origin: Import, job: Job) -> None:
    """Give earlier tweets the translations that they lack. It waits until the import is whole."""
    for batch in in_batches(origin.repeats.exclude(translation=""), "translation", "tweet"):
        with transaction.atomic():
            report(job)
            update_rows(Tweet, ["translation"], [row[1:] for row in batch])
            origin.study.imports.update(indexed_to=0, sifted_to=0)
