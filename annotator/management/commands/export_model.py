import json
import shutil
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.core.errors import Refused
from annotator.detection.selectors import fitted_version, open_model
from annotator.detection.services import request_detector
from annotator.management import base, labelled, output_types
from annotator.studies.selectors import study_named


class Command(base.Command):
    help = "Write a study's model, or its card, to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the study")
        parser.add_argument("out", metavar="OUT", type=Path, help=".npz, or .json for the card")
        labelled.add_detector_arguments(parser)

    def handle(self, slug: str, out: Path, detector: int | None, **given: Any) -> None:
        study, suffix = study_named(slug), out.suffix.lower()
        if suffix not in (".npz", ".json"):
            raise Refused("OUT must end in .npz for the model, or in .json for its card.")
        with base.replacing(out, output_types.DETECTOR) as file:
            if detector is None:
                asked = request_detector(study=study, embeddings=not given["no_embeddings"])
                if not asked.card:
                    base.see_done(asked.job, "Learning")
                detector = asked.version
            version = fitted_version(study, detector)
            if suffix == ".npz":
                with open_model(version) as weights:
                    shutil.copyfileobj(weights, file.buffer)
            else:
                file.write(json.dumps(version.card, indent=2))
        if trouble := (version.card or {})["trouble"]:
            self.stderr.write(trouble)
        self.stdout.write(f"Wrote detector {detector} to {out}.")
