"""What the commands share: a database that is ready, and errors of one line."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NoReturn, TextIO

from django.core.files.storage import default_storage
from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError
from tqdm import tqdm

from annotator.core.database import migrate_if_needed
from annotator.core.drafts import drafting
from annotator.core.errors import Refused
from annotator.core.files import as_text
from annotator.core.outputs import OutputType, check_output_path
from annotator.jobs.models import Job


class Command(BaseCommand):
    requires_system_checks: list[str] = []
    needs_database = True
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def error(message: str) -> NoReturn:
            sys.exit(f"Error: {message}. See `secondround {subcommand} --help`.")

        parser.error = error  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            if self.needs_database:
                migrate_if_needed()
            super().execute(*args, **options)
        except Refused as refusal:
            _fail(str(refusal))
        except DatabaseError as error:
            _fail(f"The database failed: {error}")
        except OSError as error:
            _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        except UnicodeEncodeError as error:
            _fail(f"{error.object!a} is not valid text.")
        except KeyboardInterrupt:
            _fail("Stopped.")


def _fail(message: str) -> NoReturn:
    sys.exit(f"Error: {' '.join(message.split())}")


def aligned(rows: list[list[str]]) -> str:
    # A control character in someone's text could command the terminal.
    rows = [[cell if cell.isprintable() else ascii(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)


@contextmanager
def progress_bar(title: str) -> Iterator[Any]:
    """Gives a function to call with the share done. It draws only on a terminal."""
    layout = "{desc} {percentage:3.0f}% {bar} {elapsed}"
    with tqdm(total=1, desc=title, bar_format=layout, leave=False, disable=None) as bar:
        yield lambda share: bar.update(share - bar.n)


def see_done(job: Job, title: str) -> None:
    """Wait for the job behind a progress bar, and pass on its failure."""
    from annotator.jobs.workers import see_through  # Here, since it loads Celery.

    with progress_bar(title) as show:
        see_through(job, on_progress=show)
    if job.error:
        raise Refused(job.error)


def copy_stored(stored_as: str, out: IO[bytes]) -> None:
    with default_storage.open(stored_as) as file:
        shutil.copyfileobj(file, out)


@contextmanager
def replacing(
    path: Path, output_type: OutputType, input_paths: Iterable[Path] = ()
) -> Iterator[TextIO]:
    """Write `path` atomically. Raise `Refused` if it is an input or another type of file."""
    check_output_path(path, output_type, input_paths)
    try:
        with drafting(path, private=False) as file, as_text(file) as text:
            yield text
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None
