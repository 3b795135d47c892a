"""How often stopping at "95% sure of 90%" keeps its promise, by the skill of the ranking."""

import numpy as np
from scipy.stats import norm

from modeling.stats.stopping import SIGNIFICANCE, Search

TWEETS, POSITIVES, RUNS, LOOKS_EVERY = 2000, 80, 400, 20
LABELS = np.arange(TWEETS) < POSITIVES


def is_kept(auc, is_ranked, seed):
    scores = np.random.default_rng(seed).normal(LABELS * np.sqrt(2) * norm.ppf(auc))
    draws = LABELS[np.argsort(-scores)].astype(int)
    for read in range(LOOKS_EVERY, TWEETS + 1, LOOKS_EVERY):
        search = Search(draws[:read], TWEETS - read, is_ranked=is_ranked)
        if search.p_recall_below(90) < SIGNIFICANCE:
            break
    return search.found >= 0.9 * POSITIVES


if __name__ == "__main__":
    for auc, is_ranked in [(0.9, True), (0.65, True), (0.5, True), (0.5, False)]:
        kept = np.mean([is_kept(auc, is_ranked, seed) for seed in range(RUNS)])
        print(f"AUC {auc}, tested as {'ranked' if is_ranked else 'random'}: kept in {kept:.1%}")
