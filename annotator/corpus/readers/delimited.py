"""CSV and TSV, as RFC 4180 has them and as people save them."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import IO

from annotator.core.spreadsheet import unguard
from annotator.corpus import columns
from annotator.corpus.limits import MAX_LINE_LENGTH, MAX_TEXT_LENGTH
from annotator.corpus.options import Options
from annotator.corpus.readers.lines import read_lines
from annotator.corpus.readers.rows import BadRow, Row, Rows
from annotator.corpus.readers.stray_quotes import RecordType, classify_record
from annotator.corpus.readers.table import ROWS_TO_SEARCH, Header, find_header
from annotator.corpus.readers.tsv_quoting import quotes_are_text

DELIMITERS = ",\t;|"
MAX_LINES_IN_A_ROW = 2000
OWN_COLUMNS = [{"paper_label", "duplicate_of"}, {"probability", "subcategories", "reasons"}]

csv.field_size_limit(MAX_LINE_LENGTH)


@dataclass
class Layout:
    header: Header
    delimiter: str
    pads_cells: bool = False  # As in `7, "hello"`.
    quotes_are_text: bool = False
    sample_rows: list[list[str]] = field(default_factory=list)  # The first unquoted data rows.

    @cached_property
    def id_index(self) -> int | None:
        id_columns = columns.usual("id", self.header.names)
        return self.header.names.index(id_columns[0]) if id_columns else None

    def split_unquoted(self, line: str) -> list[str]:
        """Split `line` at every delimiter, treating quotation marks as text."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        return [cell.lstrip(" ") for cell in cells] if self.pads_cells else cells

    def split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(
            lines,
            delimiter=self.delimiter,
            strict=True,
            skipinitialspace=self.pads_cells,
            quoting=csv.QUOTE_NONE if self.quotes_are_text else csv.QUOTE_MINIMAL,
        )


def find_layout(file: IO[bytes], options: Options) -> Layout:
    with closing(read_lines(file, options.encoding)) as lines:
        top = list(islice(lines, ROWS_TO_SEARCH))

    def layout_with(delimiter: str) -> Layout:
        rows = [
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in top
        ]
        return Layout(find_header(rows, options), delimiter)

    def merit(layout: Layout) -> tuple[int, ...]:
        above, names, evidence = layout.header
        return evidence, -above if evidence else bool(columns.usual("id", names)), len(names)

    layout = max(map(layout_with, DELIMITERS), key=merit)
    opening = [line for line in top[layout.header.above :] if line.strip()][:2]
    # The character after the first delimiter. Some writers pad only unquoted cells.
    followers = [line.partition(layout.delimiter)[2][:1] for line in opening]
    layout.pads_cells = layout.delimiter != "\t" and followers in ([" "], [" ", " "], [" ", '"'])
    layout.sample_rows = _find_unquoted_rows(top[layout.header.above + 1 :], layout)
    return layout


def _find_unquoted_rows(lines: Iterable[str], layout: Layout) -> list[list[str]]:
    """Return the rows in `lines` that have no quotation mark and are not inside a quoted cell."""
    rows, quote_count = [], 0
    for line in lines:
        quote_count += line.count('"')
        if '"' not in line and quote_count % 2 == 0:
            rows.append(layout.split_unquoted(line))
    return [row for row in rows if len(row) == len(layout.header.names)]


def read(file: IO[bytes], options: Options) -> Rows:
    layout = find_layout(file, options)
    above, names, _ = layout.header
    if layout.delimiter == "\t":
        with closing(read_lines(file, options.encoding)) as lines:
            layout.quotes_are_text = quotes_are_text(islice(lines, above, None), len(names))
    unescape = _unescaping(names)
    lines = read_lines(file, options.encoding)
    for row in _rows(islice(lines, above + 1, None), layout):
        if unescape and isinstance(row, Row):
            row.cells.update({name: unescape(cell) for name, cell in row.cells.items()})
        yield row


def _unescaping(names: list[str]) -> Callable[[str], str] | None:
    """What undoes the changes that the file's maker is known to make to its cells."""
    if "__twarc.version" in names:
        return lambda cell: cell.replace(r"\n", "\n")
    return unguard if _is_own(names) else None


def _is_own(names: list[str]) -> bool:
    """Whether it is an export, or a file of scores."""
    return any(its.issubset(names) for its in OWN_COLUMNS)


def _rows(lines: Iterator[str], layout: Layout) -> Rows:
    """After a stray quote, reading resumes on the next line."""
    taken: list[str] = []
    again: deque[str] = deque()
    # Our own quotes are never stray, however much a tweet looks like rows of the table.
    is_own = _is_own(layout.header.names)
    most_lines = 3 * MAX_TEXT_LENGTH if is_own else MAX_LINES_IN_A_ROW

    def feed() -> Iterator[str]:
        while len(taken) < most_lines:
            if not (line := again.popleft() if again else next(lines, "")):
                return
            taken.append(line)
            yield line

    names = layout.header.names
    number, reader = layout.header.above + 2, layout.split(feed())
    while True:
        try:
            cells = next(reader)
            is_checked = len(taken) > 1 and not is_own
            record_type = _classify_record(cells, layout) if is_checked else RecordType.ONE_ROW
            if record_type == RecordType.MERGED_ROWS:
                raise csv.Error
        except StopIteration:
            return
        except csv.Error:
            yield BadRow(number, "A quotation mark opens a cell and does not close it.", taken[0])
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader = layout.split(feed())
        else:
            if len(names) == 1 and any(cells[1:]):  # With one column, a comma is just a comma.
                cells = [taken[0].rstrip("\r\n")]
            if not any(map(str.strip, cells)) or (cells == names and len(names) > 1):
                pass  # An empty row, or the header again where two files were joined.
            elif record_type == RecordType.AMBIGUOUS:
                reason = (
                    f"Lines {number} to {number + len(taken) - 1} could be one text, or several "
                    "rows with stray quotation marks. Remove the marks if they are rows, or the "
                    "line breaks if they are one text."
                )
                yield BadRow(number, reason, "".join(taken))
            elif _fits(cells, names):
                yield Row(number, dict(zip(names, cells, strict=False)))
            else:
                reason = f"The header has {len(names)} cells, and this row has {len(cells)}."
                yield BadRow(number, reason, taken[0])
        number += len(taken)
        taken.clear()


def _fits(cells: list[str], names: list[str]) -> bool:
    return len(cells) == len(names) or (len(cells) > len(names) and not any(cells[len(names) :]))


def _classify_record(cells: list[str], layout: Layout) -> RecordType:
    """Return whether the multi-line record `cells` is the result of a stray quotation mark."""
    names = layout.header.names
    if not _fits(cells, names):
        return RecordType.MERGED_ROWS
    return classify_record(
        cells[: len(names)],
        split_line=layout.split_unquoted,
        id_index=layout.id_index,
        sample_rows=layout.sample_rows,
    )
