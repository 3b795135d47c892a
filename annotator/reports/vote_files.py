"""Agreement in anybody's file of votes, with a row for each vote."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import asdict
from typing import IO, Any, NamedTuple

from annotator.core.errors import Refused
from annotator.corpus import columns
from annotator.corpus.annotator_names import AnnotatorNames
from annotator.corpus.mapping.ids import clean_id
from annotator.corpus.mapping.labels import BLANK, tidy_label
from annotator.corpus.options import Options
from annotator.corpus.readers import Part, faults_in, parts
from annotator.corpus.readers.rows import BadRow, Row
from modeling.stats.agreement import Patterns, confusions, pair_agreement, team_agreement

MAX_VOTES = 5_000_000
MAX_PAIRS_OF_VOTES = 20_000_000
NAMES = {
    "item": ["item", "itemid", "tweetid", "unit", "term", "id"],
    "annotator": ["annotator", "annotatorid", "rater", "coder", "judge", "worker", "workerid"],
    "label": ["label", "vote", "rating", "code"],
}


def agreement_in(
    file: IO[bytes],
    name: str,
    *,
    encoding: str = "",
    sheet: str = "",
    on_notice: Callable[[str], None] = lambda _: None,
) -> dict[str, Any]:
    """Return the agreement figures of `file`, from all its sheets of votes if `sheet` is blank."""
    patterns = _read_patterns(file, name, Options(encoding=encoding, sheet=sheet), on_notice)
    pairs = [
        {"a": a, "b": b, **asdict(pair_agreement(confusion)), "confusion": _nested(confusion)}
        for (a, b), confusion in confusions(patterns).items()
    ]
    return asdict(team_agreement(patterns)) | {"pairs": pairs}


def _nested(confusion: Counter[tuple[str, str]]) -> dict[str, dict[str, int]]:
    table: dict[str, dict[str, int]] = defaultdict(dict)
    for (a, b), items in sorted(confusion.items()):
        table[a][b] = items
    return table


def _read_patterns(
    file: IO[bytes], name: str, options: Options, on_notice: Callable[[str], None]
) -> Patterns:
    votes, skipped_names = _Votes(), []
    for part in parts(file, name, options, all_sheets=True):
        if part.is_one_of_several_sheets and not _may_contain_votes(part, votes):
            skipped_names.append(part.name)
            continue
        with faults_in(part.name):
            votes.add_part(part)
    if not votes.by_item:
        raise Refused(f"{name}: There are no votes in it, under the columns {', '.join(NAMES)}.")
    for skipped_name in skipped_names:
        on_notice(f"Skipped {skipped_name}: no votes under the columns {', '.join(NAMES)}.")
    items = votes.by_item.values()
    return Counter(tuple((who, vote.label) for who, vote in cast.items()) for cast in items)


def _may_contain_votes(part: Part, votes: _Votes) -> bool:
    """Return whether `part` has two of the required columns, or a vote instead of a header."""
    row = next(part.rows(), None)
    names = list(row.cells) if isinstance(row, Row) else []
    has_annotator_name = any(name in votes.annotator_names for name in names)
    is_headerless = len(names) >= len(NAMES) and has_annotator_name
    return is_headerless or sum(bool(_find_columns(role, names)) for role in NAMES) > 1


class _Vote(NamedTuple):
    label: str
    line: int
    part_name: str


class _Votes:
    def __init__(self) -> None:
        self.by_item: dict[str, dict[str, _Vote]] = defaultdict(dict)
        self.annotator_names = AnnotatorNames()
        self.votes = self.pairs = 0

    def add_part(self, part: Part) -> None:
        """Add the votes in `part`, whose columns may differ from those of other parts."""
        column_names: list[str] = []
        for row in part.rows():
            if isinstance(row, BadRow):
                raise Refused(f"Line {row.line}: {row.reason}")
            column_names = column_names or [_column(role, list(row.cells)) for role in NAMES]
            item, who, label = (_plain(row.cells.get(name, "")) for name in column_names)
            if (label := tidy_label(label)) in BLANK:
                continue
            who = self.annotator_names.resolve(who)
            with faults_in(f"Line {row.line}"):
                self._add(clean_id(item), who, _Vote(label, row.line, part.name))

    def _add(self, item: str, who: str, vote: _Vote) -> None:
        if not item or not who:
            raise Refused(f"The vote has no {'annotator' if item else 'item'}.")
        cast = self.by_item[item]
        if who not in cast:
            self.votes, self.pairs = self.votes + 1, self.pairs + len(cast)
        earlier = cast.setdefault(who, vote)
        if earlier.label != vote.label:
            location = f"line {earlier.line}"
            if earlier.part_name != vote.part_name:
                location += f" of {earlier.part_name}. Read one file, or one sheet with --sheet"
            raise Refused(
                f"{who!r} gives {item!r} {vote.label!r} here, and {earlier.label!r} on {location}."
            )
        if self.votes > MAX_VOTES or self.pairs > MAX_PAIRS_OF_VOTES:
            limit = (
                f"{MAX_VOTES:,} votes, or {MAX_PAIRS_OF_VOTES:,} pairs of votes on the same item"
            )
            raise Refused(f"It is over the limit of {limit}.")


def _plain(cell: Any) -> str:
    """What looks the same is the same, however its accents, widths and spaces were typed."""
    return " ".join(unicodedata.normalize("NFKC", str(cell)).replace("\0", " ").split())


def _find_columns(role: str, names: list[str]) -> list[str]:
    return next(filter(None, (columns.called(usual, names) for usual in NAMES[role])), [])


def _column(role: str, names: list[str]) -> str:
    found = _find_columns(role, names)
    if len(found) != 1:
        raise Refused(f"It needs one column named {role!r}, and has {columns.listed(names)}.")
    return found[0]
