import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.corpus import columns
from annotator.management import base
from annotator.reports.vote_files import agreement_in

TEAM_FIGURES = {
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
    "gwet_ac1": "Gwet's AC1",
}
WHY_LOW = (
    "Where one label is rare, chance alone gives high agreement, so kappa can be low all the same."
)


class Command(base.Command):
    help = "Measure agreement in a file with the columns item, annotator and label."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="FILE", type=Path, help="a row for each vote")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--encoding", default="", metavar="NAME", help="default: UTF-8")
        parser.add_argument(
            "--sheet", default="", metavar="NAME", help="of a workbook (default: all with votes)"
        )

    def handle(self, path: Path, encoding: str, sheet: str, **options: Any) -> None:
        with path.open("rb") as file:
            found = agreement_in(
                file, path.name, encoding=encoding, sheet=sheet, on_notice=self.stderr.write
            )
        self.stdout.write(json.dumps(found) if options["json"] else _report(found))


def _report(found: dict[str, Any]) -> str:
    lines = [f"Items with two or more votes: {found['n']:,}"]
    tables = (pair["confusion"].items() for pair in found["pairs"])
    # A mistyped label is a category of its own, which only this line would show.
    if labels := {label for table in tables for a, row in table for label in (a, *row)}:
        lines.append(f"Labels: {columns.listed(sorted(labels))}")
    lines += [f"{title}: {_figure(found, name)}" for name, title in TEAM_FIGURES.items()]
    rows = [
        [
            f"{pair['a']!r} and {pair['b']!r}",
            f"{pair['n']:,}",
            f"{pair['percent_agreement']:.2f}%",
            _figure(pair, "cohen_kappa"),
            "{:.3f} to {:.3f}".format(*pair["interval"]) if pair["interval"] else "",
        ]
        for pair in found["pairs"]
    ]
    if rows:
        header = ["Pair", "Items", "Agreement", "Cohen's kappa", "95% interval"]
        lines += ["", base.aligned([header, *rows]), "", WHY_LOW]
    return "\n".join(lines)


def _figure(found: dict[str, Any], name: str) -> str:
    return f"undefined ({found['why_undefined']})" if found[name] is None else f"{found[name]:.3f}"
