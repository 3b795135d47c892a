"""Finding the header of a table, under whatever people have put above it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from annotator.core.errors import Refused
from annotator.corpus import columns
from annotator.corpus.limits import MAX_COLUMNS
from annotator.corpus.options import Options

ROWS_TO_SEARCH = 50


class Header(NamedTuple):
    above: int  # How many rows come before it.
    names: list[str]
    evidence: int  # 2 if it names a text and an id, 1 if only a text, else 0.


def find_header(top: Sequence[Sequence[str]], options: Options) -> Header:
    widths = list(map(_count_values, top))
    candidates = []
    for above, row in enumerate(top):
        names = [cell.strip() for cell in row[:MAX_COLUMNS]]
        if not (found := text_columns(names, options)) or _is_data_row(top, above, found, options):
            continue
        if columns.usual("id", names):
            return Header(above, _distinct(row), 2)
        # Among rows of its own width, "post" or "text" is more likely a value than a name.
        stands_apart = not above or widths[above - 1] < widths[above]
        if stands_apart or (len(row) == 1 and columns.key(found[0]) == "text"):
            candidates.append(Header(above, _distinct(row), 1))
    if candidates:
        return candidates[0]
    # A table of votes or scores has no text, but may have ids.
    with_ids = (
        at
        for at, row in enumerate(top)
        if widths[at] > 1
        and (id_names := columns.usual("id", row[:MAX_COLUMNS]))
        and not _is_data_row(top, at, id_names, options)
    )
    wide = (at for at, width in enumerate(widths) if width > max(widths) / 2)
    above = next(chain(with_ids, wide), 0)
    return Header(above, _distinct(top[above]) if top else [], 0)


def text_columns(names: Sequence[str], options: Options) -> list[str]:
    chosen = options.text_column
    return (chosen and columns.called(chosen, names)) or columns.usual("text", names)


def _is_data_row(
    top: Sequence[Sequence[str]], index: int, matched_names: Sequence[str], options: Options
) -> bool:
    """Return whether `top[index]` is data whose values `matched_names` equal column names.

    For example, "post" may be a post's type, and "id" is the language code of Indonesian.
    """
    row = [cell.strip() for cell in top[index]]
    value_count = _count_values(row)
    earlier_indices = [earlier for earlier in range(index) if _count_values(top[earlier])]
    if not earlier_indices or value_count == 1:
        return False
    if not any(len(later_row) > 1 for later_row in top[index + 1 :]):
        return True  # No row follows that it could be the header of.
    # A title has fewer cells or values than the table under it.
    last_column = max(column for column, cell in enumerate(row) if cell)
    table_indices = [
        earlier
        for earlier in earlier_indices
        if len(top[earlier]) > last_column and _count_values(top[earlier]) >= min(value_count, 3)
    ]
    if not table_indices:
        return False
    if any(_is_text_header_of(top, earlier, index, options) for earlier in table_indices):
        return True
    other_rows = [other for other in top if len(other) == len(row) and _count_values(other)]
    name_column = row.index(matched_names[0].strip())
    return _resembles_other_rows(row, name_column, other_rows)


def _is_text_header_of(
    top: Sequence[Sequence[str]], header_index: int, index: int, options: Options
) -> bool:
    """Return whether `top[header_index]` names a text column in which `top[index]` has a text."""
    names = [cell.strip() for cell in top[header_index][:MAX_COLUMNS]]
    if not (text_names := text_columns(names, options)):
        return False
    column = names.index(text_names[0])
    cells = top[index][column : column + 1]
    is_name = any(columns.usual(role, cells) for role in columns.USUAL_NAMES)
    # A preamble or a row of group titles may have a word such as "Tweet" above the header.
    follows_preamble = index == header_index + 1 or not _count_values(top[index - 1])
    return not (is_name and follows_preamble)


def _resembles_other_rows(
    row: Sequence[str], name_column: int, rows: Sequence[Sequence[str]]
) -> bool:
    """Return whether `row[name_column]` recurs, or `row` has a number or sentence as most do."""
    keys = list(map(columns.key, row))
    # Joined files repeat their header.
    other_rows = [other for other in rows if list(map(columns.key, other)) != keys]
    if any(columns.key(other[name_column]) == keys[name_column] for other in other_rows):
        return True
    for column, cell in enumerate(row):
        if cell_type := _classify_cell(cell):
            match_count = sum(_classify_cell(other[column]) == cell_type for other in other_rows)
            if 2 * match_count > len(other_rows):
                return True
    return False


def _classify_cell(cell: str) -> str:
    """Return "number" or "sentence", or "" if `cell` could be a column's name or question."""
    if cell.strip().isdecimal():
        return "number"
    return "sentence" if len(cell.split()) > 3 and not cell.rstrip().endswith("?") else ""


def _count_values(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _distinct(row: Sequence[str]) -> list[str]:
    if len(row) > MAX_COLUMNS:
        raise Refused(f"It is over the limit of {MAX_COLUMNS:,} columns.")
    seen: Counter[str] = Counter()
    names = []
    for number, cell in enumerate(row, 1):
        name = cell.strip() or f"column {number}"
        # The mark is punctuation, so that a repeated name is still found to be ambiguous.
        names.append(name + "*" * seen[name])
        seen[name] += 1
    return names
