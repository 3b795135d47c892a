"""Fitting a detector, and measuring it for its card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import mannwhitneyu

from modeling.active import starter
from modeling.active.calibration import FOLDS, cross_check
from modeling.active.embedding import Embedder, Vectors
from modeling.active.fitting import fit, recipe_for
from modeling.active.pool import Pool, Scales
from modeling.active.ranking import Knowledge
from modeling.detection.assessing import NO_LABEL, HeldOut
from modeling.detection.detector import DIGITS, Detector
from modeling.detection.mentions import false_alarms
from modeling.features.lexicons import Lexicons
from modeling.text.copies import find_copies
from modeling.two_layer.base import second_layer_examples
from modeling.two_layer.live import fit_second_layer
from modeling.two_layer.style import add_style

THRESHOLDS = [0.1, 0.25, 0.5, 0.75, 0.9]
# With fewer positives than this in the random sample, thresholds go by all the labels.
ENOUGH_POSITIVES = 10


class Example(NamedTuple):
    text: str
    label: int | None  # None for a tweet of the random sample that has none yet.
    is_settled: bool = True
    is_random: bool = True
    subcategories: Mapping[str, int] = {}
    vector: Vectors | None = None


@dataclass(frozen=True)
class Setting:
    lexicons: Lexicons = field(default_factory=Lexicons)
    subcategories: Sequence[str] = ()
    slurs: Sequence[str] = ()  # Names of which no mention is harmless.
    embedder: Embedder | None = None  # The one that made the examples' vectors.
    background: Sequence[str] = ()  # Other texts of the corpus, which show what words are rare.


def train(examples: Sequence[Example], setting: Setting) -> Detector:
    """The examples must have both labels among them."""
    examples = _distinct(examples)
    texts = [it.text for it in examples]
    labels = np.array([NO_LABEL if it.label is None else it.label for it in examples])
    pool, recipe = _pool(examples, setting), recipe_for(texts)
    rows = np.flatnonzero(labels != NO_LABEL)
    model = fit(pool, rows, labels[rows], rows[:0], recipe)
    check = cross_check(pool, Knowledge(rows, labels[rows], rows[:0], rows[:0]), recipe)
    scores = model.scores(pool)[: len(examples)]
    scores[rows] = check.scores

    answers: dict[str, Any] = {
        name: [it.subcategories.get(name) for it in examples] for name in setting.subcategories
    }
    asked, skipped = second_layer_examples(labels, answers)
    second = (
        fit_second_layer(add_style(pool, [*texts, *setting.background]), asked) if asked else {}
    )
    embedder = setting.embedder
    detector = Detector(
        model=model,
        calibration=check.calibration,
        scales=Scales(pool.rarity, pool.cues),
        subcategories=second,
        encoders=embedder.names if embedder else [],
        probe=embedder.embed([starter.PROBE])[0] if embedder else np.zeros(0, np.int8),
        held_out=HeldOut(
            scores.astype(float), labels, np.array([it.is_settled for it in examples])
        ),
        card={
            "positives": int((labels == 1).sum()),
            "negatives": int((labels == 0).sum()),
            "folds": FOLDS,
            "ngrams": int(np.count_nonzero(model.ngrams)),
            "cues": [cue.title for cue in pool.cues.cues.values()],
            "has_starter": bool(recipe.starter),
            "has_embeddings": bool(embedder),
            "subcategories": [
                {"name": name, "positives": int(y.sum()), "of": len(y)}
                for name, (_, y) in asked.items()
            ],
            "skipped_subcategories": skipped,
        },
    )
    if embedder:
        detector.embedder = embedder
    _assess(detector, examples, setting.slurs)
    return detector


def _distinct(examples: Sequence[Example]) -> list[Example]:
    """A copy in another fold would give a held-out text's label away."""
    labels = {at: it.label for at, it in enumerate(examples) if it.label is not None}
    copies = find_copies(enumerate(it.text for it in examples), labels=labels)
    return [it for at, it in enumerate(examples) if at not in copies]


def _pool(examples: Sequence[Example], setting: Setting) -> Pool:
    texts = [*(it.text for it in examples), *setting.background]
    pool = Pool(texts)
    pool.read_cues(texts, setting.lexicons)
    if setting.embedder:
        pool.add_embeddings(np.arange(len(examples)), np.array([it.vector for it in examples]))
    return pool


def _assess(detector: Detector, examples: Sequence[Example], slurs: Sequence[str]) -> None:
    scores, labels, is_settled = detector.held_out
    every = HeldOut(detector.probabilities(scores), labels, is_settled)
    at_random = every.where(np.array([it.is_random for it in examples]))
    is_enough = bool((at_random.labels == 1).sum() >= ENOUGH_POSITIVES)
    labelled = every.where(labels != NO_LABEL)
    chosen = at_random if is_enough else labelled
    # Sorted, so that no label can be matched to its tweet by its place.
    detector.held_out = chosen.where(np.lexsort(chosen[::-1]))
    trouble = _trouble(labelled)
    # Calibrated probabilities give their best F from half of it (Lipton et al. 2014).
    threshold = 0.5 if trouble else round(chosen.best_f() / 2, DIGITS)
    detector.card |= {
        "trouble": trouble,
        "default": chosen.at(threshold),
        "random_sample": _table(at_random, threshold),
        "all_labels": _table(labelled, threshold),
        "thresholds_by": "random_sample" if is_enough else "all_labels",
    }
    negatives = np.flatnonzero(labels == 0).tolist()
    detector.card["false_alarms"] = false_alarms(
        detector,
        [examples[at].text for at in negatives],
        every.probabilities[negatives].tolist(),
        slurs,
    )


def _trouble(labelled: HeldOut) -> str:
    yeses, noes = (labelled.probabilities[labelled.labels == it] for it in (1, 0))
    if min(len(yeses), len(noes)) < ENOUGH_POSITIVES:
        return (
            f"It has learned from fewer than {ENOUGH_POSITIVES} tweets of one label, so its scores "
            "and thresholds are guesses, as are its precision and recall."
        )
    if not mannwhitneyu(yeses, noes, alternative="greater").pvalue < 0.05:
        return (
            "It found no pattern in the labels: its scores tell them apart no better than chance."
        )
    return ""


def _table(held_out: HeldOut, default: float) -> dict[str, Any]:
    return {
        "tweets": len(held_out.labels),
        "positives": int((held_out.labels == 1).sum()),
        "unsettled": int((~held_out.is_settled).sum()),
        "rows": [held_out.at(threshold) for threshold in sorted({default, *THRESHOLDS})],
    }
