"""Replaying active learning on a labelled file."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from django.conf import settings

from annotator.core.errors import Refused
from annotator.studies.models import Order
from modeling.experiments.plan import MOST_SEEDS, Labelled
from modeling.features.lexicons import Lexicons

MILESTONES = (0.1, 0.25, 0.5, 0.8, 0.9, 0.95, 1)
# Every ten labels cost a fit, so the time grows faster than the file.
MOST_TEXTS = 50_000


@dataclass(frozen=True)
class Simulation:
    runs: list[list[int]]  # The labels spent when each positive was found.
    texts: int
    positives: int
    copies: int  # Left out.
    has_embeddings: bool = False
    has_starter: bool = False
    notices: Sequence[str] = ()

    def effort(self, share: float) -> tuple[int, float, float]:
        """That share of the positives, the labels spent on it, and what random order expects."""
        wanted = math.ceil(round(share * self.positives, 6))
        at_random = wanted * (self.texts + 1) / (self.positives + 1)
        return wanted, fmean(run[wanted - 1] for run in self.runs), at_random


def simulate(
    given: Labelled,
    lexicons: Lexicons | None,
    *,
    order: str,
    seeds: int,
    on_progress: Callable[[float], None],
) -> Simulation:
    """A study has one tweet labelled for all its copies, and so does this."""
    from modeling.experiments.splitting import distinct  # Here, so that --help is quick.

    _, data = distinct(given)
    truth, copies = np.array(data.labels), len(given.texts) - len(data.texts)
    if not 1 <= seeds <= MOST_SEEDS:
        raise Refused(f"Give from 1 to {MOST_SEEDS} seeds.")
    if not truth.any():
        raise Refused("No text is labelled positive, so there is nothing to find.")
    if len(truth) > MOST_TEXTS:
        raise Refused(f"A simulation takes up to {MOST_TEXTS:,} distinct texts. Give it a sample.")
    if order == Order.RANDOM:
        orders = (np.random.default_rng(seed).permutation(truth) for seed in range(seeds))
        runs = [(np.flatnonzero(labels) + 1).tolist() for labels in orders]
        return Simulation(runs, len(truth), sum(data.labels), copies)

    # Here, so that neither a refusal nor random order waits for the solver to load.
    from modeling.active.offline import Offline
    from modeling.active.simulation import found_at

    def stage(number: int) -> Callable[[float], None]:
        return lambda share: on_progress((number + share) / (1 + seeds))

    offline = Offline(
        data.texts, settings.ENCODERS, threads=os.cpu_count() or 1, on_progress=stage(0)
    )
    pool = offline.pool(data.texts, lexicons or Lexicons())
    runs = [
        found_at(
            pool, truth, order=order, recipe=offline.recipe, seed=seed, on_progress=stage(1 + seed)
        )
        for seed in range(seeds)
    ]
    parts = bool(len(pool.vectors)), bool(offline.recipe.starter)
    return Simulation(runs, len(truth), sum(data.labels), copies, *parts, offline.notices)
