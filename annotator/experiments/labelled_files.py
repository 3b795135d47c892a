"""A labelled file to experiment on, in any format that can be imported."""

import json
from pathlib import PurePath
from typing import IO, NamedTuple

from annotator.core.errors import Refused
from annotator.corpus.mapping import EMPTY_TEXT
from annotator.corpus.options import Options
from annotator.corpus.readers import faults_in, parts
from annotator.corpus.readers.rows import BadRow
from annotator.corpus.uploads import map_part
from annotator.experiments.running import MOST_TEXTS
from modeling.experiments.plan import Labelled


class LabelledFile(NamedTuple):
    ids: list[str]
    data: Labelled
    notices: list[str]


def read_labelled(file: IO[bytes], options: Options) -> LabelledFile:
    """Rows with no text or no label are passed over. Any other fault could bias the result."""
    ids, data, notices, passed_over = [], Labelled([], []), [], 0
    answers: list[dict[str, int] | None] = []
    listed: set[str] = set()
    for part in parts(file, PurePath(file.name).name, options):
        with faults_in(part.name):
            mapping = map_part(part, options)
            if not mapping.column["text"]:
                raise Refused("There is no text column. Head it 'text'.")
            for row in mapping.posts(part.rows()):
                if isinstance(row, BadRow) and row.reason != EMPTY_TEXT:
                    raise Refused(f"Line {row.line}: {row.reason}")
                if isinstance(row, BadRow) or not row.verdicts:
                    passed_over += 1
                    continue
                ids.append(row.id)
                data.texts.append(row.text)
                data.labels.append(int(row.verdicts[0].value > 0))
                answers.append(json.loads(row.verdicts[0].subcategories or "null"))
                if len(ids) > MOST_TEXTS:
                    raise Refused(f"It is over the limit of {MOST_TEXTS:,} texts.")
            notices += [*part.notices, *mapping.labels.notices()]
            listed |= mapping.subcategories.listed
    for name in dict.fromkeys(name for its in answers for name in its or ()):
        unlisted = 0 if name in listed else None
        data.subcategories[name] = [
            None if it is None else it.get(name, unlisted) for it in answers
        ]
    if passed_over:
        notices.append(f"Rows left out for having no text, or no yes or no: {passed_over:,}.")
    return LabelledFile(ids, data, notices)
