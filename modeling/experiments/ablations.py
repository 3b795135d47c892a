"""What features add: listed names against automatic ones (Table 7), and each group of cues."""

from collections.abc import Mapping, Sequence

import numpy as np

from modeling.experiments.anatomy import cue_of
from modeling.experiments.plan import MODELS
from modeling.experiments.results import Cell, Table
from modeling.experiments.splitting import Split
from modeling.experiments.trials import METRICS, Trial, estimate, summarise
from modeling.features.lexicons import Lexicons
from modeling.text.matching import Matcher
from modeling.text.spellings import spellings, term_key

CUE_GROUPS = {
    "Words alone": [],
    "With names (R1)": ["R1"],
    "With aggression (R2)": ["R2"],
    "With emotional accent (R3)": ["R3"],
    "With empathy (R4)": ["R4"],
    "With co-occurrence (R5)": ["R5"],
    "With facts (R6)": ["R6"],
    "With all the cues": ["R1", "R2", "R3", "R4", "R5", "R6"],
}
NO_NAMES, AUTOMATIC, LISTED = "No names", "Automatic names", "Listed names"
FIGURES = [*METRICS.values(), "Gain in average precision"]

ByFeatures = Mapping[str, list[Trial]]


def with_rules(split: Split, rules: Sequence[str]) -> Split:
    return split.keeping(
        np.array([not cue or cue.rule in rules for cue in map(cue_of, split.features)])
    )


def cues_table(trials: ByFeatures) -> Table:
    return Table(
        key="cues",
        title="The gain from each group of cues",
        note="The elastic net on 80%, at the α that all the features chose, with λ chosen again.",
        columns=["Features", *FIGURES],
        rows=_gains(trials),
    )


def names_table(by_model: Mapping[tuple[int, str], ByFeatures], note: str) -> Table:
    return Table(
        key="names",
        title="Listed names against automatic ones (Appendix D, Table 7)",
        note=note,
        columns=["Training", "Model", "Features", *FIGURES],
        rows=[
            [f"{percent}%", MODELS[name], *row]
            for (percent, name), trials in by_model.items()
            for row in _gains(trials)
        ],
    )


def _gains(trials: ByFeatures) -> list[list[Cell]]:
    """Each row's gain is over the first row, split by split."""

    def precisions(its: list[Trial]) -> np.ndarray:
        return np.array([trial.metrics["average_precision"] for trial in its])

    base = precisions(next(iter(trials.values())))
    return [
        [name, *summarise(its).values(), estimate((precisions(its) - base).tolist())]
        for name, its in trials.items()
    ]


def coverage(texts: Sequence[str], curated: Lexicons, automatic: Lexicons) -> str:
    matcher = Matcher[str]()
    for name in (*curated.group, *curated.individual):
        matcher.add([name], term_key(name), spellings)
    present = {key for text in texts for key, _, _ in matcher.find(text)}
    found = set(map(term_key, (*automatic.group, *automatic.individual)))
    return (
        f"The {len(found):,} automatic names include {len(present & found):,} of the "
        f"{len(present):,} listed names that these texts hold."
    )
