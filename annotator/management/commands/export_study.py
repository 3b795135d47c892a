import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.core.errors import Refused
from annotator.corpus.options import listed_values
from annotator.corpus.selectors import ready_imports
from annotator.exports.choices import FORMATS, ROWS, Choices
from annotator.exports.writing import export_study
from annotator.labeling.outcome import Status
from annotator.management import base, output_types
from annotator.studies.models import Study
from annotator.studies.selectors import study_named


class Command(base.Command):
    help = "Write a study's labels, with every vote, to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        flag: Any = {"action": "store_true"}
        add = parser.add_argument
        add("slug", metavar="SLUG", help="the study")
        add("out", metavar="OUT", type=Path, help=f"ending in .{', .'.join(FORMATS)} (a bundle)")
        add("--rows", choices=ROWS, default="tweets", help="what a row is (default: tweets)")
        add("--all", dest="everything", help="add unlabelled tweets and duplicates", **flag)
        add("--label-copies", help="add copies, with their original's label", **flag)
        add("--public", help="keep ids and labels, and give people pseudonyms", **flag)
        add("--json", help="print the count as one JSON object", **flag)

        add = parser.add_argument_group("only some tweets").add_argument
        several: Any = {"action": "extend", "type": listed_values, "default": []}
        add("--status", dest="statuses", help=f"any of {','.join(Status.values)}", **several)
        add("--label", type=int, choices=[0, 1])
        add("--round", type=int, choices=[1, 2], help="with a vote in this round")
        add("--import", dest="origin", metavar="FILE", help="an import's file name, or its number")
        add("--audit", help="the audit sample, settled or not", **flag)

    def handle(self, slug: str, out: Path, origin: str | None, **given: Any) -> None:
        study = study_named(slug)
        given["format"] = out.suffix.lower().removeprefix(".")
        given["import_id"] = None if origin is None else _import_called(origin, study)
        choices = Choices(**{field.name: given[field.name] for field in fields(Choices)})
        with (
            base.replacing(out, output_types.EXPORT) as file,
            base.progress_bar("Exporting") as show,
        ):
            count = export_study(study=study, out=file.buffer, choices=choices, on_progress=show)
        done = f"Wrote {count:,} {choices.rows} to {out}."
        self.stdout.write(json.dumps({choices.rows: count}) if given["json"] else done)


def _import_called(wanted: str, study: Study) -> int:
    imports = ready_imports(study).order_by("pk")
    found = [it.pk for it in imports if wanted in (str(it.pk), *(f["name"] for f in it.files))]
    if len(found) != 1:
        known = "; ".join(f"{it.pk} for {it.name}" for it in imports) or "there are none"
        raise Refused(f"{wanted!r} does not name one import. Give its number: {known}.")
    return found[0]
