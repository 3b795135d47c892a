"""The calls that the manual shows, and the commands that need no study, at two sizes.

Each call is timed after a small one, which loads and compiles what it needs.
"""

import io
import subprocess
import sys

from modeling import detection
from modeling.detection.training import Example, Setting, train
from modeling.elastic_net import ElasticNetLogisticCV, fit_path
from modeling.features.lexicons import with_starter_names
from modeling.features.transformers import Cues, Unigrams
from modeling.two_layer import TwoLayer, TwoLayerPaper
from tests.benchmarks import pools
from tests.benchmarks.stage import fresh_site, timed
from tests.support.files import delimited
from tests.support.needs import SHARED

SIZES = (300, 5000)
MODULES = ["elastic_net", "features.transformers", "two_layer", "detection"]


def calls(rows):
    texts, labels = map(list, zip(*rows, strict=True))
    X, kinds = Unigrams().fit_transform(texts), {"long": [int(len(it) > 120) for it in texts]}
    detection.save(train([Example(*row) for row in rows], Setting()), file := io.BytesIO())
    paper, ours = TwoLayerPaper(), TwoLayer()
    return {
        "Cues.fit_transform": lambda: Cues(with_starter_names()).fit_transform(texts),
        "Unigrams.fit_transform": lambda: Unigrams().fit_transform(texts),
        "fit_path": lambda: fit_path(X, labels, alpha=0.8),
        "ElasticNetLogisticCV.fit": lambda: ElasticNetLogisticCV().fit(X, labels),
        "TwoLayerPaper.fit": lambda: paper.fit(texts, labels, kinds),
        "TwoLayerPaper.predict_subcategories": lambda: paper.predict_subcategories(texts),
        "TwoLayer.fit": lambda: ours.fit(texts, labels, kinds),
        "TwoLayer.predict_subcategories": lambda: ours.predict_subcategories(texts),
        "detection.load and score": lambda: detection.load(io.BytesIO(file.getvalue())).score(
            texts
        ),
    }


def commands(site, rows):
    votes = [
        (n, who, label ^ (n % 9 == who)) for n, (_, label) in enumerate(rows) for who in (1, 2)
    ]
    (site.folder / "votes.csv").write_bytes(delimited([("item", "annotator", "label"), *votes]))
    return {"secondround agreement": lambda: site.run("agreement", "votes.csv")}


if __name__ == "__main__" and SHARED.exists():
    for module in MODULES:
        importing = [sys.executable, "-c", f"import modeling.{module}"]
        print(f"{timed(subprocess.check_call, importing)[0]:>7.2f} s  import modeling.{module}")
    corpus = pools.read(SHARED / "data/labelled/edos.csv")
    for call in calls(corpus[-200:]).values():
        call()
    with fresh_site() as site:
        for size in SIZES:
            print(f"{size:,} texts")
            for name, call in (calls(corpus[:size]) | commands(site, corpus[:size])).items():
                print(f"{timed(call)[0]:>7.2f} s  {name}", flush=True)
