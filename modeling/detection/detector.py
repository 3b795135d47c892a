from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict

import numpy as np
from scipy.special import expit

from modeling.active.embedding import Embedder, Vectors
from modeling.active.explaining import bare_reasons
from modeling.active.model import Calibration, Model
from modeling.active.pool import Pool, Scales
from modeling.active.starter import PROBE
from modeling.detection.assessing import HeldOut
from modeling.features.encoders import EncoderUnavailable
from modeling.two_layer.style import add_style

DIGITS = 4
BATCH = 10_000


class Detection(TypedDict):
    probability: float
    label: int
    subcategories: dict[str, float]  # Each one's chance, if the label is 1.
    reasons: list[dict[str, Any]]  # The heaviest first, each with its text, weight and cue.


@dataclass
class Detector:
    model: Model = field(repr=False)
    calibration: Calibration
    scales: Scales = field(repr=False)
    subcategories: dict[str, Model] = field(repr=False)
    encoders: list[str]
    probe: Vectors = field(repr=False)  # An embedding by which to know the encoders again.
    held_out: HeldOut = field(repr=False)  # What a threshold is chosen by.
    card: dict[str, Any] = field(repr=False)

    @property
    def threshold(self) -> float:
        return float(self.card["default"]["threshold"])

    def threshold_for(
        self, *, precision: float | None = None, recall: float | None = None
    ) -> float:
        return self.held_out.threshold_for(precision=precision, recall=recall)

    def score(
        self, texts: Iterable[str], threshold: float | None = None, *, threads: int = 1
    ) -> list[Detection]:
        """A text's result does not depend on the others."""
        if isinstance(texts, str):
            raise TypeError("Give a list of texts, not one text.")
        given, threshold = list(texts), self.threshold if threshold is None else threshold
        batches = (given[at : at + BATCH] for at in range(0, len(given), BATCH))
        return [it for batch in batches for it in self._score(batch, threshold, threads)]

    def probabilities(self, scores: Any) -> Any:
        """Rounded here, so that a label always agrees with the probability beside it."""
        return self.calibration.probability(scores.astype(float)).round(DIGITS)

    @cached_property
    def embedder(self) -> Embedder:
        embedder = Embedder(self.encoders)
        (probe,) = embedder.embed([PROBE])
        if probe.shape != self.probe.shape or np.corrcoef(probe, self.probe)[0, 1] < 0.97:
            raise EncoderUnavailable(
                f"This detector was made with another encoder than {', '.join(self.encoders)}."
            )
        return embedder

    def _score(self, texts: list[str], threshold: float, threads: int) -> list[Detection]:
        vectors = self.embedder.embed(texts, threads=threads) if self.encoders else None
        pool = self._pool(texts, vectors)
        chances = self.probabilities(self.model.scores(pool))
        found: list[Detection] = [
            {
                "probability": chance,
                "label": int(chance >= threshold),
                "subcategories": {},
                "reasons": [{"text": t, "weight": weight, "cue": cue} for t, weight, cue in its],
            }
            for chance, its in zip(chances.tolist(), bare_reasons(self.model, pool), strict=True)
        ]
        if self.subcategories and len(flagged := np.flatnonzero(chances >= threshold)):
            texts = [texts[at] for at in flagged]
            pool = add_style(
                self._pool(texts, None if vectors is None else vectors[flagged]), texts
            )
            for name, model in self.subcategories.items():
                for at, chance in zip(flagged, expit(model.scores(pool)).tolist(), strict=True):
                    found[at]["subcategories"][name] = round(chance, DIGITS)
        return found

    def _pool(self, texts: Sequence[str], vectors: Vectors | None) -> Pool:
        pool = Pool(texts, like=self.scales)
        pool.read_cues(texts, self.scales.cues.lexicons)
        if vectors is not None:
            pool.add_embeddings(np.arange(len(texts)), vectors)
        return pool
