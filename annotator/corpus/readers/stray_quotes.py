"""Detection of CSV rows that two stray quotation marks have merged into one quoted cell.

Such a record is valid RFC 4180, so only its content tells it from a text with line breaks: each
of its lines has values that fit the other columns.
"""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto

MAX_SHORT_ID_LENGTH = 6

_DIGITS = re.compile(r"\d+")
_GROUPED_NUMBER = re.compile(r"\b\d{1,3}(?:,\d{3})+\b")
_DECIMAL_NUMBER = re.compile(r"\d,\d")
_ASCII_TOKEN = re.compile(r"[\w@-]+", re.ASCII)


class RecordType(Enum):
    ONE_ROW = auto()
    MERGED_ROWS = auto()
    AMBIGUOUS = auto()


def classify_record(
    cells: Sequence[str],
    *,
    split_line: Callable[[str], list[str]],
    id_index: int | None,
    sample_rows: Sequence[Sequence[str]],
) -> RecordType:
    """Return whether the multi-line cell in `cells` is a text, or consists of rows of the table.

    `sample_rows` are unquoted rows of the same table, which show each column's values.
    """
    multiline_indices = [index for index, cell in enumerate(cells) if re.search("[\r\n]", cell)]
    if len(multiline_indices) != 1 or len(cells) == 1:
        return RecordType.ONE_ROW
    (text_index,) = multiline_indices
    lines = list(filter(str.strip, re.split("[\r\n]", cells[text_index])))

    def has_delimiters_only_in(pattern: re.Pattern[str]) -> bool:
        return all(len(split_line(pattern.sub("", line))) == 1 for line in lines)

    if len(lines) < 2 or has_delimiters_only_in(_GROUPED_NUMBER):
        return RecordType.ONE_ROW
    rows = list(map(split_line, lines))
    rows[0] = [*cells[:text_index], *rows[0]]
    rows[-1] = [*rows[-1], *cells[text_index + 1 :]]
    if any(len(row) < len(cells) for row in rows):
        return RecordType.ONE_ROW

    best_share = 0.0
    for index in set(range(len(cells))) - {text_index}:
        # The text may contain delimiters, so later columns are counted from the end.
        values = [row[index if index < text_index else index - len(cells)] for row in rows]
        if index == id_index:
            if _are_ids(values):
                return RecordType.MERGED_ROWS
            continue
        quoted_values = values[1:] if index < text_index else values[:-1]
        known_values = {cells[index], *(row[index] for row in sample_rows)}
        best_share = max(best_share, _compute_fitting_share(quoted_values, known_values))
    if best_share > 0.5 and not has_delimiters_only_in(_DECIMAL_NUMBER):
        return RecordType.MERGED_ROWS
    return RecordType.AMBIGUOUS if best_share else RecordType.ONE_ROW


def _compute_fitting_share(values: Sequence[str], known_values: set[str]) -> float:
    """Return the share of the non-blank `values` that have the form of one of `known_values`."""
    filled_values = list(filter(str.strip, values))
    known_formats = set(map(_get_format, known_values))
    fitting_count = sum(_get_format(value) in known_formats for value in filled_values)
    return fitting_count / len(filled_values) if filled_values else 0.0


def _get_format(value: str) -> str:
    """Return `value` with every digit replaced by 0."""
    return re.sub(r"\d", "0", value)


def _are_ids(values: Sequence[str]) -> bool:
    """Return whether `values` look like the ids of consecutive rows."""
    first, second = values[:2]
    if not _have_same_format(values):
        return False
    if len(values) > 2 or len(second) > MAX_SHORT_ID_LENGTH or _is_alphanumeric_code(second):
        return True
    # A text's second line may begin with a short number, unless that is the next id.
    return first.isdecimal() and second.isdecimal() and int(second) == int(first[:9]) + 1


def _have_same_format(values: Sequence[str]) -> bool:
    """Return whether `values` differ only in digits, or are alphanumeric codes of one length."""
    if len({_DIGITS.sub("0", value) for value in values}) == 1:
        return True
    return all(map(_is_alphanumeric_code, values)) and len(set(map(len, values))) == 1


def _is_alphanumeric_code(value: str) -> bool:
    is_mixed = bool(_DIGITS.search(value)) and not value.isdecimal()
    return len(value) > 4 and is_mixed and bool(_ASCII_TOKEN.fullmatch(value))
