"""The full-text index keeps no word of a deleted row, whatever its history."""

import random

import pytest
from django.db import connection

from annotator.corpus import search
from annotator.corpus.models import SearchEntry
from tests.annotator.removal.helpers import WORD

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="FTS5 is SQLite's"),
    pytest.mark.django_db(transaction=True),
]


def delete_entry(pk):
    SearchEntry.objects.filter(pk=pk).delete()
    search.forget_deleted()


def create_random_history(rng):
    """Leave the index empty, after random rounds of inserts and deletions."""
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO corpus_searchentry (corpus_searchentry) VALUES ('rebuild')")
    for _ in range(rng.randrange(6)):
        for _ in range(rng.randrange(1, 40)):
            words = (f"w{rng.randrange(9999)}" for _ in range(rng.randrange(1, 30)))
            search.store([(rng.randrange(3, 10**9), " ".join(words))])
        if rng.random() < 0.5:
            SearchEntry.objects.all().delete()
        if rng.random() < 0.6:
            search.forget_deleted()
    SearchEntry.objects.all().delete()


def test_no_segment_keeps_a_deleted_word():
    rng, leak_count = random.Random(0), 0

    for _ in range(40):
        create_random_history(rng)
        search.store([(1, f"blame the {WORD}")])
        search.store([(2, "the dam")])
        delete_entry(2)
        delete_entry(1)
        with connection.cursor() as cursor:
            cursor.execute("SELECT block FROM corpus_searchentry_data")
            leak_count += any(WORD.encode() in block for (block,) in cursor.fetchall())

    assert leak_count == 0
