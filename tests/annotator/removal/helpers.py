"""Texts and helper functions that the tests of erasure share."""

import re

from django.conf import settings
from django.db import connection

from annotator.corpus.models import Tweet
from annotator.removal.services import start_erasure
from tests.support.files import json_lines
from tests.support.team import import_file, run_jobs

WORD = "zyzzogeton"
SECRET = f"blame the {WORD} for all of this water"


def find_traces():
    """Return the tables and files that hold `WORD`.

    Inside a test's transaction the database file cannot be rewritten, so it is left out.
    """
    tables = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            if WORD in str(cursor.fetchall()).casefold():
                tables.append(table)
    files = (path for path in settings.HOME.rglob("*") if path.is_file())
    if connection.in_atomic_block:
        files = (path for path in files if ".sqlite3" not in path.name)
    return tables + [path.name for path in files if WORD.encode() in path.read_bytes()]


def erase_ids(study, *ids, keep_copies=False):
    erasure = start_erasure(study=study, author=None, ids=ids, keep_copies=keep_copies)
    run_jobs()
    erasure.refresh_from_db()
    assert not erasure.job.error
    return erasure


def get_source_ids(study):
    return sorted(Tweet.objects.filter(study=study).values_list("source_id", flat=True))


def make_status(id, text, **fields):
    """Return a tweet in the form of Twitter's API v1.1."""
    return {"id_str": id, "full_text": text, "user": {}, **fields}


def make_retweet(id, original):
    return make_status(id, f"RT @a: {original['full_text'][:9]}…", retweeted_status=original)


def make_quotation(id, original):
    fields = {"quoted_status": original, "quoted_status_id_str": original["id_str"]}
    return make_status(id, "look at this", **fields)


def import_statuses(study, *statuses):
    return import_file(study, json_lines(statuses), "tweets.jsonl")


def confirm_preview(researcher, preview):
    """Submit the form of the `preview` response."""
    checksum = re.search(r'name="checksum" value="(\w+)"', preview.text)[1]
    return researcher.browser.post(
        preview.redirect_chain[-1][0], {"checksum": checksum}, follow=True
    )


def erase_on_page(researcher, **fields):
    return confirm_preview(researcher, researcher.submit("settings/erase/", **fields))
