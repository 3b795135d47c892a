"""Scoring through the page."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.files import WRITERS
from tests.support.team import run_jobs

DEFAULTS = {"detector": "embeddings", "measure": "threshold", "level": "", "suffix": ".jsonl"}


def upload(researcher, rows, given_as=".csv", **choices):
    file = SimpleUploadedFile(f"new{given_as}", WRITERS[given_as]([("id", "text"), *rows]))
    return researcher.submit("detect/", upload=file, **DEFAULTS | choices)


def score(researcher, rows, **choices):
    upload(researcher, rows, **choices)
    run_jobs()
    return researcher.study.scorings.latest("pk")


def results(researcher, scoring):
    return list(
        map(json.loads, researcher.page(f"detect/{scoring.pk}/?download").getvalue().splitlines())
    )
