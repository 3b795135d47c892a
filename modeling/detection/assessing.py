"""How a detector does at a threshold, by labels that the scoring model had not learned from."""

from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from modeling.stats.proportions import wilson

NO_LABEL = -1


class OutOfReach(ValueError):
    """No threshold gives what was asked for."""


class HeldOut(NamedTuple):
    probabilities: NDArray[np.float64]
    labels: NDArray[np.int64]  # 1, 0 or NO_LABEL. Until a tweet is settled, its first votes'.
    is_settled: NDArray[np.bool_]

    def where(self, chosen: NDArray[Any]) -> HeldOut:
        return HeldOut(self.probabilities[chosen], self.labels[chosen], self.is_settled[chosen])

    def at(self, threshold: float) -> dict[str, Any]:
        """The 95% bounds allow for every way in which the unsettled tweets could come out."""
        is_flagged, is_open = self.probabilities >= threshold, ~self.is_settled
        is_positive = self.labels == 1
        hits, misses = (
            (is_positive & self.is_settled & it).sum() for it in (is_flagged, ~is_flagged)
        )
        may_hit, may_miss = ((is_open & it).sum() for it in (is_flagged, ~is_flagged))
        found, flagged = (is_positive & is_flagged).sum(), is_flagged.sum()
        return {
            "threshold": threshold,
            "flagged": int(flagged),
            "precision": share(
                (found, (is_flagged & (self.labels != NO_LABEL)).sum()),
                worst=(hits, flagged),
                best=(hits + may_hit, flagged),
            ),
            "recall": share(
                (found, is_positive.sum()),
                worst=(hits, hits + misses + may_miss),
                best=(hits + may_hit, hits + may_hit + misses),
            ),
        }

    def threshold_for(
        self, *, precision: float | None = None, recall: float | None = None
    ) -> float:
        """The one that gives this much of the one measure, and as much as it can of the other."""
        if (precision is None) == (recall is None) or not 0 < (precision or recall or 0) <= 1:
            raise OutOfReach("Ask for a precision or a recall, above 0 and up to 1.")
        thresholds, found, flagged = self._curve()
        if recall is not None:
            return float(thresholds[np.argmax(found / found[-1] >= recall)])
        if not (is_enough := found / flagged >= cast(float, precision)).any():
            raise OutOfReach(
                f"No threshold gives a precision of {precision:.0%}. "
                f"The best is {int(100 * (found / flagged).max())}%."
            )
        return float(thresholds[np.argmax(found * is_enough)])

    def best_f(self) -> float:
        _, found, flagged = self._curve()
        return float(np.max(2 * found / (flagged + found[-1])))

    def _curve(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Each threshold from the highest down, with the positives and the tweets that it flags."""
        known = self.where(self.labels != NO_LABEL)
        negated, rank = np.unique(-known.probabilities, return_inverse=True)
        return -negated, np.bincount(rank, known.labels).cumsum(), np.bincount(rank).cumsum()


def share(
    seen: tuple[Any, Any],
    *,
    worst: tuple[Any, Any] | None = None,
    best: tuple[Any, Any] | None = None,
) -> dict[str, Any] | None:
    """Each pair is successes and trials."""
    if not seen[1]:
        return None
    worst, best = worst or seen, best or seen
    return {
        "value": float(seen[0] / seen[1]),
        "low": max(0, float(wilson(*worst)[1])) if worst[1] else 0,
        "high": min(1, float(wilson(*best)[2])) if best[1] else 1,
        "of": int(seen[1]),
    }
