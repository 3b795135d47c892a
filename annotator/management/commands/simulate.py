import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.core.errors import Refused
from annotator.core.outputs import check_output_path
from annotator.experiments.simulating import MILESTONES, Simulation, simulate
from annotator.management import base, labelled, output_types
from annotator.reports.charts.finds import draw_runs
from annotator.studies.models import Order

ORDERS = [order.value for order in Order if order != Order.RARE]
PICTURES = (".svg", ".png", ".pdf")


class Command(base.Command):
    help = "Replay active learning on a labelled file, from no labels, ten tweets at a time."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--seeds", type=int, default=1, metavar="N", help="how many runs (default: 1)")
        add("--order", choices=ORDERS, default=Order.MODEL, help="default: model")
        add("--study", metavar="SLUG", help="use its lists (default: those of a new study)")
        add("--plot", type=Path, metavar="FILE", help=f"save the curve: {', '.join(PICTURES)}")
        add("--json", action="store_true", help="print one JSON object")
        labelled.add_arguments(parser)

    def handle(self, plot: Path | None, **given: Any) -> None:
        if plot and (plot.suffix.lower() not in PICTURES or not plot.parent.is_dir()):
            raise Refused(f"The plot needs a folder that exists, and one of {', '.join(PICTURES)}.")
        if plot:  # Checked first too, so that a refusal does not discard a long simulation.
            check_output_path(plot, output_types.SIMULATION_PLOT, [given["path"]])
        _, data = labelled.read(self, given["path"], labelled.options(given))
        lexicons = labelled.lexicons(given["study"]) if given["study"] else None
        with base.progress_bar("Simulating") as show:
            result = simulate(
                data, lexicons, order=given["order"], seeds=given["seeds"], on_progress=show
            )
        for notice in result.notices:
            self.stderr.write(notice)
        if plot:
            with base.replacing(plot, output_types.SIMULATION_PLOT, [given["path"]]) as file:
                file.buffer.write(draw_runs(result.runs, result.texts, plot.suffix[1:].lower()))
        self.stdout.write(json.dumps(_body(result)) if given["json"] else _report(result))


def _body(result: Simulation) -> dict[str, Any]:
    return {
        "runs": [{"seed": seed, "found_at": run} for seed, run in enumerate(result.runs)],
        "texts": result.texts,
        "positives": result.positives,
        "copies": result.copies,
        "embeddings": result.has_embeddings,
        "starter": result.has_starter,
    }


def _report(result: Simulation) -> str:
    rows = [["To find", "Positives", "Labels", "At random", "Times fewer", ""]]
    for share in MILESTONES:
        wanted, labels, at_random = result.effort(share)
        bar = "█" * round(30 * labels / result.texts)
        figures = [f"{number:,.0f}" for number in (wanted, labels, at_random)]
        rows.append([f"{share:.0%}", *figures, f"{at_random / labels:.1f}", bar])
    return (
        f"{result.texts:,} distinct texts, {result.positives:,} of them positive. "
        f"Copies left out: {result.copies:,}.\n"
        f"Runs: {len(result.runs)}, and figures are their mean.\n\n{base.aligned(rows)}"
    )
