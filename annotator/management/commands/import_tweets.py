import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management.base import CommandParser

from annotator.core.errors import Refused
from annotator.corpus.models import Import
from annotator.corpus.options import listed_values
from annotator.corpus.readers import SUFFIXES
from annotator.corpus.rejections import write_rejections
from annotator.corpus.services import start_import
from annotator.management import base, labelled, output_types
from annotator.studies.selectors import study_named

REJECTIONS_SHOWN = 20


class Command(base.Command):
    help = "Import files of tweets. It returns when they can be labelled."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("slug", metavar="SLUG", help="the study")
        add("paths", metavar="FILE", nargs="+", type=Path, help=" ".join(SUFFIXES))
        add("--json", action="store_true", help="print the counts as one JSON object")
        add("--rejected", type=Path, metavar="OUT", help="write the rejected rows to this CSV")

        labelled.add_reading_arguments(parser)

        about = 'Separate several by commas. One that holds a comma goes in "quotation marks".'
        add = parser.add_argument_group("earlier work", about).add_argument
        several: Any = {"action": "extend", "type": listed_values}
        add("--label-column", metavar="NAME", help="take this column as labels")
        add("--annotator-column", metavar="NAME", help="with it, each row is one person's vote")
        add("--vote-columns", metavar="NAMES", help="each holds one person's votes", **several)
        add("--positive", metavar="VALUES", help="default: 1, true, yes, positive", **several)
        add("--negative", metavar="VALUES", help="with --positive, default: all others", **several)
        labelled.add_subcategory_arguments(parser)

    def handle(self, slug: str, paths: list[Path], **given: Any) -> None:
        study = study_named(slug)
        with ExitStack() as opened:
            # Opened first, so that a place which cannot be written to stops the import.
            out = given["rejected"] and opened.enter_context(
                base.replacing(given["rejected"], output_types.REJECTED_ROWS, paths)
            )
            files = [File(opened.enter_context(_open(path))) for path in paths]
            job = start_import(study=study, files=files, options=labelled.options(given))
            base.see_done(job, "Importing")
            origin = Import.objects.get(job=job)
            if out:
                write_rejections(origin, out)

        self._warn(origin)
        counts = {n: getattr(origin, n) for n in ("rows", "imported", "duplicates", "rejected")}
        summary = ", ".join(
            f"{count:,} {name.removesuffix('s' * (count == 1))}" for name, count in counts.items()
        )
        self.stdout.write(json.dumps(counts) if given["json"] else f"{summary}.")

    def _warn(self, origin: Import) -> None:
        for notice in origin.notices:
            self.stderr.write(notice)
        for row in origin.rejections.all()[:REJECTIONS_SHOWN]:
            self.stderr.write(f"{row.file}, line {row.line}: {row.reason}")
        if origin.rejected > REJECTIONS_SHOWN:
            more = origin.rejected - REJECTIONS_SHOWN
            self.stderr.write(f"{more:,} more. --rejected OUT, or the Import page, gives them all.")


def _open(path: Path) -> Any:
    try:
        return path.open("rb")
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from None
