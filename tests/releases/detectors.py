"""A detector as a researcher downloads it, with embeddings and sub-categories, and its results."""

import json

from modeling import detection
from modeling.active import DEFAULT_ENCODER
from tests.support.files import delimited
from tests.support.needs import ROOT
from tests.support.samples import kinded
from tests.support.site import Site

TEXTS = [
    "blame them for the flood, threat",
    "blame all of THEM, insult!",
    "They are to blame",
    "Soup at the shelter, call 555-0100 https://example.org",
    "help is on the way 🙂",
    "الفيضان قادم",
    "",
]


def score_texts(path):
    """Return what the calls in the manual give for the detector at `path`."""
    detector = detection.load(path)
    return {
        "threshold": detector.threshold,
        "threshold_for_recall": detector.threshold_for(recall=0.9),
        "threshold_for_precision": detector.threshold_for(precision=0.8),
        "card": detector.card,
        "scores": detector.score(TEXTS),
    }


def save_detector(scratch_directory, output_directory):
    """Train a detector on generated tweets, and write it and its results to `output_directory`."""
    site = Site(scratch_directory, PYTHONPATH=str(ROOT), SECONDROUND_ENCODER=DEFAULT_ENCODER)
    texts, labels, subcategories = kinded(200)
    noisy_labels = [1 if index % 17 == 1 else label for index, label in enumerate(labels)]
    rows = zip(texts, noisy_labels, *subcategories.values(), strict=True)
    (site.folder / "rows.csv").write_bytes(delimited([("text", "label", *subcategories), *rows]))
    columns = ["--label-column", "label", "--subcategory-columns", ",".join(subcategories)]
    site.run("create_study", "abuse", "--codebook", "toxicity")
    site.run("import_tweets", "abuse", "rows.csv", *columns)
    site.run("export_model", "abuse", output_directory / "detector.npz")
    results = json.dumps(score_texts(output_directory / "detector.npz"), indent=1)
    (output_directory / "detector.json").write_text(results + "\n", "utf-8")
