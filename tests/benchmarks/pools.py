"""Labelled public corpora, and the live model's view of them."""

import csv
import os
import random
from functools import cache

import numpy as np

from annotator.environment import encoders
from modeling.active.offline import Offline
from modeling.features.lexicons import Lexicons
from tests.support.needs import SHARED

PREVALENCE = 0.04


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read(path, text="text", label="label", positive="1"):
    return [(row[text], int(row[label] == positive)) for row in table(path)]


def _thinned(rows):
    chance = random.Random(1)
    negatives, positives = ([row for row in rows if row[1] == label] for label in (0, 1))
    negatives = chance.sample(negatives, min(len(negatives), 4800))
    rows = negatives + chance.sample(positives, round(len(negatives) / (1 / PREVALENCE - 1)))
    return chance.sample(rows, len(rows))


def hate_pools():
    return {path.stem: read(path) for path in sorted(SHARED.glob("data/pools/*.csv"))}


def other_questions():
    return {
        "boston": _thinned(
            read(SHARED / "data/crisis/boston_t6.csv", " tweet", " label", "on-topic")
        ),
        "airline": _thinned(read(SHARED / "data/labelled/airline.csv")),
    }


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("id", "text", "label"), *((n, *r) for n, r in enumerate(rows))]
        )
    return path


def prepared(rows, *, embedded=True, like=None):
    """A pool, and its labels. A text is embedded once, whatever pools it is in."""
    texts, labels = zip(*rows, strict=True)
    return offline(embedded).pool(texts, Lexicons(), like), np.array(labels)


@cache
def offline(embedded=True):
    return Offline([], encoders() if embedded else [], threads=os.cpu_count())
