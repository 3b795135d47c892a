"""A post's id: as its source has it, or made from its text."""

import re
from collections import Counter
from hashlib import blake2b

from annotator.core.errors import Refused
from annotator.corpus.limits import MAX_ID_LENGTH

STATUS_LINK = re.compile(r"\s*https?://\S+/status(?:es)?/(\d+)\b")
MADE_ID = re.compile(r"text-[0-9a-f]{20}(-\d+)?")

_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d\.\d+[eE]\d+|\d{16,}\.0+")
_LONG_NUMBER = re.compile(r"^\W*\d{15}(\d{3,4})\W*$")
_WHOLE_FLOAT = re.compile(r"(\d+)\.0")
# What people wrap an id in, so that a spreadsheet leaves it alone.
_WRAPPED = re.compile(r"""="(.*)"|"(.*)"|'(.*?)'?""")
_MISSING = {"nan", "null", "none", "na", "n/a"}


def clean_id(cell: str) -> str:
    found = cell.strip()
    if not found.isdecimal():
        # To the last wrapper, so that an id is the same when an export of it comes back.
        while len(found) < 2 * MAX_ID_LENGTH and (wrapped := _WRAPPED.fullmatch(found)):
            found = wrapped[wrapped.lastindex or 0].strip()
        if _ROUNDED.fullmatch(found):
            raise Refused(
                f"A spreadsheet has rounded the id to {found[:30]}. Save the ids as text. "
                "An import can also do without them, with the id column set to none."
            )
        if whole := _WHOLE_FLOAT.fullmatch(found):
            found = whole[1]
        elif found.lower() in _MISSING:
            found = ""
    if len(found) > MAX_ID_LENGTH:
        raise Refused(f"The id is over the limit of {MAX_ID_LENGTH} characters.")
    return found


def look_rounded(cells: set[str]) -> bool:
    """A spreadsheet keeps 15 digits, and can write zeros for the rest. So does a rare real id."""
    endings = [found[1] for cell in cells if (found := _LONG_NUMBER.search(cell))]
    return len(endings) > 1 and not any(map(int, endings))


class MadeIds:
    """The same file always gives the same ids, so that a second import adds nothing."""

    def __init__(self, *, counts_copies: bool) -> None:
        self.counts_copies = counts_copies
        self.seen: Counter[bytes] = Counter()

    def for_text(self, text: str) -> str:
        digest = blake2b(text.encode(), digest_size=10).digest()
        self.seen[digest] += self.counts_copies
        nth = self.seen[digest]
        return f"text-{digest.hex()}" + (f"-{nth}" if nth > 1 else "")
