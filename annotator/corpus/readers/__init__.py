"""Files in, streams of rows out. Each format has a module, whose reader starts from the top."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import PurePath
from typing import IO, NamedTuple, cast

from annotator.core.errors import Refused
from annotator.corpus.columns import listed
from annotator.corpus.options import Options
from annotator.corpus.readers import delimited, excel, json_files, parquet, plain
from annotator.corpus.readers.rows import Rows
from annotator.corpus.readers.unpacking import (
    DAMAGE,
    LimitedGzip,
    members_to_read,
    zip_index_faults,
)

# Workbooks have no entry point of this form, since each sheet is a part with its own reader.
READERS: dict[str, Callable[[IO[bytes], Options], Rows] | None] = {
    ".csv": delimited.read,
    ".tsv": delimited.read,
    ".tab": delimited.read,
    ".txt": plain.read,
    ".xlsx": None,
    ".xls": None,
    ".parquet": parquet.read,
    ".json": json_files.read_json,
    ".js": json_files.read_json,
    ".jsonl": json_files.read_lines_of_json,
    ".ndjson": json_files.read_lines_of_json,
}
SUFFIXES = [*READERS, ".gz", ".zip"]


class Part(NamedTuple):
    """A file, an archive member or a sheet. It can be read until the next part is requested."""

    name: str
    rows: Callable[[], Rows]
    source: IO[bytes] | excel.Sheet  # What `rows` reads, after any decompression.
    notices: tuple[str, ...] = ()
    is_one_of_several_sheets: bool = False


@contextmanager
def faults_in(name: str) -> Iterator[None]:
    """Say which file or line a fault is in."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}") from None
    except DAMAGE as error:
        raise Refused(f"{name}: It is damaged, or cut off: {error}.") from None


def parts(
    file: IO[bytes], name: str, options: Options, *, all_sheets: bool = False
) -> Iterator[Part]:
    """Yield the readable parts of `file`.

    A workbook gives its one sheet of data or, with `all_sheets`, every non-empty sheet.
    """
    if _suffix(name) != ".zip":
        yield from _open_parts(file, name, options, all_sheets=all_sheets, is_packed=False)
        return
    with faults_in(name), zip_index_faults():
        archive = zipfile.ZipFile(file)
        members = members_to_read(archive, [*READERS, ".gz"])
    for member in members:
        with faults_in(name), zip_index_faults():
            inner = archive.open(member)
        with inner:
            path = f"{name}/{member.filename}"
            yield from _open_parts(inner, path, options, all_sheets=all_sheets, is_packed=True)


def _open_parts(
    file: IO[bytes], name: str, options: Options, *, all_sheets: bool, is_packed: bool
) -> Iterator[Part]:
    suffix = _suffix(name)
    if suffix == ".gz":
        file, suffix, is_packed = cast(IO[bytes], LimitedGzip(file)), _suffix(name[:-3]), True
    if suffix not in READERS:
        raise Refused(f"{name}: Its name must end in one of {', '.join(READERS)}, or be a .zip.")
    read = READERS[suffix]
    with ExitStack() as stack:
        if is_packed and read in (None, parquet.read):  # They need random access.
            unpacked = stack.enter_context(tempfile.TemporaryFile())
            with faults_in(name):
                shutil.copyfileobj(file, unpacked)
            file = unpacked
        if read is None:
            yield from _load_sheet_parts(file, name, options, all_sheets=all_sheets)
        else:
            yield Part(name, partial(read, file, options), file)


def _load_sheet_parts(
    file: IO[bytes], name: str, options: Options, *, all_sheets: bool
) -> list[Part]:
    with faults_in(name):
        sheets = excel.load_sheets(file, options)
        if all_sheets and len(sheets) > 1:
            return [
                Part(
                    f"{name}, sheet {sheet.name!r}",
                    sheet.read_rows,
                    sheet,
                    is_one_of_several_sheets=True,
                )
                for sheet in sheets
            ]
        selected = excel.select_sheet(sheets)
    skipped_names = [sheet.name for sheet in sheets if sheet is not selected]
    notice = f"Only sheet {selected.name!r} is read. Skipped sheets: {listed(skipped_names)}."
    return [Part(name, selected.read_rows, selected, (notice,) if skipped_names else ())]


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
