"""Writing one moment of the installation to a zip."""

import hashlib
import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.utils import timezone

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.backups.keys import last_keys
from annotator.backups.manifest import FILES, FORMAT, MANIFEST, SECRET_KEY, Manifest, table_member
from annotator.backups.rows import BATCH_BYTES, lines_of
from annotator.backups.stored import get_excluded_uploads, path_of, stored_names
from annotator.backups.tables import Tables, columns_of, count_rows, quote, tables_after
from annotator.core.database import snapshot
from annotator.core.drafts import drafting
from annotator.core.errors import Refused
from annotator.core.outputs import OutputType, check_output_path
from annotator.core.schema import applied_steps
from annotator.core.validation import storable

Progress = Callable[[float], None]


def back_up(out: Path, *, on_progress: Progress = lambda _: None) -> tuple[Path, Manifest]:
    """A backup that someone has asked for."""
    path = get_unused_path(out, "second-round") if out.is_dir() else out
    check_output_path(path, OutputType("a backup", _is_backup))
    manifest = write_backup(path, on_progress=on_progress)
    record(Topic.BACKUPS, None, storable(f"Made the backup {path.resolve()}"))
    return path, manifest


def _is_backup(path: Path) -> bool:
    with ZipFile(path) as archive:
        return {MANIFEST, SECRET_KEY} <= set(archive.namelist())


def get_unused_path(directory: Path, stem: str) -> Path:
    """Return a path named by the time, with a counter if the clock has given that time before."""
    name = f"{stem}-{timezone.now():%Y%m%d-%H%M%S}"
    path, counter = directory / f"{name}.zip", 1
    while path.exists():
        counter += 1
        path = directory / f"{name}-{counter}.zip"
    return path


def own_folder() -> Path:
    """For the backups that nobody asked for."""
    folder = settings.HOME / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_backup(path: Path, *, on_progress: Progress = lambda _: None) -> Manifest:
    """It relies on no model, so it serves for a database that has yet to be migrated."""
    try:
        with (
            drafting(path) as file,
            ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
            snapshot(),
        ):
            return _write(archive, on_progress)
    except OSError as error:
        raise Refused(f"Cannot make the backup {path}: {error.strerror}.") from None


def _write(archive: ZipFile, on_progress: Progress) -> Manifest:
    steps = applied_steps()
    tables = tables_after(steps)
    _hold_off_migrations(tables)
    manifest = Manifest(
        format=FORMAT,
        version=version("second-round"),
        made_at=f"{timezone.now():%Y-%m-%d %H:%M:%S} UTC",
        migrations=sorted(steps),
        columns={name: columns_of(table) for name, table in tables.items()},
        counts={name: count_rows(name) for name in tables},
        last_keys=last_keys(tables),
    )
    add = partial(_add, archive, manifest)
    add(SECRET_KEY, [settings.SECRET_KEY.encode()])
    # Files come first, since no snapshot keeps a job from deleting them.
    for name in sorted(set(stored_names(tables)) - get_excluded_uploads(tables)):
        try:
            file = path_of(name).open("rb")
        except FileNotFoundError:
            continue
        with file:
            add(FILES + name, iter(partial(file.read, BATCH_BYTES), b""))
    done = 0
    for name, table in tables.items():
        with lines_of(table) as lines:
            add(table_member(name), _joined(lines))
        done += manifest.counts[name]
        on_progress(done / (manifest.rows or 1))
    archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
    return manifest


def _hold_off_migrations(tables: Tables) -> None:
    """To PostgreSQL's snapshot, a table that is rewritten meanwhile would look empty."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(quote, tables))} IN ACCESS SHARE MODE")


def _add(archive: ZipFile, manifest: Manifest, member: str, chunks: Iterable[bytes]) -> None:
    digest = hashlib.sha256()
    with archive.open(member, "w", force_zip64=True) as out:
        for chunk in chunks:
            digest.update(chunk)
            out.write(chunk)
    manifest.checksums[member] = digest.hexdigest()


def _joined(lines: Iterable[bytes]) -> Iterator[bytes]:
    batch = io.BytesIO()
    for line in lines:
        batch.write(line)
        if batch.tell() > BATCH_BYTES:
            yield batch.getvalue()
            batch = io.BytesIO()
    yield batch.getvalue()
