"""Full-text search: FTS5 on SQLite, and a GIN index on PostgreSQL."""

import html
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import F, Lookup, QuerySet

from annotator.core.database import insert_rows
from annotator.corpus.models import SearchEntry, Tweet
from modeling.text.scripts import OPTIONAL, UNSPACED, composed
from modeling.text.tokens import LINK

MAX_QUERY_WORDS = 30
MIN_PREFIX_LENGTH = 2

# Emoji, and the characters of scripts that use no spaces, are each a word.
_ALONE = f"{UNSPACED}\u2600-\u27bf\U0001f1e6-\U0001faff"
# The vowel signs of South Asian scripts are part of a word, though not of \w.
_SOUTH_ASIAN = "\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"[{_ALONE}]|(?:[^\W_{_ALONE}]|[{_SOUTH_ASIAN}]){{1,100}}")
_ACCENTS = re.compile(f"[\u0300-\u036f\u0653-\u065f{OPTIONAL}]")
_QUOTES = re.compile("[“”„«»「」]")
_TERM = re.compile(r'"[^"]*"?\*?|\S+')


def words(text: str) -> list[str]:
    plain = LINK.sub(" ", html.unescape(text)).casefold()
    if not plain.isascii():
        plain = composed(_ACCENTS.sub("", unicodedata.normalize("NFKD", plain)))
    return _WORD.findall(plain.lower())


def entries_for(tweets: Iterable[tuple[int, str, str]]) -> list[tuple[int, str]]:
    """Rows for `store`, from each tweet's key, text and translation."""
    split = ((pk, words(f"{text} {translation}")) for pk, text, translation in tweets)
    if connection.vendor == "sqlite":
        return [(pk, " ".join(found)) for pk, found in split]
    return [(pk, " ".join(f"{w}:{at}" for at, w in enumerate(found, 1))) for pk, found in split]


def store(entries: list[tuple[int, str]]) -> None:
    SearchEntry.objects.filter(pk__in=[pk for pk, _ in entries]).delete()
    insert_rows(SearchEntry, ["rowid", "words"], entries)


def forget_deleted() -> None:
    """Rebuild SQLite's index. FTS5 can keep a deleted row's words even after `optimize`."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO corpus_searchentry (corpus_searchentry) VALUES ('rebuild')")


def search(query: str) -> QuerySet[SearchEntry]:
    return _matching(SearchEntry.objects.all(), "words", query)


def search_among(tweets: QuerySet[Tweet], query: str) -> QuerySet[Tweet]:
    return _matching(tweets.filter(searchentry__isnull=False), "searchentry__words", query)


def _matching(rows: QuerySet[Any], field: str, query: str) -> QuerySet[Any]:
    """Every word must be there. "Quotes" make a phrase, and a closing * any ending."""
    phrases, room = [], MAX_QUERY_WORDS
    for term in _TERM.findall(_QUOTES.sub('"', query)):
        if found := words(term)[:room]:
            room -= len(found)
            is_prefix = term.rstrip('"').endswith("*") and len(found[-1]) >= MIN_PREFIX_LENGTH
            phrases.append((found, is_prefix))
    if not phrases:
        return rows.none()
    if connection.vendor == "sqlite":
        match = " AND ".join(f'"{" ".join(found)}"' + "*" * star for found, star in phrases)
    else:
        match = " & ".join(" <-> ".join(found) + ":*" * star for found, star in phrases)
    return rows.filter(_Matches(F(field), match))


class _Matches(Lookup):
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, _ = self.process_lhs(compiler, connection)
        operator = "MATCH %s" if connection.vendor == "sqlite" else "@@ %s::tsquery"
        return f"{column} {operator}", [self.rhs]
