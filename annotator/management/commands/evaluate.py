import json
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.core.errors import Refused
from annotator.core.outputs import check_output_path
from annotator.corpus.options import Options
from annotator.experiments import downloads
from annotator.experiments.outside_scores import read_flags
from annotator.experiments.running import carry_out, checked, record_of
from annotator.lexicons.entries import read_entries
from annotator.management import base, labelled, output_types
from modeling.experiments.plan import MODELS, PAPERS_MODELS, Plan
from modeling.experiments.results import Results
from modeling.features.lexicons import with_starter_names
from modeling.names.recognising import NER_MODEL

AS_IN_A_PLAN = ["models", "seed", "seeds", "splits", "cue_groups", "learners"]
INPUTS = [
    "path",
    "detector_scores",
    "detector_training",
    "automatic_groups",
    "automatic_individuals",
]


class Command(base.Command):
    help = "Compare the papers' models on a labelled file, over stratified 80/20 splits."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        about = f"any of {', '.join(MODELS)} (default: those before live)"
        add(
            "--models", nargs="+", choices=MODELS, default=PAPERS_MODELS, metavar="NAME", help=about
        )
        add("--seeds", type=int, default=5, metavar="N", help="how many splits (default: 5)")
        add("--seed", type=int, default=0, metavar="N", help="the first one's seed (default: 0)")
        add("--study", metavar="SLUG", help="use its lists (default: the starter lists and names)")
        add("--json", action="store_true", help="print one JSON object")
        add("--out", type=Path, metavar="FOLDER", help="save every table and figure there")

        labelled.add_arguments(parser)
        labelled.add_subcategory_arguments(parser)

        add = parser.add_argument_group("more experiments").add_argument
        file: Any = {"type": Path, "metavar": "FILE"}
        add("--splits", action="store_true", help="also train on 60, 70 and 90%%")
        add("--cue-groups", action="store_true", help="the gain from each group of cues")
        add("--learners", action="store_true", help="ten learners on the 15 surface features")
        add("--detector-scores", **file, help="an outside detector's: id or text, and score")
        add(
            "--threshold",
            type=float,
            metavar="F",
            help="for those (default: 0.5, if probabilities)",
        )
        add("--detector-training", **file, help="train a detector on this labelled file")
        add("--automatic-groups", **file, help="a list of names to set against the listed ones")
        add("--automatic-individuals", **file, help="the same, for individuals")
        add("--ner", nargs="?", const=NER_MODEL, default="", metavar="MODEL", help="or find them")

    def handle(self, **given: Any) -> None:
        plan = checked(self._plan(given))
        if given["out"]:
            given["out"].mkdir(parents=True, exist_ok=True)
        with base.progress_bar("Fitting") as show:
            results = carry_out(plan, threads=os.cpu_count() or 1, on_progress=show)
        # Printed first: the file names depend on the results, so only now can one be refused.
        self.stdout.write(
            json.dumps(_body(plan, results)) if given["json"] else _report(plan, results)
        )
        if given["out"]:
            _save_results(results, given["out"], [given[name] for name in INPUTS if given[name]])

    def _plan(self, given: dict[str, Any]) -> Plan:
        needs_ids = bool(given["detector_scores"])
        if given["threshold"] is not None and not needs_ids:
            raise Refused("--threshold is for --detector-scores. Each model finds its own.")
        ids, data = labelled.read(self, given["path"], labelled.options(given), needs_ids=needs_ids)
        plan = Plan(
            data,
            labelled.lexicons(given["study"]) if given["study"] else with_starter_names(),
            ner_model=given["ner"],
            **{name: given[name] for name in AS_IN_A_PLAN},
        )
        if path := given["detector_scores"]:
            with path.open("rb") as file:
                flagged = read_flags(file, ids=ids, texts=data.texts, threshold=given["threshold"])
            plan = replace(plan, flagged=flagged)
        if path := given["detector_training"]:
            plan = replace(
                plan, outside=labelled.read(self, path, Options(label_column="label"))[1]
            )
        groups, individuals = given["automatic_groups"], given["automatic_individuals"]
        if groups or individuals:
            plan = replace(plan, automatic_names=(_names(groups), _names(individuals)))
        return plan


def _names(path: Path | None) -> list[str]:
    if path is None:
        return []
    with path.open("rb") as file:
        return read_entries("group", file, path.name)


def _save_results(results: Results, output_directory: Path, input_paths: list[Path]) -> None:
    """Write every table and figure, or none if one would overwrite another type of file."""
    renderers = downloads.files_of(results.tables, results.figures, caveat="")
    types = {name: output_types.get_result_type(name, results.tables) for name in renderers}
    for name, output_type in types.items():
        check_output_path(output_directory / name, output_type, input_paths)
    for name, render in renderers.items():
        with base.replacing(output_directory / name, types[name], input_paths) as file:
            file.buffer.write(render())


def _body(plan: Plan, results: Results) -> dict[str, Any]:
    models = results.models.items()
    return {
        "models": {model: {name: it["mean"] for name, it in its.items()} for model, its in models},
        "sd": {model: {name: it["sd"] for name, it in its.items()} for model, its in models},
        "layers": results.layers,
        "texts": results.texts,
        "positives": results.positives,
        "copies": results.copies,
        **record_of(plan),
        "tables": results.tables,
    }


def _report(plan: Plan, results: Results) -> str:
    lines = [
        f"{results.texts:,} distinct texts, {results.positives:,} of them positive. "
        f"Copies left out: {results.copies:,}.",
        f"Random splits: {plan.seeds}, from seed {plan.seed}. Figures are their mean ± SD.",
    ]
    for table in results.tables:
        rows = [list(map(downloads.shown, row)) for row in table["rows"]]
        lines += ["", table["title"], base.aligned([table["columns"], *rows])]
        lines += filter(None, [table["note"]])
    return "\n".join(lines)
