"""Excel workbooks."""

import zipfile
from collections.abc import Sequence
from itertools import islice
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from annotator.core.errors import Refused
from annotator.corpus import columns
from annotator.corpus.limits import MAX_WORKBOOK_BYTES
from annotator.corpus.options import Options
from annotator.corpus.readers.rows import Row, Rows, as_text
from annotator.corpus.readers.table import ROWS_TO_SEARCH, find_header
from annotator.corpus.readers.unpacking import check_unpacked, zip_index_faults


class Sheet:
    """A worksheet and its detected header."""

    def __init__(self, worksheet: CalamineSheet, options: Options) -> None:
        self.worksheet, self.name = worksheet, worksheet.name
        top = [list(map(as_text, row)) for row in islice(worksheet.iter_rows(), ROWS_TO_SEARCH)]
        self.header = find_header(top, options)
        self.id_columns = columns.usual("id", self.header.names)
        self.sample = [row for row in top[self.header.above :] if any(row)]  # Header row first.

    def read_rows(self) -> Rows:
        """Yield the non-blank rows under the header."""
        above, names, _ = self.header
        for number, values in islice(enumerate(self.worksheet.iter_rows(), 1), above + 1, None):
            if values.count("") == len(values):  # A stray cell can add a million blank rows.
                continue
            cells = list(map(as_text, values))
            if any(map(str.strip, cells)):
                yield Row(number, dict(zip(names, cells, strict=True)))


def load_sheets(file: IO[bytes], options: Options) -> list[Sheet]:
    """Return the sheet named `options.sheet`, or every non-empty sheet if that is blank."""
    workbook = _open_workbook(file)
    names = [
        sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet
    ]
    selected_names = columns.called(options.sheet, names) if options.sheet else names
    if not selected_names:
        raise Refused(f"There is no sheet {options.sheet!r}. It has {columns.listed(names)}.")
    sheets = [Sheet(_load_worksheet(workbook, name), options) for name in selected_names]
    return [sheet for sheet in sheets if sheet.worksheet.height] or sheets[:1]


def select_sheet(sheets: Sequence[Sheet]) -> Sheet:
    """Return the sheet with the data. Raise `Refused` if another could hold part of that data."""
    selected = max(
        sheets,
        key=lambda sheet: (sheet.header.evidence, bool(sheet.id_columns), sheet.worksheet.height),
    )
    candidate_names = [
        sheet.name
        for sheet in sheets
        if _has_similar_header(sheet, selected) or _is_continuation(sheet, selected)
    ]
    if len(candidate_names) > 1:
        raise Refused(
            f"The data could be on any of {columns.listed(candidate_names)}. "
            "Name the sheet, or move all rows to one sheet."
        )
    return selected


def _has_similar_header(sheet: Sheet, selected: Sheet) -> bool:
    """Return whether `sheet` has a text column or, if no sheet has one, ids or the same names."""
    if selected.header.evidence:
        return bool(sheet.header.evidence)
    return bool(sheet.id_columns) or sheet.header.names == selected.header.names


def _is_continuation(sheet: Sheet, selected: Sheet) -> bool:
    """Return whether `sheet` has no header, and has integers in a column where `selected` does."""
    if not sheet.sample or len(sheet.header.names) != len(selected.header.names):
        return False
    for index, name in enumerate(selected.header.names):
        if not all(row[index].isdecimal() for row in sheet.sample if row[index]):
            continue
        expected_lengths = {len(row[index]) for row in selected.sample if row[index].isdecimal()}
        length = len(sheet.sample[0][index])
        if length in expected_lengths or (length and name in selected.id_columns):
            return True
    return False


def _open_workbook(file: IO[bytes]) -> CalamineWorkbook:
    if zipfile.is_zipfile(file):
        with zip_index_faults():
            parts = zipfile.ZipFile(file).infolist()
        packed, unpacked = sum(p.compress_size for p in parts), sum(p.file_size for p in parts)
        check_unpacked(packed, unpacked, limit=MAX_WORKBOOK_BYTES)
    file.seek(0)
    try:
        return CalamineWorkbook.from_filelike(file)
    except CalamineError as error:
        raise Refused(f"It cannot be opened as an Excel workbook: {error}.") from None


def _load_worksheet(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return workbook.get_sheet_by_name(name, load_merged_cells=False)
    except CalamineError as error:
        message = f"Cannot read sheet {name!r} of the Excel workbook: {error}."
        if "Cell limit" in str(error):
            message += " Delete any stray cell far from the table; Ctrl+End goes to the last one."
        raise Refused(message) from None
