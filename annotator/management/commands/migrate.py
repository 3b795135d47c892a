from typing import Any

from django.core.management.commands import migrate

from annotator.backups.upgrading import guarded_migration
from annotator.core.schema import applied_steps, known_steps
from annotator.management import base
from annotator.management.erasures import finish_queued_erasures


class Command(base.Command, migrate.Command):
    help = "Back the database up, and bring it up to date. Other commands do so when it is due."
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        # Only a migration that is named can be undone.
        with guarded_migration(may_undo=bool(options["migration_name"])) as backup:
            if backup:
                self.stderr.write(f"Upgrading the database. It is backed up in {backup}", str)
            super().handle(*args, **options)
        if backup and applied_steps() == known_steps():
            finish_queued_erasures(lambda line: self.stderr.write(line, str))
