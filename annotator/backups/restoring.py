"""Putting a backup in an installation's place: all of it, or none."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.backups.checking import checked_backup
from annotator.backups.erasures import read_erasure_histories, reapply_erasures
from annotator.backups.manifest import FILES, SECRET_KEY, Manifest
from annotator.backups.rebuilding import rebuilt
from annotator.backups.resuming import resume
from annotator.backups.solitude import alone
from annotator.backups.stored import path_of, stored_names
from annotator.backups.tables import has_data, tables_after
from annotator.backups.upgrading import refuse_newer_database
from annotator.backups.writing import Progress, get_unused_path, own_folder, write_backup
from annotator.core.drafts import drafting
from annotator.core.errors import Refused
from annotator.core.schema import applied_steps
from annotator.core.validation import storable
from annotator.environment import given_secret_key


def restore(
    path: Path, *, replace: bool = False, on_progress: Progress = lambda _: None
) -> tuple[Manifest, Path | None]:
    """Restore `path`, and return its manifest and the backup of any data that it replaced.

    The replaced installation's erasures are applied in the same transaction. Their jobs stay
    queued, to refit the models and purge the database file.
    """
    with checked_backup(path) as (archive, manifest), alone():
        refuse_newer_database()
        saved, old_files, histories = None, [], []
        if has_data():
            if not replace:
                raise Refused(
                    "This installation has data, so nothing is restored. "
                    "With --replace, it is backed up and then replaced."
                )
            saved = get_unused_path(own_folder(), "before-restore")
            write_backup(saved)
            old_tables = tables_after(applied_steps())
            old_files, histories = stored_names(old_tables), read_erasure_histories(old_tables)
        # The commit comes first on the way out, and the key and the files stay only after it.
        with _adopting_key(archive), ExitStack() as stack, rebuilt(archive, manifest, on_progress):
            file_names = set(manifest.files) - reapply_erasures(histories)
            stack.enter_context(_unpacked(archive, sorted(file_names)))
            resume(file_names)
            summary = f"Restored the backup {path.resolve()}, made at {manifest.made_at}"
            record(Topic.BACKUPS, None, storable(summary))
        for name in set(old_files) - file_names:
            path_of(name).unlink(missing_ok=True)
    return manifest, saved


@contextmanager
def _adopting_key(archive: ZipFile) -> Iterator[None]:
    """A key that the environment gives stays in force."""
    if given_secret_key():
        yield
        return
    with drafting(settings.HOME / SECRET_KEY) as file:
        file.write(archive.read(SECRET_KEY))
        file.flush()
        yield


@contextmanager
def _unpacked(archive: ZipFile, names: list[str]) -> Iterator[None]:
    """Names are random, so a file that is there already is the same file."""
    with ExitStack() as undo:
        for name in names:
            path = path_of(name)
            for folder in (path_of(""), path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                undo.callback(path.unlink, missing_ok=True)
            with archive.open(FILES + name) as packed, drafting(path) as file:
                shutil.copyfileobj(packed, file)
        yield
        undo.pop_all()
