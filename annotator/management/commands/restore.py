from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.backups.restoring import restore
from annotator.environment import given_secret_key
from annotator.management import base
from annotator.management.erasures import finish_queued_erasures


class Command(base.Command):
    help = "Restore a backup, from either kind of database. Stop the server and workers first."
    needs_database = False  # It makes the tables itself, as the backup's version had them.

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("path", metavar="FILE", type=Path, help="what `secondround backup` wrote")
        add("--replace", action="store_true", help="replace what is here, after backing it up")

    def handle(self, path: Path, replace: bool, **_: Any) -> None:
        with base.progress_bar("Restoring") as show:
            manifest, replaced = restore(path, replace=replace, on_progress=show)
        self.stdout.write(f"Restored {manifest.rows:,} rows, as they were at {manifest.made_at}.")
        if (key := given_secret_key()) and not manifest.has_secret_key(key):
            self.stdout.write(
                "SECONDROUND_SECRET_KEY is not the backup's key, so everyone must sign in again."
            )
        if replaced:
            self.stdout.write(f"What was here is backed up in {replaced}")
        finish_queued_erasures(self.stdout.write)
