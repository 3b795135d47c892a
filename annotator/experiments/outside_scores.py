"""Another detector's scores, in any format that can be imported."""

import math
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import IO

from annotator.core.errors import Refused
from annotator.corpus import columns
from annotator.corpus.mapping.ids import clean_id
from annotator.corpus.mapping.labels import BLANK, NEGATIVE, POSITIVE
from annotator.corpus.options import Options
from annotator.corpus.readers import faults_in, parts
from annotator.corpus.readers.rows import BadRow, Row

SCORE_NAMES = ["score", "probability", "prob", "prediction", "predicted"]


def read_flags(
    file: IO[bytes], *, ids: Sequence[str], texts: Sequence[str], threshold: float | None
) -> list[bool | None]:
    """Whether each text's score reaches the threshold. Rows are joined by text or else by id."""
    name = PurePath(file.name).name
    if threshold is not None and not math.isfinite(threshold):
        raise Refused("The threshold must be a number.")
    cut = 0.5 if threshold is None else threshold
    keys: list[str] = []
    flags: dict[str, bool] = {}
    for part in parts(file, name, Options()):
        with faults_in(part.name):
            for key, is_text, score, line in _scores(part.rows()):
                keys = keys or ([_spaced(text) for text in texts] if is_text else list(ids))
                if threshold is None and not 0 <= score <= 1:
                    raise Refused(f"Line {line}: {score:g} is no probability. Give a threshold.")
                if flags.setdefault(key, score >= cut) != (score >= cut):
                    raise Refused(f"Line {line}: {key[:40]!r} has a different score already.")
    if flags.keys().isdisjoint(keys):
        raise Refused(f"{name}: None of its rows has the id or the text of a labelled tweet.")
    if threshold is None and all(flags.values()):
        raise Refused(
            f"{name}: Every score is .5 or more, as if it were the confidence in whichever label "
            "was predicted. Give the score for a yes, or a threshold."
        )
    if cut > 1 and not any(flags.values()):
        raise Refused(f"{name}: No score reaches the threshold {cut:g}. For 50%, give 0.5.")
    return [flags.get(key) for key in keys]


def _scores(rows: Iterator[Row | BadRow]) -> Iterator[tuple[str, bool, float, int]]:
    text = key = score = ""
    for row in rows:
        if isinstance(row, BadRow):
            raise Refused(f"Line {row.line}: {row.reason}")
        if not key:
            names = list(row.cells)
            text = "".join(columns.usual("text", names)[:1])
            key = text or "".join(columns.usual("id", names)[:1])
            # Beside a column that may be the detector's, a label is probably the true one.
            is_bare = len(names) == len({key, *columns.usual("id", names)}) + 1
            wanted = [*SCORE_NAMES, "label"] if is_bare else SCORE_NAMES
            score = next((n for usual in wanted for n in columns.called(usual, names)), "")
            if not key or not score:
                raise Refused(
                    f"It needs 'score', and 'id' or 'text'. It has {columns.listed(names)}."
                )
        cell, which = (str(row.cells.get(name, "")) for name in (score, key))
        if (cell := cell.strip().lower()) not in BLANK:
            with faults_in(f"Line {row.line}"):
                which, number = _spaced(which) if text else clean_id(which), _number(cell)
            yield which, bool(text), number, row.line


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _number(cell: str) -> float:
    if cell in POSITIVE | NEGATIVE:
        return float(cell in POSITIVE)
    try:
        number = float(cell.removesuffix("%").replace(",", ".")) / (100 if "%" in cell else 1)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise Refused(f"The score {cell[:40]!r} is not a number.")
    return number
