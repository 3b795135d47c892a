"""Reading the ids of tweets from a file."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath
from typing import IO

from annotator.core.errors import Refused
from annotator.corpus import columns
from annotator.corpus.limits import MAX_LINE_LENGTH
from annotator.corpus.options import Options
from annotator.corpus.readers import Part, faults_in, parts
from annotator.corpus.readers.excel import Sheet
from annotator.corpus.readers.lines import open_text
from annotator.corpus.readers.rows import BadRow, Rows, as_text
from annotator.corpus.readers.table import ROWS_TO_SEARCH
from annotator.removal.ids import is_tweet_id

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")

_DELIMITER_HINT = re.compile(r'"?sep=.?"?\s*', re.IGNORECASE)  # A first line that is for Excel.


def ids_in_file(file: IO[bytes], name: str) -> Iterator[str]:
    """Yield the id column, or the only column, of every sheet and every archive member."""
    for part in parts(file, name, Options(), all_sheets=True):
        with faults_in(part.name):
            yield from (cell for cell in _read_part(part) if not columns.usual("id", [cell]))


def _read_part(part: Part) -> Iterator[str]:
    if isinstance(part.source, Sheet):
        return _read_sheet(part.source, may_be_notes=part.is_one_of_several_sheets)
    suffix = PurePath(part.name.lower().removesuffix(".gz")).suffix
    return _read_text(part.source, suffix) if suffix in TEXT_SUFFIXES else _ids_in(part.rows())


def _read_text(file: IO[bytes], suffix: str) -> Iterator[str]:
    """Read a delimited file, whose only line or `sep=` line a reader would take for the header."""
    with open_text(file, "", strict=False) as text:
        start = text.readline(MAX_LINE_LENGTH)
        if _DELIMITER_HINT.fullmatch(start):
            start = text.read()
            file = io.BytesIO(b"\n" + start.encode(errors="surrogateescape"))
        start = (start + text.read(MAX_LINE_LENGTH)).strip()
    if len(start.splitlines()) == 1 and all(map(is_tweet_id, re.findall(r"[^\s,;]+", start))):
        yield start
    else:
        file.seek(0)
        for part in parts(file, f"ids{suffix}", Options()):
            yield from _ids_in(part.rows())


def _read_sheet(sheet: Sheet, *, may_be_notes: bool) -> Iterator[str]:
    """Yield the ids in `sheet`. With `may_be_notes`, skip it if no cell looks like an id."""
    rows = ([as_text(cell).strip() for cell in row] for row in sheet.worksheet.iter_rows())
    top_rows = list(islice((list(filter(None, row)) for row in rows if any(row)), ROWS_TO_SEARCH))
    cells = list(chain.from_iterable(top_rows))
    has_header = any(map(_find_id_columns, top_rows))
    is_single_row = len(top_rows) == 1 and not has_header  # A reader would take it for the header.
    if is_single_row and all(map(_may_be_ids, cells)):
        yield from cells
    elif not is_single_row and (has_header or not may_be_notes or _is_id_column(top_rows)):
        yield from _ids_in(sheet.read_rows())
    elif any(map(_may_be_ids, cells)):
        raise Refused("It has no id column. Head one column 'id', or delete the sheet.")


def _may_be_ids(cell: str) -> bool:
    """Return whether every word of `cell` has a digit."""
    return all(any(map(str.isdigit, word)) for word in cell.split())


def _is_id_column(rows: list[list[str]]) -> bool:
    return all(len(row) == 1 and _may_be_ids(row[0]) for row in rows[1:])


def _find_id_columns(names: list[str]) -> list[str]:
    return columns.usual("id", names) or columns.usual("link", names)


def _ids_in(rows: Rows) -> Iterator[str]:
    column = ""
    for row in rows:
        if isinstance(row, BadRow):
            yield _bare_id(row)
            continue
        if not column:
            names = list(row.cells)
            found = _find_id_columns(names)
            if len(found or names) != 1:
                raise Refused(f"Head one column 'id'. It has {columns.listed(names)}.")
            column = next(chain(found, names))
            if not found and any(map(str.isdigit, column)):  # It has no header.
                yield column
        yield str(row.cells.get(column, ""))


def _bare_id(row: BadRow) -> str:
    """An item of a JSON array is no tweet, but it may be an id."""
    if "not a JSON object" not in row.reason:
        raise Refused(f"Line {row.line}: {row.reason}")
    if type(item := json.loads(row.content)) not in (str, int):
        raise Refused(f"Line {row.line}: An id is a string or a whole number, not {item!s:.40}.")
    return str(item)
