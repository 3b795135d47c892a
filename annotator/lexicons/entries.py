"""A list's entries, from what people type or upload."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import IO

from annotator.core.errors import Refused
from annotator.core.validation import storable
from annotator.corpus import columns
from annotator.corpus.options import Options
from annotator.corpus.readers import delimited, faults_in
from annotator.corpus.readers.lines import read_whole
from annotator.corpus.readers.rows import BadRow
from annotator.lexicons.models import NAME_KINDS, Kind
from modeling.names.vocabulary import MAX_TERM_LENGTH
from modeling.text.capitals import capitals_in
from modeling.text.literals import ENTRY_SEPARATOR, normalize_entry, split_wildcard
from modeling.text.spellings import term_key
from modeling.text.tokens import token_texts

MAX_ENTRIES = 50_000
MAX_FILE_LENGTH = 5_000_000
# The best first, for a table that has several.
HEADERS = [
    "term",
    "terms",
    "entry",
    "entries",
    "handle",
    "handles",
    "word",
    "words",
    "name",
    "names",
]
# A spreadsheet quotes a comment that has a comma.
_COMMENT_LINE = re.compile(r'\s*"?(?:#|//)[-=#*/]*(?: |\s*$)')
_TRAILING_COMMENT = re.compile(r"\s(?:#|//) .*")
_HASHTAG_OR_COMMENT = re.compile(r"#\w\S*\s+[^#\s]")


def tidy(kind: str, entry: str) -> list[str]:
    """The entry as a cue will match it. A phrase in capitals is an entry for each word."""
    if len(entry) > MAX_TERM_LENGTH or storable(entry) != entry:
        raise Refused(f"{entry[:30]!a} is not plain text of up to {MAX_TERM_LENGTH} characters.")
    if kind in (Kind.CONVENTIONAL, Kind.EMPHATIC):
        if entry.endswith("*"):
            raise Refused(f"{entry!r} ends in *, but this list takes only whole words.")
        # A word that is never emphasis, such as MI5, needs no entry.
        return [word for token in token_texts(entry.upper()) for word in capitals_in(token)]
    if kind == Kind.NEWS:
        handle = re.fullmatch(r"(?:(?:https?://)?[\w.]+\.com/)?@?(\w+)/?", entry)
        found, fault = [f"@{handle[1].lower()}"] if handle else [], "is not a handle"
    else:
        normalized = normalize_entry(entry)
        found, fault = [normalized] if normalized else [], "has no word in it"
    if found and len(found[0]) > MAX_TERM_LENGTH:  # Or the list could not be saved again.
        found, fault = [], f"is over {MAX_TERM_LENGTH} characters once it is spelt out"
    if not found:
        raise Refused(f"{entry!r} {fault}.")
    return found


def identity(kind: str, entry: str) -> str:
    """What is the same for two entries that match the same words."""
    _, has_wildcard = split_wildcard(entry)
    return term_key(entry) if kind in NAME_KINDS and not has_wildcard else entry


def strip_comment(line: str) -> str:
    """Return `line` without its comment, which starts with `# ` or `// `. `#word` is a hashtag."""
    return "" if _COMMENT_LINE.match(line) else _TRAILING_COMMENT.sub("", line)


def parse_entries(kind: str, lines: Iterable[str]) -> list[str]:
    """An entry on each line, or several with commas, semicolons or tabs between them."""
    cells = ((number, cell) for number, line in enumerate(lines, 1) for cell in _cells(line))
    return _tidied(kind, cells)


def read_entries(kind: str, file: IO[bytes], name: str) -> list[str]:
    """An entry on each line, all on one line, or the column under a header such as "term"."""
    with faults_in(name):
        content = read_whole(file, limit=MAX_FILE_LENGTH)
        if not (entries := _tidied(kind, _entry_cells(content.splitlines(keepends=True)))):
            raise Refused("There are no entries in it.")
        return entries


def _tidied(kind: str, cells: Iterable[tuple[int, str]]) -> list[str]:
    entries: list[str] = []
    for number, cell in cells:
        with faults_in(f"Line {number}"):
            if _HASHTAG_OR_COMMENT.match(cell):
                raise Refused(
                    f"{cell[:MAX_TERM_LENGTH]!r} could be an entry or a comment. "
                    "Remove the # for an entry, or put a space after it for a comment."
                )
            entries += tidy(kind, cell) if cell else []
        if len(entries) > MAX_ENTRIES:
            raise Refused(f"It is over the limit of {MAX_ENTRIES:,} entries.")
    return entries


def _entry_cells(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each with its line's number."""
    lines = ["\n" if _COMMENT_LINE.match(line) else line for line in lines]
    start = next((index for index, line in enumerate(lines) if line.strip()), 0)
    above = 0
    for at, line in enumerate(lines[start : start + 3], start):
        keys = list(map(columns.key, _cells(line)))
        header = next((header for header in HEADERS if header in keys), "")
        if header and len(keys) > 1:
            yield from _column("".join(lines), header)
            return
        # Straight after another word, "name" is an entry like it.
        if header and not (at and lines[at - 1].strip()):
            above = at + 1
            break
    is_one_line = sum(not line.isspace() for line in lines[above:]) == 1
    for number, line in enumerate(lines[above:], above + 1):
        cells = list(filter(None, _cells(line)))
        if len(cells) > 1 and not is_one_line:
            raise Refused(
                f"Line {number} has several cells. Put an entry on each line, "
                "or head the column of entries “term”."
            )
        yield from ((number, cell) for cell in cells)


def _column(table: str, header: str) -> Iterator[tuple[int, str]]:
    for row in delimited.read(io.BytesIO(table.encode()), Options(text_column=header)):
        if isinstance(row, BadRow):
            raise Refused(f"Line {row.line}: {row.reason}")
        cell = row.cells[columns.the_one_called(header, list(row.cells))]
        yield row.line, strip_comment(cell).strip()


def _cells(line: str) -> list[str]:
    cells = ENTRY_SEPARATOR.split(strip_comment(line))
    return [cell.strip().strip("\"'").strip() for cell in cells]
