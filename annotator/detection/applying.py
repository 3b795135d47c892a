"""Running a stored detector, which a process keeps in memory from one use to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.files.storage import default_storage

from annotator.core.errors import Conflict, Refused
from annotator.detection.models import DetectorVersion
from annotator.detection.selectors import check_has_weights
from modeling.features.encoders import EncoderUnavailable

if TYPE_CHECKING:
    from modeling.detection import Detector


@dataclass(frozen=True)
class Aim:
    """How to set the threshold: as given, for a wanted precision or recall, or the detector's."""

    threshold: float | None = None
    precision: float | None = None
    recall: float | None = None

    def __post_init__(self) -> None:
        given = {name: it for name, it in vars(self).items() if it is not None}
        if len(given) > 1:
            raise Refused("Give a threshold, a precision or a recall, but only one of them.")
        for name, value in given.items():
            if not 0 < value <= 1:
                raise Refused(f"The {name} must be above 0 and up to 1, such as 0.8.")

    def threshold_of(self, detector: Detector) -> float:
        from modeling.detection.assessing import OutOfReach

        if not (self.precision or self.recall):
            return self.threshold or detector.threshold
        try:
            return detector.threshold_for(precision=self.precision, recall=self.recall)
        except OutOfReach as fault:
            raise Refused(str(fault)) from None


@contextmanager
def running(version: DetectorVersion) -> Iterator[Detector]:
    check_has_weights(version)
    try:
        yield _loaded(version.stored_as)
    except EncoderUnavailable as cause:
        raise Conflict(f"{cause} Make a new version, or one without embeddings.") from None


@lru_cache(maxsize=2)
def _loaded(stored_as: str) -> Detector:
    from modeling import detection  # Here, so that a server which never scores stays small.

    with default_storage.open(stored_as) as file:
        return detection.load(file, settings.ENCODERS)
