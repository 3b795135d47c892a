"""The ids of other tweets that a link or a tweet's other columns refer to."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from annotator.core.errors import Refused
from annotator.corpus import columns
from annotator.corpus.mapping.ids import clean_id
from annotator.corpus.mapping.labels import POSITIVE, tidy_label

_STATUS_LINK = re.compile(
    r"""[\s<("']*(?:https?://|[\w-]+\.[\w.-]+/)\S*?\bstatus(?:es)?/(\d+)\b""", re.IGNORECASE
)
# It matches `columns.key` of the names that Twitter's JSON, twarc, rtweet and the readers use.
_REFERENCE_COLUMN = re.compile(r"(retweet|quoted)(?:of|(?:ed)?(?:status|tweet)*id(?:str)?)$")
_POSSIBLE_REFERENCE = re.compile(
    r'(?:retweet|quoted)[^"]{0,40}(?:of|id|str)"|"is.?retweet"', re.IGNORECASE
)


class References(NamedTuple):
    retweeted_ids: set[str]
    quoted_ids: set[str]
    has_retweet_flag: bool  # A true `is_retweet` column, which names no original.


def parse_status_link(value: str) -> str:
    """Return the id in a link to a tweet, with or without a scheme, or else `value`."""
    link = _STATUS_LINK.match(value)
    return link[1] if link else value


def parse_references(other_columns: str) -> References:
    """Return the ids that the JSON object `other_columns` gives as retweeted or quoted."""
    ids: dict[str, set[str]] = {"retweet": set(), "quoted": set()}
    has_retweet_flag = False
    if _POSSIBLE_REFERENCE.search(other_columns):
        for name, value in json.loads(other_columns).items():
            if kind := _get_reference_kind(name):
                with suppress(Refused):  # A rounded id refers to no tweet.
                    ids[kind] |= {clean_id(str(value))} - {"", "0"}
            elif "retweet" in name.lower() and columns.key(name) == "isretweet":
                has_retweet_flag = tidy_label(value) in POSITIVE
    return References(ids["retweet"], ids["quoted"], has_retweet_flag)


@lru_cache(maxsize=1024)
def _get_reference_kind(column_name: str) -> str:
    match = _REFERENCE_COLUMN.search(columns.key(column_name))
    return match[1] if match else ""
