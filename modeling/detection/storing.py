"""A detector as one .npz file: arrays and JSON. It holds no tweet, and nothing in it is run."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO

import numpy as np

from modeling.active import starter
from modeling.active.model import Calibration, Model
from modeling.active.pool import Scales
from modeling.detection.assessing import HeldOut
from modeling.detection.detector import Detector
from modeling.features.columns import CueColumns
from modeling.features.lexicons import Lexicons
from modeling.text.literals import is_literal
from modeling.text.tokens import phrase, words

FORMAT = 2
READABLE_FORMATS = (1, 2)
WEIGHTS = ["ngrams", "cues", "embedding", "centre"]

File = str | Path | IO[bytes]


def save(detector: Detector, file: File) -> None:
    models, cues = [detector.model, *detector.subcategories.values()], detector.scales.cues
    about = {
        "format": FORMAT,
        "starter": starter.digest(),
        "models": [[model.intercept, model.starter] for model in models],
        "subcategories": list(detector.subcategories),
        "calibration": asdict(detector.calibration),
        "lexicons": asdict(cues.lexicons),
        "prominent": cues.prominent,
        "encoders": detector.encoders,
        "card": detector.card,
    }
    np.savez_compressed(
        file,
        about=np.frombuffer(json.dumps(about).encode(), np.uint8),
        rarity=detector.scales.rarity,
        probe=detector.probe,
        **detector.held_out._asdict(),
        **{f"{name}{at}": getattr(it, name) for at, it in enumerate(models) for name in WEIGHTS},
    )


def load(file: File, encoders: Sequence[str] = ()) -> Detector:
    """`encoders` says where this machine has the ones that it was made with."""
    with np.load(file, allow_pickle=False) as arrays:
        about = json.loads(arrays["about"].tobytes()) if "about" in arrays else {}
        if about.get("format") not in READABLE_FORMATS or about.get("starter") != starter.digest():
            raise ValueError("This file is not a detector that this version can run.")
        if about["format"] == 1:
            lists = about["lexicons"].items()
            about["lexicons"] = {kind: _convert_format_1(entries) for kind, entries in lists}
            about["prominent"] = _convert_format_1(about["prominent"])
        first, *second = (
            Model(intercept, trust, *(arrays[f"{name}{at}"] for name in WEIGHTS))
            for at, (intercept, trust) in enumerate(about["models"])
        )
        cues = CueColumns(Lexicons(**about["lexicons"]), about["prominent"])
        return Detector(
            model=first,
            calibration=Calibration(**about["calibration"]),
            scales=Scales(arrays["rarity"], cues),
            subcategories=dict(zip(about["subcategories"], second, strict=True)),
            encoders=about["encoders"] and list(encoders or about["encoders"]),
            probe=arrays["probe"],
            held_out=HeldOut(*(arrays[name] for name in HeldOut._fields)),
            card=about["card"],
        )


def _convert_format_1(entries: list[str]) -> list[str]:
    """Reduce literal entries to their words, which is how a format 1 detector was fitted."""
    return [
        phrase(words(entry)) + ("*" if entry.endswith("*") else "") if is_literal(entry) else entry
        for entry in entries
    ]
