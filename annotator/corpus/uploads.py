"""Files that are kept in the storage until a job has read them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import PurePath

from django.core.files import File
from django.core.files.storage import default_storage

from annotator.core.errors import Refused
from annotator.core.files import storing
from annotator.core.validation import storable
from annotator.corpus.erasure_filter import ErasureFilter
from annotator.corpus.limits import MAX_FILE_BYTES
from annotator.corpus.mapping import Mapping, Post
from annotator.corpus.mapping.survey import survey
from annotator.corpus.models import Upload
from annotator.corpus.options import Options
from annotator.corpus.readers import Part, faults_in, parts
from annotator.corpus.readers.rows import BadRow
from annotator.jobs.models import Job
from annotator.jobs.services import runs_again
from annotator.studies.models import Study

UPLOADS = "uploads"  # Their directory in the storage.


@contextmanager
def storing_files(files: Sequence[File], study_id: int) -> Iterator[list[dict[str, str]]]:
    """All of them stay if the block ends well, and otherwise none."""
    with ExitStack() as stack:
        yield [
            {"name": name, "stored_as": stack.enter_context(storing(file, UPLOADS, study_id))}
            for name, file in _named(files)
        ]


def store_files(files: Sequence[File], study_id: int) -> list[dict[str, str]]:
    with storing_files(files, study_id) as stored:
        return stored


def opened_files(upload: Upload) -> Iterator[tuple[str, File]]:
    for stored in upload.files:
        try:
            file = default_storage.open(stored["stored_as"])
        except FileNotFoundError:
            raise Refused(
                f"{stored['name']}: The upload was deleted by an erasure, or is not in the "
                "restored backup. Upload the file again."
            ) from None
        with file:
            yield stored["name"], file


def delete_files(upload: Upload) -> None:
    for stored in upload.files:
        default_storage.delete(stored["stored_as"])


@contextmanager
def using_up(upload: Upload, job: Job) -> Iterator[None]:
    """The files go when the block ends, unless it fails and another run of the job may follow."""
    try:
        yield
    except Exception as error:
        if not runs_again(job, error):
            delete_files(upload)
        raise
    delete_files(upload)


def check_uploads(files: Sequence[File], options: Options) -> None:
    check_readable(_named(files), options)


def check_readable(files: Iterable[tuple[str, File]], options: Options) -> None:
    """Raise `Refused` now for what the start of a file shows. The rest is the job's to find."""
    for name, file in files:
        for part in parts(file, name, options):
            with faults_in(part.name):
                map_part(part, options)
            break


def map_part(part: Part, options: Options) -> Mapping:
    return Mapping(survey(part.rows(), options), options)


class Reading:
    """One pass through an upload, without the tweets that were erased from `study`.

    `notices` and `listed_subcategories` are complete after the last batch.
    """

    def __init__(self, upload: Upload, study: Study) -> None:
        self.erasure_filter = ErasureFilter(study)
        self.upload, self.options = upload, Options(**upload.options)
        self.notices: list[str] = []
        self.listed_subcategories: set[str] = set()

    def batches(self, size: int) -> Iterator[tuple[str, list[Post | BadRow], float]]:
        """Each with its file's name, and the share of the upload that has been read."""
        for done, (name, file) in enumerate(opened_files(self.upload)):
            for part in parts(file, name, self.options):
                with faults_in(part.name):
                    mapping = map_part(part, self.options)
                    rows = mapping.posts(part.rows())
                    while batch := list(islice(rows, size)):
                        share = (done + file.tell() / file.size) / len(self.upload.files)
                        yield part.name, self.erasure_filter.filter_rows(batch), share
                notices = [*part.notices, *mapping.notices()]
                self.notices += [storable(f"{part.name}: {notice}") for notice in notices]
                self.listed_subcategories |= mapping.subcategories.listed
        self.notices += self.erasure_filter.get_notices()


def _named(files: Sequence[File]) -> list[tuple[str, File]]:
    named = [(storable(PurePath(file.name or "").name), file) for file in files]
    for name, file in named:
        if file.size > MAX_FILE_BYTES:
            raise Refused(
                f"{name}: It is over the limit of {MAX_FILE_BYTES // 10**9} GB. Split it."
            )
    return named
