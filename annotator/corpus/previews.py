"""What files would give, judged from their first rows."""

from dataclasses import dataclass, field

from annotator.core.errors import Refused
from annotator.corpus.mapping import Mapping, Post
from annotator.corpus.mapping.survey import Survey, survey
from annotator.corpus.models import Import
from annotator.corpus.options import Options
from annotator.corpus.readers import Part, faults_in, parts
from annotator.corpus.readers.rows import BadRow
from annotator.corpus.uploads import opened_files


@dataclass
class Preview:
    name: str = ""
    found: Survey = field(default_factory=Survey)
    columns: dict[str, str] = field(default_factory=dict)
    posts: list[Post | BadRow] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    question: str = ""  # What must be answered before it can be imported.


def preview(draft: Import, options: Options) -> Preview:
    """Of the first file."""
    shown = Preview(draft.files[0]["name"])
    try:
        for name, file in opened_files(draft):
            for part in parts(file, name, options):
                with faults_in(part.name):
                    _fill(shown, part, options)
                return shown
    except Refused as refusal:
        shown.question = str(refusal)
    return shown


def _fill(shown: Preview, part: Part, options: Options) -> None:
    shown.name, shown.found = part.name, survey(part.rows(), options)
    mapping = Mapping(shown.found, options)
    shown.columns = mapping.column | {"id": mapping.column["id"] or mapping.link}
    shown.posts = list(mapping.posts(iter(shown.found.sample)))
    shown.notices = [*part.notices, *mapping.notices()]
