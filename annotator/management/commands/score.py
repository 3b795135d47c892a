import json
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management.base import CommandParser

from annotator.core.errors import Refused
from annotator.detection import services
from annotator.detection.applying import Aim
from annotator.detection.models import Scoring
from annotator.exports.formats import TABLE_SUFFIXES
from annotator.management import base, labelled, output_types
from annotator.studies.selectors import study_named


class Command(base.Command):
    help = "Apply a study's model to new tweets. They are not added to the study."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("slug", metavar="SLUG", help="the study")
        add("path", metavar="FILE", type=Path, help="in any format that imports")
        add("out", metavar="OUT", type=Path, help=" ".join(TABLE_SUFFIXES))
        labelled.add_detector_arguments(parser)
        add("--queue", type=int, metavar="N", help="have the N likeliest flagged tweets labelled")
        add("--json", action="store_true", help="print the counts as one JSON object")
        about = "Give one at most. By default: the detector's own threshold."
        add = parser.add_argument_group("which tweets to flag", about).add_argument
        add("--threshold", type=float, metavar="F", help="from this probability")
        add("--precision", type=float, metavar="F", help="so that this share of them is positive")
        add("--recall", type=float, metavar="F", help="so as to catch this share of the positives")
        labelled.add_reading_arguments(parser)

    def handle(self, slug: str, path: Path, out: Path, **given: Any) -> None:
        study = study_named(slug)
        if given["queue"] is not None and given["queue"] < 1:
            raise Refused("--queue must be 1 or more.")
        with path.open("rb") as file, base.replacing(out, output_types.SCORES, [path]) as result:
            scoring = services.start_scoring(
                study=study,
                author=None,
                files=[File(file)],
                options=labelled.options(given),
                aim=Aim(given["threshold"], given["precision"], given["recall"]),
                suffix=out.suffix.lower(),
                version=given["detector"],
                embeddings=not given["no_embeddings"],
            )
            try:
                base.see_done(scoring.job, "Scoring")
                scoring.refresh_from_db()
                base.copy_stored(scoring.stored_as, result.buffer)
            finally:
                services.delete_scorings(study.scorings.filter(pk=scoring.pk))
        if given["queue"]:  # Once OUT is whole, so that a failure here does not lose it.
            self.stderr.write(_queue(scoring, given["queue"]))
        self._report(scoring, out, as_json=given["json"])

    def _report(self, scoring: Scoring, out: Path, *, as_json: bool) -> None:
        card, expected = scoring.detector.card or {}, scoring.expected or {}
        for notice in filter(None, [card["trouble"], *scoring.notices]):
            self.stderr.write(notice)
        if as_json:
            counts = {name: getattr(scoring, name) for name in ("scored", "flagged", "rejected")}
            names = ("threshold", "precision", "recall")
            held_out = {name: expected[name] for name in names}
            about = {"detector": card["version"], "basis": card["basis"]}
            self.stdout.write(json.dumps(counts | held_out | about))
            return
        self.stdout.write(
            f"Detector {card['version']} flagged {scoring.flagged:,} of {scoring.scored:,} tweets, "
            f"from a probability of {expected['threshold']:g}; {scoring.rejected:,} rows rejected. "
            f"The scores are in {out}.\n{card['basis']}: "
            f"precision {_share(expected['precision'])}, recall {_share(expected['recall'])}."
        )


def _queue(scoring: Scoring, count: int) -> str:
    if not scoring.flagged:
        return "No tweet is flagged, so none was sent to the queue."
    job = services.send_to_queue(scoring=scoring, count=count)
    base.see_done(job, "Queueing")
    sent = scoring.study.imports.get(job=job)
    first = sent.rejections.first()
    why = f" The first: {first.reason}" if first else ""
    return f"{sent.queue_result.summary}{why}"


def _share(share: dict[str, float] | None) -> str:
    return "{value:.0%} ({low:.0%} to {high:.0%})".format(**share) if share else "unknown"
