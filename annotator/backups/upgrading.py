"""What surrounds every migration: a lock, a check of the version, and a backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.backups.keys import last_keys, skip_keys
from annotator.backups.tables import has_data, tables_after
from annotator.backups.writing import own_folder, write_backup
from annotator.core.drafts import delete_drafts
from annotator.core.errors import Refused
from annotator.core.schema import applied_steps, is_from_newer_version, known_steps, schema_lock
from annotator.core.validation import storable

KEPT = 3
STEM = "before-upgrade"


def refuse_newer_database() -> None:
    if is_from_newer_version(applied_steps()):
        raise Refused(
            "This database is from a newer version of Second Round. "
            "Upgrade, or restore an earlier backup to an empty installation."
        )


@contextmanager
def guarded_migration(*, may_undo: bool) -> Iterator[Path | None]:
    """Gives the backup, if there was anything to lose."""
    with schema_lock():
        refuse_newer_database()
        is_due = may_undo or applied_steps() != known_steps()
        backup = _back_up() if is_due and has_data() else None
        # SQLite forgets a table's last key when a migration remakes it. A reused assignment key
        # would receive an unsent vote on another tweet.
        used_keys = last_keys(tables_after(applied_steps())) if backup else {}
        yield backup
        if backup:
            skip_keys(tables_after(applied_steps()), used_keys)
        if backup and applied_steps() == known_steps():
            record(Topic.BACKUPS, None, storable(f"Upgraded, after making the backup {backup}"))


def _back_up() -> Path:
    folder = own_folder()
    delete_drafts(folder, idle_seconds=0)  # Only the holder of the schema's lock writes here.
    # One for each schema, so that an upgrade which fails over and over pushes no other out.
    path = folder / f"{STEM}-{len(applied_steps())}.zip"
    write_backup(path)
    # Sort by the migration count in the name, since the clock may have gone back.
    others = sorted(
        set(folder.glob(f"{STEM}-*.zip")) - {path}, key=lambda other: (len(other.name), other)
    )
    for old in others[: 1 - KEPT]:
        old.unlink()
    return path
