"""Keeping erased tweets out of later imports and scored files."""

import json
import re
from collections.abc import Callable
from typing import Any

from annotator.corpus import columns
from annotator.corpus.erasure_records import (
    RETWEET_WORDING,
    TEXT_WITH_ID,
    TEXT_WITHOUT_ID,
    WORDING,
    get_wording,
    make_variant_ids,
    normalize_whitespace,
)
from annotator.corpus.mapping import Post
from annotator.corpus.mapping.ids import MADE_ID
from annotator.corpus.models import Tweet
from annotator.corpus.readers.rows import BadRow
from annotator.corpus.references import parse_references, parse_status_link
from annotator.studies.models import Study
from modeling.text.copies import is_retweet, split_words
from modeling.text.fingerprints import MARK, Fingerprints
from modeling.text.tokens import LINK

MIN_DISTINCTIVE_LENGTH = 15  # Two people may write the same shorter text independently.

_RETWEET_MARKUP = re.compile(
    rf"{re.escape(MARK)}|{LINK.pattern}|@\w+|&\w+;|\b(?:rt|mt|via|h|ht|htt|https?)\b", re.IGNORECASE
)
_RETWEET_PREFIX = re.compile(r"\b(?:RT ?@\w+:? ?)+", re.IGNORECASE)
_QUOTED_TEXT_COLUMN = re.compile(r"quoted.*text$")
_JSON_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/nrt])+')
_CELL_SEPARATORS = (re.compile(r'["\t]'), re.compile(r'["\t,;|]'))


class ErasureFilter:
    """Rejects rows that are erased tweets or their copies, and redacts quotations of them."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._keeps_copies_by_id = dict(study.erased_ids.values_list("source_id", "keeps_copies"))
        self._has_made_ids = any(map(MADE_ID.fullmatch, self._keeps_copies_by_id))
        self._fingerprints: list[Fingerprints] = []
        self._copy_fingerprints: list[Fingerprints] = []  # Of erasures that also took copies.
        for row in study.erased_fingerprints.all():
            self._fingerprints.append(row.load_fingerprints())
            if not row.keeps_copies:
                self._copy_fingerprints.append(self._fingerprints[-1])
        self._redacted_count = 0

    def filter_rows(self, rows: list[Post | BadRow]) -> list[Post | BadRow]:
        """Return `rows`, with each one rejected or redacted if it holds erased text."""
        if not self._keeps_copies_by_id:
            return rows
        post_ids = {row.id for row in rows if isinstance(row, Post)}
        stored = Tweet.objects.filter(study=self._study, source_id__in=post_ids)
        stored_texts = dict(stored.values_list("source_id", "text"))
        return [
            self._filter_post(row, stored_texts.get(row.id, ""))
            if isinstance(row, Post)
            else self._filter_bad_row(row)
            for row in rows
        ]

    def get_notices(self) -> list[str]:
        if not self._redacted_count:
            return []
        return [f"Rows in which erased text was replaced by {MARK}: {self._redacted_count:,}."]

    def redact_details(self, quoted: str, other_columns: str) -> tuple[str, str]:
        """Redact a tweet's `quoted` text, and `other_columns`, which is JSON or blank."""
        if any(map(self._is_erased_id, parse_references(other_columns).quoted_ids)):
            cells = json.loads(other_columns)
            names = (name for name in cells if _QUOTED_TEXT_COLUMN.search(columns.key(name)))
            other_columns = json.dumps(cells | dict.fromkeys(names, MARK))
            quoted = quoted and MARK
        quoted = MARK if self._is_erased_text(quoted) else self._redact_cell(quoted)
        return quoted, redact_columns(self._redact_cell, other_columns)

    def _filter_post(self, post: Post, stored_text: str) -> Post | BadRow:
        if self._is_erased_id(post.id):
            return BadRow(post.line, f"The tweet {post.id} was erased from this study.", "")
        text = post.text
        # A tweet that an erasure left in the study can be imported again.
        if split_words(text) != split_words(stored_text):
            text = redact_tweet_text(self._copy_fingerprints, text)
            if self._is_copy(post) or (text != post.text and not has_own_words(text)):
                reason = "It is a retweet or copy of a tweet that was erased from this study."
                return BadRow(post.line, reason, "")
        quoted, other_columns = self.redact_details(post.quoted, post.other_columns)
        redacted = post._replace(
            text=text,
            translation=redact_tweet_text(self._copy_fingerprints, post.translation)
            if text == post.text
            else "",
            quoted=quoted,
            other_columns=other_columns,
        )
        if redacted == post:
            return post
        self._redacted_count += 1
        return redacted._replace(cells={"id": post.id, "text": text})  # A rejection stores `cells`.

    def _filter_bad_row(self, row: BadRow) -> BadRow:
        """Drop the row's raw content if it has an erased id or text, in CSV or in JSON."""
        content = _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), row.content)
        cells = {cell for separator in _CELL_SEPARATORS for cell in separator.split(content)}
        if (
            any(map(self._is_erased_id, re.findall(r"[\w-]+", content)))
            or any(map(self._is_erased_text, cells))
            or self._redact_cell(content) != content
        ):
            return BadRow(row.line, self._redact_cell(row.reason), "")
        return row

    def _is_erased_id(self, source_id: str) -> bool:
        return not self._keeps_copies_by_id.keys().isdisjoint(
            (source_id, parse_status_link(source_id))
        )

    def _blocks_copies(self, source_id: str) -> bool:
        return not self._keeps_copies_by_id.get(source_id, True)

    def _is_copy(self, post: Post) -> bool:
        """Return whether `post` is an erased tweet under another id, or its retweet or copy."""
        if any(map(self._blocks_copies, parse_references(post.other_columns).retweeted_ids)):
            return True
        text, has_id = normalize_whitespace(post.text), not MADE_ID.fullmatch(post.id)
        if _has_fingerprint(self._fingerprints, TEXT_WITHOUT_ID, text):
            return True
        if not has_id and _has_fingerprint(self._fingerprints, TEXT_WITH_ID, text):
            return True
        # A made id is all that identifies a text that was erased without fingerprints.
        if self._has_made_ids and any(map(self._is_erased_id, make_variant_ids(post.text))):
            return True
        wording = get_wording(text)
        if is_retweet(text) and _has_fingerprint(self._copy_fingerprints, RETWEET_WORDING, wording):
            return True
        if has_id and len(wording) < MIN_DISTINCTIVE_LENGTH and not is_retweet(text):
            return False
        return _has_fingerprint(self._copy_fingerprints, WORDING, wording)

    def _is_erased_text(self, text: str) -> bool:
        return bool(text) and _has_fingerprint(self._fingerprints, WORDING, get_wording(text))

    def _redact_cell(self, cell: str) -> str:
        if len(cell) < MIN_DISTINCTIVE_LENGTH or cell.isdecimal():
            return cell
        if self._is_erased_text(cell):
            return MARK
        for fingerprints in self._fingerprints:
            cell = fingerprints.redact_passages(cell)
        return cell


def redact_tweet_text(fingerprint_sets: list[Fingerprints], text: str) -> str:
    """Redact a tweet's own text, in which a short passage may be the author's own words."""
    for fingerprints in fingerprint_sets:
        text = fingerprints.redact_passages(text, needs_attribution=True)
    # This finds a text that is too short to be a passage, in "comment RT @name: text".
    prefix = _RETWEET_PREFIX.search(text)
    if prefix and _has_fingerprint(fingerprint_sets, WORDING, get_wording(text[prefix.end() :])):
        return text[: prefix.end()] + MARK
    return text


def map_strings(function: Callable[[str], str], value: Any) -> Any:
    """Apply `function` to every string in the parsed JSON `value`, except its keys."""
    if isinstance(value, list):
        return [map_strings(function, item) for item in value]
    if isinstance(value, dict):
        return {name: map_strings(function, item) for name, item in value.items()}
    return function(value) if isinstance(value, str) else value


def redact_columns(redact: Callable[[str], str], other_columns: str) -> str:
    """Apply `redact` to the cells of `other_columns`, which is JSON or blank."""
    cells = json.loads(other_columns or "{}")
    redacted_cells = map_strings(redact, cells)
    return other_columns if redacted_cells == cells else json.dumps(redacted_cells)


def _has_fingerprint(fingerprint_sets: list[Fingerprints], purpose: str, value: str) -> bool:
    return any(fingerprints.has_value(purpose, value) for fingerprints in fingerprint_sets)


def has_own_words(redacted_text: str) -> bool:
    return any(map(str.isalnum, _RETWEET_MARKUP.sub("", redacted_text)))
