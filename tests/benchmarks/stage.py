"""What the benchmarks share."""

import os
import re
import statistics
import tempfile
import time
from contextlib import contextmanager

import httpx

from tests.support.services import new_database
from tests.support.site import Site


@contextmanager
def fresh_site():
    """On SQLite or, under `python -m tests.support.services`, on PostgreSQL with Celery."""
    settings = {}
    if "DATABASE_URL" in os.environ:
        settings["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])
        settings["REDIS_URL"] = os.environ["REDIS_URL"]
    with tempfile.TemporaryDirectory() as folder:
        yield Site(folder, **settings)


def timed(action, *arguments):
    """The seconds that the action took, and its result."""
    start = time.perf_counter()
    result = action(*arguments)
    return time.perf_counter() - start, result


def signed_in(site, slug="bench"):
    """A client for the pages of a study, as someone who may see them all."""
    roles = [f"--role={role}" for role in ("researcher", "expert", "reviewer", "annotator")]
    link = site.run("add_member", slug, "lead", *roles)
    browser = httpx.Client(base_url=f"{site.url}/studies/{slug}/", timeout=60, trust_env=False)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(link).text)[1]
    browser.post(link, data={"csrfmiddlewaretoken": token, "password": "four plain words here"})
    signed = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    browser.post(f"{site.url}/account/well-being/?accept_notice", data=signed)
    return browser


def time_pages(browser, pages):
    for page in pages:
        times = [timed(lambda p: browser.get(p).raise_for_status(), page)[0] for _ in range(5)]
        print(f"{statistics.median(times) * 1000:>7,.0f} ms  /{page}")
