import json
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.corpus.columns import listed
from annotator.management import base
from annotator.removal.finding import Selection
from annotator.removal.id_files import ids_in_file
from annotator.removal.ids import resolve_ids
from annotator.removal.services import preview_erasure, start_erasure
from annotator.studies.selectors import study_named

MAX_TEXT_WIDTH = 100


class Command(base.Command):
    help = "Erase tweets for good, with their votes, and the study's stored exports."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("slug", metavar="SLUG", help="the study")
        add("ids", metavar="ID", nargs="*", help="or a link to the tweet")
        add("--file", type=Path, help="with one id on each line, or with an id column")
        add("--keep-copies", action="store_true", help="keep their retweets and copies")
        add("--dry-run", action="store_true", help="list what would be erased, and erase nothing")
        add("--json", action="store_true", help="print the counts as one JSON object")

    def handle(self, slug: str, ids: list[str], file: Path | None, **given: Any) -> None:
        study = study_named(slug)
        if file:
            with file.open("rb") as opened:
                ids = resolve_ids(study, chain(ids, ids_in_file(opened, file.name)))
        if given["dry_run"]:
            selection = preview_erasure(study=study, ids=ids, keep_copies=given["keep_copies"])
            if not given["json"]:
                self.write_tweets(selection)
            erased, copies, unknown = len(selection.named), len(selection.copies), selection.unknown
        else:
            erasure = start_erasure(
                study=study, author=None, ids=ids, keep_copies=given["keep_copies"]
            )
            base.see_done(erasure.job, "Erasing")
            erasure.refresh_from_db()
            erased, copies, unknown = erasure.erased or 0, erasure.copies, erasure.unknown
        if unknown:
            self.stderr.write(f"Not in the study: {listed(unknown)}.")
        counts = {"erased": erased, "copies": copies, "unknown": len(unknown)}
        summary = ", ".join(f"{count:,} {name}" for name, count in counts.items())
        if given["dry_run"]:
            summary = f"Nothing is erased. Without --dry-run: {summary}"
        self.stdout.write(json.dumps(counts) if given["json"] else f"{summary}.")

    def write_tweets(self, selection: Selection) -> None:
        groups = {
            "erase": selection.named,
            "copy": selection.copies,
            "redact": selection.quoting,
            "keep": selection.kept,
        }
        rows = [
            [action, tweet.source_id, " ".join(tweet.text.split())[:MAX_TEXT_WIDTH]]
            for action, tweets in groups.items()
            for tweet in tweets
        ]
        if rows:
            self.stdout.write(base.aligned(rows))
