"""Scoring's pace by command and by API, and a detector's results on HateCheck."""

import csv
import json
import statistics
from collections import defaultdict

from tests.benchmarks.corpora import realistic
from tests.benchmarks.stage import fresh_site, timed
from tests.support.needs import SHARED
from tests.support.samples import write_csv

HATECHECK = SHARED / "data/labelled/hatecheck.csv"
THRESHOLDS = {"the detector's own threshold": [], "0.5": ["--threshold", 0.5]}
KINDS = {"without embeddings": (["--no-embeddings"], 100_000), "with embeddings": ([], 5000)}


def measure(site, kind):
    options, count = KINDS[kind]
    fitting, _ = timed(site.run, "export_model", "bench", "model.npz", *options)
    new = write_csv(site.folder / "new.csv", realistic(count))
    seconds, _ = timed(site.run, "score", "bench", new, "scores.jsonl", *options)
    with site.serving():
        lead, texts = site.member("bench", "lead", "researcher"), [it for _, it in realistic(300)]
        times = [
            timed(lambda it: lead.post("studies/bench/score/", texts=[it]), text)[0]
            for text in texts
        ]
    print(
        f"{kind}: fitted in {fitting:.0f} s; {count / seconds:,.0f} tweets a second by command; "
        f"one by API in {1000 * statistics.median(times):.0f} ms, "
        f"{1000 * statistics.quantiles(times, n=20)[-1]:.0f} at the 95th percentile"
    )
    return [accuracies(site, *options, *it) for it in THRESHOLDS.values()]


def accuracies(site, *options):
    print(site.run("score", "bench", HATECHECK, "checked.jsonl", *options))
    with HATECHECK.open(encoding="utf-8") as cases, (site.folder / "checked.jsonl").open() as said:
        right = defaultdict(list)
        for case, found in zip(csv.DictReader(cases), map(json.loads, said), strict=True):
            for name in ("all", f"all with label {case['label']}", case["functionality"]):
                right[name].append(found["label"] == int(case["label"]))
    return {name: statistics.mean(its) for name, its in right.items()}


if __name__ == "__main__" and HATECHECK.exists():
    with fresh_site() as site:
        site.run("create_study", "bench")
        for corpus in sorted(SHARED.glob("data/pools/*.csv")):
            site.run(
                "import_tweets", "bench", corpus, "--label-column", "label", "--id-column", "none"
            )
        columns = [column for kind in KINDS for column in measure(site, kind)]
    print(f"Accuracy on HateCheck, {' and then '.join(KINDS)}, each from {list(THRESHOLDS)}")
    for name in sorted(columns[0]):
        print(f"{name:<22}", *(f"{its[name]:>5.0%}" for its in columns))
